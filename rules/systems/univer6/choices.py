"""The orders that are offered to a ship: by autocomplete, on menus, and to the random pilot."""

from collections.abc import Iterator, Sequence

from rules.battle.board import Phase
from rules.battle.system import Choice
from rules.battle.view import View
from rules.geometry.hexes import distance
from rules.systems.univer6 import convoy
from rules.systems.univer6.board import Space, Spacecraft
from rules.systems.univer6.checks import where
from rules.systems.univer6.helm import follow
from rules.systems.univer6.orders import RUN, Aim, Fire, Path
from rules.systems.univer6.targets import in_range, odds_in_words
from rules.tabletop.orders import BEST, NEAREST, Dash, Keep


def choices(view: View[Space], code: str, phase: Phase) -> Sequence[Choice]:
    if phase is Phase.MOVE:
        return list(_moves(view.sight, view.sight.ships[code]))
    aimed = [Choice(f"fire {target.text}", target.note) for target in targets(view, code)]
    return [*aimed, Choice(str(Fire()))]


def targets(view: View[Space], code: str) -> Sequence[Choice]:
    space, ship = view.sight, view.sight.ships[code]
    enemies = in_range(space, ship) if view.phase is Phase.FIRE else space.enemies(ship.side)
    if not (ship.shots and enemies):
        return []
    named = (
        Choice(
            enemy.code,
            f"{enemy.name}, range {gap}{' (too far yet)' if gap > ship.range else ''}, "
            f"{odds_in_words(ship, enemy, ship.shots)}",
        )
        for gap, enemy in _nearest_first(ship, enemies)
    )
    return [Choice(BEST, "whichever enemy in range is most worth it"), *named]


def idle_shot(view: View[Space], code: str, phase: Phase) -> str:
    space, ship = view.sight, view.sight.ships[code]
    if phase is not Phase.FIRE or not ship.shots:
        return ""
    for enemy in space.enemies(ship.side):
        closing = ship.move + enemy.move if view.phase is Phase.MOVE else 0
        if distance(ship.at, enemy.at) <= ship.range + closing:
            return str(Fire((Aim(BEST),)))
    return ""


def _moves(space: Space, ship: Spacecraft) -> Iterator[Choice]:
    if not ship.move:
        yield Choice(str(Path("")), "no engines")
        return
    if convoy.carries_the_goal(space, ship):
        yield Choice(str(RUN), "make for the haven")
    yield Choice(str(Keep(0, NEAREST)), "get as near as it can")
    if ship.range:
        yield Choice(str(Keep(ship.range, NEAREST)), "stay at its longest range")
    yield Choice(str(Dash("evade")), "get away, but stay on the map")
    for turn in ("", "L", "R", "LL", "RR", "LLL"):
        if len(turn) <= ship.move:
            steps = turn.ljust(ship.move, "F")
            yield Choice(str(Path(steps)), where(follow(ship.at, ship.facing, steps)))
    yield Choice(str(Path("")), "stay put")
    yield Choice(str(Dash("flee")), "leave the battle by the nearest edge")
    for gap, enemy in _nearest_first(ship, space.enemies(ship.side)):
        note = f"{enemy.name}, now at range {gap}"
        yield Choice(str(Keep(0, enemy.code)), note)
        if ship.range:
            yield Choice(str(Keep(ship.range, enemy.code)), note)


def _nearest_first(ship: Spacecraft, others: Sequence[Spacecraft]) -> list[tuple[int, Spacecraft]]:
    return sorted(((distance(ship.at, other.at), other) for other in others), key=lambda pair: pair[0])
