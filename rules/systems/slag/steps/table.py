"""Changes to the table that several steps make."""

from math import floor

from rules.battle.board import Fate
from rules.battle.steps import Table
from rules.systems.slag.board import Space
from rules.systems.slag.events import Cut, Identified
from rules.systems.slag.pieces import Starship

SlagTable = Table[Space]


def change(table: SlagTable, code: str, **changes: object) -> Starship:
    ship = table.board.ships[code].but(**changes)
    table.put(ship)
    return ship


def update(table: SlagTable, **changes: object) -> None:
    table.board = table.board.but(**changes)


def reveal(table: SlagTable, *codes: str) -> None:
    for code in codes:
        if not table.board.ships[code].revealed:
            table.tell(Identified(ship=code, design=change(table, code, revealed=True).design.name))


def cut(table: SlagTable, code: str, why: str) -> None:
    """Reports are public, so what an unidentified ship meant to do is kept for its own side to see."""
    ship = table.board.ships[code]
    if ship.known and ship.flown:
        table.tell(Cut(ship=code, why=why))
    elif why not in ship.cuts:
        change(table, code, cuts=(*ship.cuts, why))


def by_initiative(space: Space) -> list[str]:
    """Lowest first. An unidentified ship keeps its sensors quiet, and goes by its Thrust and Sig alone."""
    place = {code: number for number, code in enumerate(space.draw)}

    def rank(ship: Starship) -> tuple[int, int, int]:
        if not ship.known:
            return floor(ship.thrust), -ship.sig(), place[ship.code]
        return ship.initiative, -ship.figures.size, place[ship.code]

    return [ship.code for ship in sorted(space.in_flight(), key=rank)]


def cast_off(table: SlagTable, code: str) -> None:
    """Frees a ship from whatever is towing it."""
    if tug := table.board.ships[code].towed_by:
        change(table, code, towed_by=None)
        change(table, tug, load=table.board.load_of(tug))


def remove(table: SlagTable, code: str, fate: Fate, by: str | None = None) -> None:
    """Craft aboard share a ship's fate. Ships in tow leave with it, as prizes if they were enemies."""
    side = table.board.ships[code].side
    cast_off(table, code)
    table.take_out(code, fate, by)
    for craft in table.board.craft_aboard(code):
        change(table, craft.code, hit_by=table.board.ships[code].hit_by)
        if craft.side != side and fate is Fate.WITHDRAWN:
            table.capture(craft.code, code)
        remove(table, craft.code, fate, by)
    for held in table.board.in_tow(code):
        cast_off(table, held.code)
        if fate is Fate.WITHDRAWN:
            if held.side != side:
                table.capture(held.code, code)
            remove(table, held.code, fate)
    table.board = table.board.without_drones_of(code)
