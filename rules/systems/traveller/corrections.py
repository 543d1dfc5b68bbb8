"""What a GM can change about a Traveller ship."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from rules.battle.board import Fate
from rules.geometry.plane import Point
from rules.names import listed
from rules.refusal import Refusal, quoted
from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.crews import MOST_SKILL, skill_on
from rules.systems.traveller.hits import FATAL_CRIPPLES, Location
from rules.tabletop.corrections import Corrections, Figure, count_in, whole, yes_or_no


class TravellerCorrections(Corrections[Space, Starship]):
    def figures(self, space: Space, ship: Starship) -> Mapping[str, Figure[Starship]]:
        best = skill_on(space.options.dice, MOST_SKILL)
        return {
            "heading": whole(ship, "heading", 0, 359),
            "speed": whole(ship, "speed", 0, 2 * space.ground.radius),
            **dict(_damage(ship)),
            "sensor ops": whole(ship, "sensor_ops", 0, best),
            "gunnery": whole(ship, "gunnery", 0, best),
            "repair skill": whole(ship, "skill", 0, best),
            "ship tactics": whole(ship, "ship_tactics", 0, MOST_SKILL),
            "fleet tactics": whole(ship, "fleet_tactics", 0, MOST_SKILL),
            "pinpointed": Figure(", ".join(ship.pinpointed) or "none", partial(_with_pinpointed, space, ship)),
            "must coast": yes_or_no(ship, "swung"),
        }

    def moved(self, space: Space, ship: Starship, at: Point) -> Starship:
        return ship.but(at=at, came_from=None, fate=None if ship.fate is Fate.WITHDRAWN else ship.fate)

    def settled(self, space: Space, ship: Starship) -> Space:
        if ship.fate not in (Fate.WITHDRAWN, Fate.SURRENDERED):
            ship = ship.but(fate=ship.ending[0] if ship.ending else None)
        return space.with_ship(ship)


def _damage(ship: Starship) -> Iterator[tuple[str, Figure[Starship]]]:
    design = ship.design
    if design.fighters:
        yield "fighters lost", whole(ship, "fighters_lost", 0, design.fighters)
        return
    for where in filter(design.pool, Location):
        yield f"{where} damage", count_in(ship, "damage", where, design.pool(where))
    for arc in design.facings:
        yield f"{arc} armour damage", count_in(ship, "battered", arc, ship.most_battering(arc))
    yield "cripples", whole(ship, "cripples", 0, FATAL_CRIPPLES)
    if design.black_globe:
        yield "flicker", whole(ship, "flicker", 0, design.black_globe)
        yield "stored", whole(ship, "stored", 0, ship.capacity)


def _with_pinpointed(space: Space, ship: Starship, typed: str) -> Starship:
    enemies = [other.code for other in space.ships.values() if other.side != ship.side]
    named = [word for word in re.split(r"[\s,]+", typed.upper()) if word not in ("", "AND", "NONE")]
    if named == ["ALL"]:
        named = enemies
    if wrong := [word for word in named if word not in enemies]:
        choices = listed([*enemies[:6], "“all”", "“none”"], "or")
        raise Refusal(f"{quoted(wrong[0])} is not an enemy of {ship.code}. Give a list of codes, such as {choices}.")
    detected = tuple(code for code in ship.detected if code not in named)
    return ship.but(pinpointed=tuple(dict.fromkeys(named)), detected=detected)
