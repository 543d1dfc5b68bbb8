"""The orders that are offered to a ship: by autocomplete, on menus, and to the random pilot."""

from collections.abc import Iterator, Sequence
from math import dist

from rules.battle.board import Phase
from rules.battle.parts import Choice
from rules.battle.view import View
from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.events import batteries
from rules.systems.traveller.forecast import where
from rules.systems.traveller.helm import BATTLE_RANGE, follow, why_coasting
from rules.systems.traveller.hulls import SLENDER, Arc
from rules.systems.traveller.odds import odds_in_words
from rules.systems.traveller.orders import (
    ATTACK,
    DEFENCE,
    STEADY,
    BatteryAim,
    Broadside,
    Flicker,
    Helm,
    Repair,
    Tactics,
)
from rules.systems.traveller.steps.repairs import repairable
from rules.systems.traveller.tactics import points_to_direct
from rules.systems.traveller.targets import Sighting, everything_at, nearest_first, sighting, sightings
from rules.tabletop.orders import BEST, NEAREST, Dash, Fire, Keep


def prefers_broadside(ship: Starship) -> bool:
    return ship.design.shape in SLENDER and not ship.spinal and ship.broadside(Arc.LEFT) > ship.broadside(Arc.FRONT)


def choices(view: View[Space], code: str, phase: Phase) -> Sequence[Choice]:
    space, ship = view.sight, view.sight.ships[code]
    if phase is Phase.MOVE:
        steps = range(ship.design.black_globe, 0, -1)
        flickers = (Choice(str(Flicker(step)), f"cut damage both ways by {step}0%") for step in steps)
        return [*_moves(ship), *flickers, *_pursuits(space, ship)]
    offered = [Choice(f"fire {target.text}", target.note) for target in targets(view, code)]
    if offered and ship.spinal and ship.design.drive == "thruster":
        offered.insert(
            1, Choice(str(Fire((BatteryAim(BEST),), flags=(STEADY,))), "never give up a move to aim the spinal mount")
        )
    offered.append(Choice(str(Fire()), "lasers that hold their fire can stop missiles"))
    if points := points_to_direct(space, ship):
        offered += [Choice(str(Tactics(on)), f"+{points} in all") for on in (ATTACK, DEFENCE)]
    return offered + [
        Choice(str(Repair(each)), f"{ship.damage[each]:,} points of damage") for each in repairable(space, ship)
    ]


def targets(view: View[Space], code: str) -> Sequence[Choice]:
    space, ship = view.sight, view.sight.ships[code]
    if view.phase is Phase.MOVE:
        seen = [sighting(ship, enemy, space.options.dice) for enemy in nearest_first(space, ship)]
    else:
        seen = sightings(space, ship)
    named = [Choice(each.target.code, _as_target(space, ship, each)) for each in seen]
    return [Choice(BEST, "every battery at whatever is most worth it"), *named] if named else []


def weapons(view: View[Space], code: str) -> Sequence[Choice]:
    ship = view.sight.ships[code]
    named: dict[str, list[str]] = {}
    for group in ship.groups if targets(view, code) else ():
        if group.attacks:
            named.setdefault(group.word, []).append(f"{batteries(group.count * ship.craft)}, {group.label}")
    return [Choice(word, "; ".join(groups)) for word, groups in named.items()]


def _moves(ship: Starship) -> Iterator[Choice]:
    if not ship.can_steer:
        yield Choice(str(Helm()), f"it {why_coasting(ship)}")
        return
    close = Choice(str(Keep(0, NEAREST)), "straight at it, bow first")
    beam = Choice(str(Broadside(NEAREST)), f"close in, then turn {batteries(ship.broadside(Arc.LEFT))} on it")
    yield from (beam, close) if prefers_broadside(ship) else (close, beam)
    yield Choice(str(Keep(BATTLE_RANGE, NEAREST)), "stay just inside radar range")
    rate, g = ship.turn_rate, ship.g
    helms = (
        Helm(0, g),
        Helm(rate),
        Helm(-rate),
        Helm(rate // 2, g),
        Helm(-(rate // 2), g),
        Helm(0, -min(g, ship.speed)),
    )
    for helm in dict.fromkeys([*helms, Helm()]):
        yield Choice(str(helm), where(follow(ship, helm.turn, helm.thrust)))
    yield Choice(str(Dash("evade")), "get away, but stay on the map")
    yield Choice(str(Dash("flee")), "leave the battle by the nearest edge")


def _pursuits(space: Space, ship: Starship) -> Iterator[Choice]:
    for enemy in nearest_first(space, ship) if ship.can_steer else ():
        for order in (Keep(0, enemy.code), Broadside(enemy.code)):
            yield Choice(str(order), _about(ship, enemy))


def _as_target(space: Space, ship: Starship, seen: Sighting) -> str:
    """The odds come first, since a long note is cut short."""
    bearing = everything_at(ship, seen)
    if seen.range > ship.design.range:
        odds = "out of range"
    else:
        odds = odds_in_words(space, ship, seen, bearing) if bearing else "nothing bears"
    unfixed = "" if seen.target.code in ship.pinpointed else ", not yet pinpointed"
    return f"{odds}; range {seen.range:.0f}, {seen.arc} arc{unfixed}; {seen.target.name}"


def _about(ship: Starship, enemy: Starship) -> str:
    return f"{enemy.name}, now at range {dist(ship.at, enemy.at):.0f}"
