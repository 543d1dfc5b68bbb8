"""The Board step."""

from rules.battle.board import Fate
from rules.systems.slag import arithmetic
from rules.systems.slag.crew import Crew
from rules.systems.slag.event_text import both_ships
from rules.systems.slag.events import Boarded, Fought
from rules.systems.slag.given import words_of
from rules.systems.slag.marks import is_engaged
from rules.systems.slag.pieces import Boarders, Starship
from rules.systems.slag.steps.table import SlagTable, cast_off, change, cut, reveal, update
from rules.tabletop.orders import BEST, NEAREST


def strengths(target: Starship, parties: int, skill: int) -> tuple[int, int]:
    return arithmetic.boarding_strengths(parties, target.defenders, skill, target.crew.boarding)


def board(table: SlagTable) -> None:
    for code in [ship.code for ship in table.board.in_flight()]:
        if words := words_of(table, code, "board"):
            _send(table, table.board.ships[code], *words)
    for ship in list(table.board.afloat()):
        for boarders in ship.boarders:
            if boarders in table.board.ships[ship.code].boarders:
                _fight(table, table.board.ships[ship.code], boarders)


def _send(table: SlagTable, ship: Starship, named: str, count: str | None = None) -> None:
    parties = ship.loaded("BP")[: int(count) if count else None]
    if not (parties and is_engaged(table.board, ship, named)):
        if parties and named not in (BEST, NEAREST):
            cut(table, ship.code, f"it is not in Close Combat with {named}, so it cannot board")
        return
    target = table.board.ships[ship.engaged or ""]
    reveal(table, ship.code, target.code)
    if target.design.unmanned:
        cut(table, ship.code, f"{target.code} is unmanned, so there is nothing to board")
        return
    change(table, ship.code, spent=(*ship.spent, *(box.number for box in parties)))
    fresh = Boarders(by=ship.code, side=ship.side, commander=ship.commander, parties=0, skill=ship.crew.boarding)
    there = next((each for each in target.boarders if each.side == ship.side), fresh)
    others = (each for each in target.boarders if each is not there)
    joined = there.but(parties=there.parties + len(parties), skill=max(there.skill, fresh.skill))
    change(table, target.code, boarders=(*others, joined))
    table.tell(Boarded(parties=len(parties), **both_ships(ship, target)))


def _fight(table: SlagTable, ship: Starship, boarders: Boarders) -> None:
    others = tuple(each for each in ship.boarders if each != boarders)
    if table.board.ships[boarders.by].fate is Fate.SURRENDERED:
        change(table, ship.code, boarders=others)
        return
    attack, defence = strengths(ship, boarders.parties, boarders.skill)
    parties, progress = arithmetic.boarding_step(boarders.parties, boarders.progress, attack, defence)
    if parties < boarders.parties:
        update(table, bloodied=True)
    boarders = boarders.but(parties=parties, progress=progress)
    needed = arithmetic.capture_total(ship.figures.size)
    table.tell(
        Fought(victim=ship.code, attack=attack, defence=defence, needed=needed, progress=progress, parties=parties)
    )
    if boarders.progress < needed:
        change(table, ship.code, boarders=(*others, boarders) if boarders.parties else others)
        return
    cast_off(table, ship.code)
    change(table, ship.code, boarders=others, prize_crew=boarders.parties)
    # The ship that sent the boarders may itself have changed hands since, and so may its commander's seat.
    own = (each for each in (table.board.ships[boarders.by], *table.board.ships.values()) if each.side == boarders.side)
    owner = {"side": boarders.side, "commander": next((each.commander for each in own), boarders.commander)}
    for taken in (ship, *table.board.craft_aboard(ship.code)):
        table.capture(taken.code, boarders.by)
        change(table, taken.code, **owner, crew=Crew(), revealed=True, flown=True, charged=False, carrier=None)
    table.board = table.board.without_drones_of(ship.code)
