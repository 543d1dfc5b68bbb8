"""The score, and when a battle ends."""

from collections.abc import Iterable, Sequence

from rules.battle.board import Fate, Result, Side
from rules.systems.slag.board import Space
from rules.systems.slag.boxes import BEAM, LAUNCHERS
from rules.systems.slag.options import Options
from rules.systems.slag.pieces import Starship
from rules.systems.slag.repairs import repair_rate, repairable
from rules.tabletop.victory import highest

PRIZE = 2
"""A captured ship is worth this many times its Cost to the side that holds it."""


def wear(ship: Starship) -> float:
    """Lost boxes count in full, and emptied launchers and drone racks for half."""
    emptied = sum(box.kind in (*LAUNCHERS, "SD") and not ship.left(box) for box in ship.figures.intact)
    return ship.price * (len(ship.lost) + emptied / 2) / len(ship.design.boxes)


def is_suicide(ship: Starship, options: Options) -> bool:
    """Whether the ship counts double if it is lost on a run to ram."""
    return options.crew_quality and not ship.design.unmanned


def conceded(ship: Starship, options: Options) -> float:
    """What a ship that is still under its own flag has given the enemy. One with a bounty is only wanted whole."""
    if ship.bounty and ship.fate is not Fate.SURRENDERED:
        return 0
    if ship.fate in (Fate.DESTROYED, Fate.SURRENDERED):
        return ship.price * (2 if ship.rammed and is_suicide(ship, options) else 1)
    deserted = ship.fate is Fate.WITHDRAWN and not ship.design.is_freighter
    return max(wear(ship) - ship.worn, ship.price / 2 if deserted else 0)


def scores(
    ships: Iterable[Starship], sides: Sequence[Side], options: Options, victor: Side | None = None
) -> dict[Side, float]:
    """A ship's points go to the side that hit it last, or are shared if none did. `victor` holds the field alone."""
    points = dict.fromkeys(sides, 0.0)
    for ship in ships:
        if ship.side != ship.flag:
            points[ship.side] += ship.price * (PRIZE if ship.fate in (None, Fate.WITHDRAWN) else 1)
            continue
        enemies = [side for side in sides if side != ship.flag]
        scorers = [ship.hit_by] if ship.hit_by in enemies else enemies
        for side in scorers:
            points[side] += conceded(ship, options) / len(scorers)
        if ship.bounty and (ship.fate is Fate.WITHDRAWN or (not ship.fate and ship.side == victor)):
            points[ship.side] += bounty_earned(ship)
    return {side: round(score, 1) for side, score in points.items()}


def bounty_earned(ship: Starship) -> float:
    """A bounty is paid on the cargo that gets through, if the ship had any."""
    holds = sum(box.kind == "C" for box in ship.design.boxes)
    return ship.bounty * (ship.figures.has["C"] / holds if holds else 1)


def is_dangerous(ship: Starship) -> bool:
    if ship.can_shoot or ship.loaded("BP"):
        return True
    return bool(repair_rate(ship)) and any(box.kind == BEAM for box in repairable(ship))


def result(space: Space) -> Result | None:
    present = {ship.side for ship in space.afloat()}
    boarding = [party for ship in space.afloat() for party in ship.boarders]
    present.update(party.side for party in boarding if space.ships[party.by].fate is not Fate.SURRENDERED)
    if len(present) < 2:
        victor = next(iter(present), None)
        return _decide(space, f"Only side {victor} is left." if victor else "No ship is left.", victor)
    if not (space.salvos or boarding or any(map(is_dangerous, space.afloat()))):
        return _decide(space, "No ship has a weapon left.")
    return None


def result_on_time(space: Space) -> Result:
    return _decide(space, "Time is up.")


def _decide(space: Space, why: str, victor: Side | None = None) -> Result:
    ships = space.ships.values()
    points = scores(ships, sorted({ship.flag for ship in ships}), space.options, victor)
    yielded = {ship.side for ship in ships if ship.fate is Fate.SURRENDERED} - {ship.side for ship in space.afloat()}
    points = {side: score for side, score in points.items() if side not in yielded} or points
    if len(points) == 1:
        return Result(winner=next(iter(points)), reason="Every other side has surrendered.")
    return highest(points, why, lambda best, second: f"The score is {best:g} to {second:g}.")
