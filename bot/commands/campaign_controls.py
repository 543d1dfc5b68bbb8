"""The buttons and menus of campaigns, fleets and crews."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.commands import campaign, crew, fleet
from bot.commands.answering import Interaction, caller
from bot.render import records as forms
from bot.render.campaign import notice, notice_with
from bot.render.crews import bonus_menu
from bot.render.message import Action, Message
from bot.services import archives, crews, records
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
        case [Action.FORM, id, part, page]:
            return forms.form(await records.look(player, int(id)), Part(part), 0 if page == "tab" else int(page))
        case [Action.UNKILL, id]:
            return forms.form(await records.clear_kills(player, int(id)), Part.KILLS, 0)
        case [Action.REVIEW, id]:
            return forms.for_review(await records.look(player, int(id)), public=False)
        case [Action.SAVE, id]:
            saved = await records.save(player, int(id))
            return forms.for_review(saved, public=True) if isinstance(saved, Form) else notice(saved)
        case [Action.DISCARD, id]:
            dropped = await records.discard(player, int(id))
            return replace(notice(dropped), in_place=not dropped.announced)
        case [Action.DELETE, id]:
            return await asyncio.to_thread(notice_with, *await archives.delete(player, int(id)))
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


def _unknown() -> Refusal:
    return Refusal("That control no longer does anything. /help says what you can do now.")
