"""Ready and surrender, each of which asks first when it would cost the player something."""

from collections.abc import Sequence
from dataclasses import replace

from bot.commands.answering import Interaction, caller
from bot.render import orders, questions
from bot.render.message import Action, Message
from bot.services import play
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


async def pressed(interaction: Interaction, route: Sequence[str]) -> Message | None:
    player = caller(interaction)
    match route:
        case [Action.READY, battle, wait, how]:
            return await ready(interaction, Readiness(how) if how else None, (int(battle), int(wait)))
        case [Action.READY, battle, wait, how, questions.ANYWAY]:
            answer = await ready(interaction, Readiness(how), (int(battle), int(wait)), anyway=True)
        case [Action.READY, battle, wait, how, questions.MEND]:
            given, played = await play.mend_and_ready(player, Readiness(how), (int(battle), int(wait)))
            answer = orders.readied(played, Readiness(how), given)
        case [Action.SURRENDER, battle, wait, "yes"]:
            answer = orders.surrendered((await play.surrender(player, (int(battle), int(wait)))).before)
        case [Action.SURRENDER, _, _, "no"]:
            answer = Message("You fight on.")
        case _:
            return None
    # An answer takes its question's place, so that no button is left to be pressed again.
    return replace(answer, in_place=True)
