"""Autocomplete for campaigns, fleets and designs."""

from collections.abc import Iterable, Sequence

from bot.commands.answering import Interaction, caller
from bot.commands.autocomplete import Suggester, filled_in, matching, suggests
from bot.render.campaign import battle_label
from bot.services import campaigns, designs, engagements, fleets, guests, honours, squadrons
from rules.battle.parts import Choice
from rules.campaign.fleet import Status
from rules.names import key
from rules.systems import SYSTEMS


def _ships(*, to_change: bool, status: Sequence[Status] = tuple(Status), or_all: bool = False) -> Suggester:
    @suggests
    async def suggest(interaction: Interaction, typed: str) -> Iterable[Choice]:
        names = await fleets.ship_names(caller(interaction), to_change=to_change, status=status)
        offered = ["all", *names] if or_all and len(names) > 1 else names
        return matching(typed, [Choice(name) for name in offered])

    return suggest


any_ship = _ships(to_change=False)
own_ship = _ships(to_change=True, status=(Status.ACTIVE, Status.PENDING))
own_ships = _ships(to_change=True, status=(Status.ACTIVE, Status.PENDING), or_all=True)
own_ship_or_crew = _ships(to_change=True)
waiting_ships = _ships(to_change=True, status=(Status.PENDING,), or_all=True)


@suggests
async def system(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return matching(typed, [Choice(each.id, each.name) for each in SYSTEMS.values()])


@suggests
async def design(interaction: Interaction, typed: str) -> Iterable[Choice]:
    blueprints = {
        each.id: each for each in await designs.available(caller(interaction), filled_in(interaction, "system"))
    }
    found = (blueprints[choice.text] for choice in matching(typed, [Choice(id) for id in blueprints]))
    return (Choice(each.id, each.system.shipyard.outline(each.design)) for each in found)


@suggests
async def rank(interaction: Interaction, typed: str) -> Iterable[Choice]:
    system = filled_in(interaction, "system") or filled_in(interaction, "design").partition("/")[0]
    return matching(typed, [Choice(name) for name in await fleets.starting_ranks(caller(interaction), system)])


@suggests
async def guest(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return matching(typed, [Choice(name) for name in await guests.names(caller(interaction))])


@suggests
async def battle_in_history(interaction: Interaction, typed: str) -> Iterable[Choice]:
    recent = await engagements.recent(caller(interaction))
    return matching(typed, [Choice(str(each.number), battle_label(each)) for each in recent])


@suggests
async def honour(interaction: Interaction, typed: str) -> Iterable[Choice]:
    titles = await honours.titles(caller(interaction), filled_in(interaction, "ship"))
    return matching(typed, [Choice(title) for title in titles])


@suggests
async def research(interaction: Interaction, typed: str) -> Iterable[Choice]:
    return matching(typed, [Choice(each) for each in ("all", *await campaigns.known_research(caller(interaction)))])


@suggests
async def squadron(interaction: Interaction, typed: str) -> Iterable[Choice]:
    names = dict.fromkeys(ship.record.squadron for ship in await squadrons.own_fleet(caller(interaction)))
    return matching(typed, [Choice(name) for name in names if name])


@suggests
async def ship_list(interaction: Interaction, typed: str) -> Iterable[Choice]:
    """Picking a suggestion replaces all that was typed, so each begins with the ships that are listed already."""
    earlier, comma, last = typed.rpartition(",")
    listed = set(map(key, earlier.split(",")))
    names = [ship.name for ship in await squadrons.own_fleet(caller(interaction)) if key(ship.name) not in listed]
    start = f"{earlier}, " if comma else ""
    return [Choice(start + each.text) for each in matching(last, list(map(Choice, names)))]
