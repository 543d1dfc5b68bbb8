"""The buttons and menus of campaigns, fleets and crews."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.commands import campaign, crew, fleet
from bot.commands.answering import Interaction, caller, reply_to
from bot.commands.archives import delete_campaign
from bot.commands.send_errors import SEND_FAILURES
from bot.render import records as forms
from bot.render.campaign import notice
from bot.render.crews import bonus_menu
from bot.render.fleets import kept
from bot.render.message import Action, Message
from bot.render.text import plain
from bot.services import aftermath, campaigns, crews, records
from rules.campaign.campaign import Member
from rules.campaign.draft import Form, Part
from rules.refusal import Refusal


async def pressed(interaction: Interaction, route: Sequence[str]) -> Message:
    player = caller(interaction)
    match route:
        case [Action.HISTORY, page]:
            return await campaign.history(interaction, int(page))
        case [Action.FLEET, owner, page]:
            return await fleet.fleet_page(interaction, owner, int(page))
        case [Action.DESIGNS, system, page]:
            return await fleet.designs_page(interaction, system, int(page))
        case [Action.CREW, ship, page]:
            return await crew.record_page(interaction, int(ship), int(page))
        case [Action.LEAGUE, system, page]:
            return await crew.league_page(interaction, system, int(page))
        case [Action.BONUS, ship, page]:
            return bonus_menu(await crews.bonuses(player, int(ship)), int(page))
        case [Action.KEEP, id]:
            return kept(await aftermath.keep_survivors(player, int(id)), (await campaigns.current(player)).game_masters)
        case [Action.FOUND, apart, *name]:
            return _settling(notice(await campaigns.create(player, ":".join(name), apart == "1")))
        case [Action.STEP_DOWN | Action.UNRECORD | Action.STRIKE_OFF | Action.DELETE, "no"]:
            return Message("Nothing was changed.", in_place=True)
        case [Action.STEP_DOWN, agreed_in, user, *name]:
            return _settling(await campaign.appoint(interaction, Member(user, ":".join(name)), True, int(agreed_in)))
        case [Action.UNRECORD, agreed_in, battle]:
            return _settling(await campaign.take_back(interaction, battle, int(agreed_in)))
        case [Action.STRIKE_OFF, agreed_in, ship]:
            return _settling(await fleet.delete_ship(interaction, int(ship), int(agreed_in)))
        case [Action.DELETE, id]:
            return await delete_campaign(interaction, int(id))
    try:
        return await _pressed_on_form(interaction, route)
    except records.Closed as closed:
        return _settling(Message(plain(str(closed))))


async def _pressed_on_form(interaction: Interaction, route: Sequence[str]) -> Message:
    player = caller(interaction)
    match route:
        case [Action.FORM, id, Part.SHIPS, "all" | "none" as how]:
            return forms.form(await records.tick_all(player, int(id), how == "all"), Part.SHIPS, 0)
        case [Action.FORM, id, part, page]:
            return forms.form(await records.look(player, int(id)), Part(part), 0 if page == "tab" else int(page))
        case [Action.UNKILL, id]:
            return forms.form(await records.clear_kills(player, int(id)), Part.KILLS, 0)
        case [Action.REVIEW, id]:
            return forms.for_review(await records.look(player, int(id)), public=False)
        case [Action.SAVE, id, *post]:
            saved = await records.save(player, int(id))
            if isinstance(saved, Form):
                reply_to(interaction).on_follow_up = partial(records.note_post, player, saved.id)
                return _settling(forms.for_review(saved, public=True))
            await _settle_post(interaction, post, f"{player.name} confirmed this entry.")
            return _settling(notice(saved))
        case [Action.DISCARD, id, *post]:
            dropped = await records.discard(player, int(id))
            await _settle_post(interaction, post, f"{player.name} dropped this entry, so it does not count.")
            return replace(notice(dropped), in_place=not dropped.announced, settles=True)
    raise _unknown()


async def chosen(
    interaction: Interaction, route: Sequence[str], offered: Sequence[str], values: Sequence[str]
) -> Message:
    player = caller(interaction)
    match route:
        case [Action.BONUS, ship, _]:
            return notice(await crews.set_bonus(player, int(ship), values[0]))
        case [Action.FORM, id, part, page]:
            return forms.form(await records.choose(player, int(id), Part(part), offered, values), Part(part), int(page))
    raise _unknown()


async def _settle_post(interaction: Interaction, post: Sequence[str], outcome: str) -> None:
    """An entry's public post is the message that was pressed, or the one that a GM's private copy names."""
    message: discord.PartialMessage
    if post:
        message = interaction.client.get_partial_messageable(int(post[0])).get_partial_message(int(post[1]))
    elif interaction.message and not interaction.message.flags.ephemeral:
        message = interaction.message
    else:
        return
    with suppress(*SEND_FAILURES):  # Only tidying: a press would be told that it is settled.
        await message.edit(content=plain(outcome), view=None, allowed_mentions=discord.AllowedMentions.none())


def _settling(answer: Message) -> Message:
    return replace(answer, settles=True)


def _unknown() -> Refusal:
    return Refusal("That control no longer does anything. /help says what you can do now.")
