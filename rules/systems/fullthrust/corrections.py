"""What a GM can change on a Full Thrust table."""

from collections.abc import Mapping
from typing import Any

from rules.battle.battle_setup import Entry
from rules.battle.board import Fate
from rules.dice.source import Dice
from rules.geometry.plane import Point, bearing
from rules.names import listed
from rules.refusal import Refusal, quoted
from rules.systems.fullthrust import arcs
from rules.systems.fullthrust.board import Group, Human, Savasku, Space, Unit, Vessel
from rules.systems.fullthrust.damage import working_named
from rules.systems.fullthrust.deployment import commission
from rules.systems.fullthrust.design import FULL_GROUP, Kind
from rules.systems.fullthrust.energy import drained
from rules.systems.fullthrust.hangars import ENDURANCE, with_strength
from rules.systems.fullthrust.options import Setup
from rules.systems.fullthrust.vocabulary import system_named
from rules.tabletop.figures import read_point, read_whole

MOST_VELOCITY = 240


def figures(space: Space, code: str) -> Mapping[str, str]:
    ship = space.ships[code]
    found: dict[str, object] = {"position": arcs.place(ship.at)}
    if isinstance(ship, Group):
        found |= {"fighters": ship.fighters, "endurance": ship.endurance}
    elif space.options.vector:
        found |= {"facing": ship.facing, "course in degrees": round(ship.course) % 360}
    else:
        found |= {"course": ship.facing}
    if not isinstance(ship, Group):
        found |= {"velocity": ship.velocity, "hull": ship.hull}
    if isinstance(ship, Human):
        lost = sorted(ship.design.fittings[number].name for number in ship.lost)
        found |= {"armour": ship.armour, "lost systems": ", ".join(lost) or "none"}
        if ship.bays:
            found["fighters aboard"] = ship.fighters_aboard
    return {figure: str(value) for figure, value in found.items()}


def edit(space: Space, code: str, figure: str, value: str) -> Space:
    ship = space.ships[code]
    known = figures(space, code)
    if figure not in known:
        raise Refusal(f"{code} has no figure called {quoted(figure)}. Choose {listed(known, 'or')}.")
    if figure == "position":
        return space.with_ship(ship.but(at=_on_table(space, value), track=()))
    if isinstance(ship, Group):
        if figure == "fighters":
            return with_strength(space, ship, read_whole(value, 1, _full_strength(space, ship)))
        return space.with_ship(ship.but(endurance=read_whole(value, 0, ENDURANCE), target=None))
    if figure == "hull":
        return _with_hull(space, ship, read_whole(value, 0, ship.design.hull))
    return space.with_ship(_corrected(ship, figure, value))


def place(space: Space, entry: Entry, common: Mapping[str, Any], at: str, dice: Dice) -> Space:
    """A newcomer heads for the middle. A Sa'vasku has no energy in its pools until it next plots."""
    where = _on_table(space, at)
    inwards = arcs.clock(round((90 - bearing(where, (space.size[0] / 2, space.size[1] / 2))) / 30))
    ship = commission(entry, common, where, inwards, Setup.model_validate(entry.setup))
    return space.with_ship(ship).but(initiative=tuple(dict.fromkeys((*space.initiative, ship.side))))


def _corrected(ship: Vessel, figure: str, value: str) -> Unit:
    match figure:
        case "course":
            facing = read_whole(value, 1, 12)
            return ship.but(facing=facing, course=30.0 * facing % 360)
        case "facing":
            return ship.but(facing=read_whole(value, 1, 12))
        case "course in degrees":
            return ship.but(course=float(read_whole(value, 0, 359)))
        case "velocity":
            return ship.but(velocity=read_whole(value, 0, MOST_VELOCITY))
    assert isinstance(ship, Human)
    if figure == "armour":
        return ship.but(armour=read_whole(value, 0, ship.design.armour))
    return _with_fighters(ship, value) if figure == "fighters aboard" else _with_lost(ship, value)


def _with_hull(space: Space, ship: Vessel, boxes: int) -> Space:
    after = ship.but(hull=boxes)
    if ship.fate in (None, Fate.DESTROYED):
        after = after.but(fate=None if boxes else Fate.DESTROYED, killer=None if boxes else ship.killer)
    if isinstance(ship, Savasku) and ship.code in space.pools:
        lost = max(0, space.energy(ship) - space.energy(ship.but(hull=boxes)))
        space = space.but(pools={**space.pools, ship.code: drained(space.pools[ship.code], lost)})
    return space.with_ship(after)


def _with_lost(ship: Human, typed: str) -> Human:
    """Of several systems with one name, those that were lost already are meant first."""
    after = ship.but(lost=())
    for word in () if typed.strip().lower() == "none" else typed.split(","):
        if not (found := working_named(after.but(spent=()), system_named(word) or "")):
            raise Refusal(
                f"{ship.code} has no {quoted(word)} left to lose. List every lost system, as in “drive, beam2, beam2”, "
                "or say “none”."
            )
        after = after.but(lost=(*after.lost, max(found, key=ship.lost.count)))
    wrecked = (n for n in set(after.lost) for _ in range(min(ship.wrecked.count(n), after.lost.count(n))))
    bays = ship.losing([number for number in after.lost if number not in ship.lost]).bays
    return after.but(wrecked=tuple(sorted(wrecked)), bays=bays)


def _with_fighters(ship: Human, typed: str) -> Human:
    """Fighters are added to the first working hangars that have room, or taken from the first that have any."""
    hangars = list(zip(ship.design.places[Kind.HANGAR], ship.bays, strict=True))
    room = [0 if bay.out or n in ship.lost else ship.design.fittings[n].rating - bay.fighters for n, bay in hangars]
    wanted, bays = read_whole(typed, 0, ship.fighters_aboard + sum(room)) - ship.fighters_aboard, []
    for bay, free in zip(ship.bays, room, strict=True):
        change = 0 if bay.out else max(-bay.fighters, min(wanted, free))
        bays.append(bay.but(fighters=bay.fighters + change))
        wanted -= change
    return ship.but(bays=tuple(bays))


def _full_strength(space: Space, group: Group) -> int:
    return FULL_GROUP if group.bay is None else space.vessel(group.parent).design.fitted(Kind.HANGAR)[group.bay].rating


def _on_table(space: Space, typed: str) -> Point:
    at = read_point(typed)
    if not space.holds(at):
        raise Refusal(f"{arcs.place(at)} is off the table, which runs from (0, 0) to {arcs.place(space.size)}.")
    return at
