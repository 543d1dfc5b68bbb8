"""Ready, surrender and breaking off, each of which asks first when it would cost the player something."""

from dataclasses import replace

from bot.commands.answering import Interaction, caller
from bot.render import orders, questions
from bot.render.message import Message
from bot.services import breaking_off, play
from bot.services.caller import Caller
from bot.services.seats import Pressed
from rules.battle.state import Readiness


async def ready(
    interaction: Interaction, readiness: Readiness | None, pressed: Pressed = None, anyway: bool = False
) -> Message:
    player = caller(interaction)
    if readiness and not anyway:
        doubts = await play.doubts(player, readiness, pressed)
        is_unseen = doubts.is_unseen and not interaction.client.glances.has_seen(doubts.seen.view)
        if doubts.slips or is_unseen:
            return questions.before_ready(doubts.seen, readiness, doubts.slips, is_unseen)
        pressed = doubts.seen.battle, doubts.seen.view.wait
    return orders.readied(await play.set_ready(player, readiness, pressed), readiness)


async def surrender(player: Caller) -> Message:
    return questions.before_surrender(*await play.to_surrender(player))


async def press_ready(interaction: Interaction, battle: int, wait: int, readiness: Readiness | None = None) -> Message:
    return await ready(interaction, readiness, (battle, wait))


# Each answer below takes its question's place, so that no button is left to be pressed again.


async def ready_anyway(interaction: Interaction, battle: int, wait: int, readiness: Readiness) -> Message:
    return replace(await ready(interaction, readiness, (battle, wait), anyway=True), in_place=True)


async def mend_and_ready(interaction: Interaction, battle: int, wait: int, readiness: Readiness) -> Message:
    given, played = await play.mend_and_ready(caller(interaction), readiness, (battle, wait))
    return replace(orders.readied(played, readiness, given), in_place=True)


async def confirm_surrender(interaction: Interaction, battle: int, wait: int) -> Message:
    played = await play.surrender(caller(interaction), (battle, wait))
    return replace(orders.surrendered(played.before), in_place=True)


async def break_off(interaction: Interaction, battle: int, wait: int) -> Message:
    if await breaking_off.break_off(caller(interaction), (battle, wait)):
        return Message("Your side has broken off. The crews come home.", in_place=True)
    return Message("That takes your team-mates' ships too, so it has been put to them.", in_place=True)


async def fight_on(interaction: Interaction, battle: int, wait: int) -> Message:
    return Message("You fight on.", in_place=True)
