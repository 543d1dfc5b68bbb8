"""What a GM can change on a Traveller board."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from math import hypot
from typing import Any

from rules.battle.battle_setup import Entry
from rules.battle.board import Fate
from rules.dice.source import Dice
from rules.geometry.plane import Point, bearing
from rules.names import listed, pick
from rules.refusal import Refusal, quoted
from rules.systems.traveller.board import MAP_RADIUS, Space, Starship
from rules.systems.traveller.crews import MOST_SKILL, skill_on
from rules.systems.traveller.damage import ending
from rules.systems.traveller.deployment import launch
from rules.systems.traveller.helm import rounded
from rules.systems.traveller.hits import FATAL_CRIPPLES, Location
from rules.systems.traveller.hulls import Arc
from rules.tabletop.figures import read_point, read_whole


@dataclass(frozen=True)
class _Number:
    """A figure that runs from 0 to `most`, and the ship that a new value makes."""

    value: int
    most: int
    set: Callable[[int], Starship]


def figures(space: Space, code: str) -> Mapping[str, str]:
    ship = space.ships[code]
    return {
        "position": "{:g}, {:g}".format(*ship.at),
        **{name: str(number.value) for name, number in _numbers(space, ship).items()},
        "pinpointed": ", ".join(ship.pinpointed) or "none",
        "must coast": "yes" if ship.swung else "no",
    }


def edit(space: Space, code: str, figure: str, value: str) -> Space:
    ship = space.ships[code]
    match figure:
        case "position":
            back = None if ship.fate is Fate.WITHDRAWN else ship.fate
            ship = ship.but(at=_on_the_map(value), came_from=None, fate=back)
        case "pinpointed":
            fixed = _enemies_named(space, ship, value)
            ship = ship.but(pinpointed=fixed, detected=tuple(each for each in ship.detected if each not in fixed))
        case "must coast":
            ship = ship.but(swung=pick(value, {"yes": True, "no": False}, "answer"))
        case _:
            number = pick(figure, _numbers(space, ship), f"figure of {code}")
            ship = number.set(read_whole(value, 0, number.most))
    if ship.fate not in (Fate.WITHDRAWN, Fate.SURRENDERED):
        ended = ending(ship)
        ship = ship.but(fate=ended[0] if ended else None)
    return space.with_ship(ship)


def place(space: Space, entry: Entry, common: Mapping[str, Any], at: str, dice: Dice) -> Space:
    """A newcomer heads for the middle, and has yet to find or be found."""
    where = _on_the_map(at)
    ship, _ = launch(entry, common, where, round(bearing(where, (0, 0))) % 360, space.options, dice)
    return space.with_ship(ship)


def _numbers(space: Space, ship: Starship) -> dict[str, _Number]:
    design, best = ship.design, skill_on(space.options.dice, MOST_SKILL)

    def plain(field: str, most: int) -> _Number:
        return _Number(getattr(ship, field), most, lambda value: ship.but(**{field: value}))

    def tally(field: str, where: Location | Arc, most: int) -> _Number:
        return _Number(getattr(ship, field).get(where, 0), most, partial(_with_points, ship, field, where))

    numbers = {"heading": plain("heading", 359), "speed": plain("speed", 2 * MAP_RADIUS)}
    if design.fighters:
        numbers["fighters lost"] = plain("fighters_lost", design.fighters)
    else:
        numbers |= {
            f"{where} damage": tally("damage", where, pool) for where in Location if (pool := design.pool(where))
        }
        numbers |= {f"{arc} armour damage": tally("battered", arc, ship.most_battering(arc)) for arc in design.facings}
        numbers["cripples"] = plain("cripples", FATAL_CRIPPLES)
    if design.black_globe:
        numbers |= {"flicker": plain("flicker", design.black_globe), "stored": plain("stored", ship.capacity)}
    return numbers | {
        "sensor ops": plain("sensor_ops", best),
        "gunnery": plain("gunnery", best),
        "repair skill": plain("skill", best),
        "ship tactics": plain("ship_tactics", MOST_SKILL),
        "fleet tactics": plain("fleet_tactics", MOST_SKILL),
    }


def _with_points(ship: Starship, field: str, where: Location | Arc, points: int) -> Starship:
    tally = {**getattr(ship, field), where: points}
    return ship.but(**{field: {each: taken for each, taken in tally.items() if taken}})


def _on_the_map(typed: str) -> Point:
    at = rounded(read_point(typed))
    if hypot(*at) > MAP_RADIUS:
        raise Refusal(f"{quoted(typed)} is off the map. Give a position within {MAP_RADIUS} of (0, 0).")
    return at


def _enemies_named(space: Space, ship: Starship, typed: str) -> tuple[str, ...]:
    enemies = [other.code for other in space.ships.values() if other.side != ship.side]
    named = [word for word in re.split(r"[\s,]+", typed.upper()) if word not in ("", "AND", "NONE")]
    if named == ["ALL"]:
        return tuple(enemies)
    if wrong := [word for word in named if word not in enemies]:
        choices = listed([*enemies[:6], "“all”", "“none”"], "or")
        raise Refusal(f"{quoted(wrong[0])} is not an enemy of {ship.code}. Give a list of codes, such as {choices}.")
    return tuple(dict.fromkeys(named))
