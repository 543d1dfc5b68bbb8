"""Traveller's terms in words, for events, sheets and procedures."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rules.geometry.plane import Point
from rules.names import counted
from rules.systems.traveller.design import ShipClass
from rules.systems.traveller.hits import Location, location, meson_locations
from rules.systems.traveller.tasks import Task
from rules.tabletop.event_text import Outcomes, by_outcome, changed, nearest_compass, tested

_PARTS = {
    Location.POWER: "power plant",
    Location.FUEL: "fuel tanks",
    Location.MANOEUVRE: "manoeuvre drive",
    Location.JUMP: "jump drive",
}
_FIGURES = {
    "jump": "jump drive",
    "jump number": "jump range",
    "G": "thrust",
    "sinks": "black globe charge",
}
"""By the names that events store."""


def motion(at: Point, heading: int, speed: int) -> str:
    return f"({round(at[0])}, {round(at[1])}), heading {heading}° ({nearest_compass(heading)}), speed {speed}"


def batteries(number: int) -> str:
    return counted(number, "battery", "batteries")


def guns(number: int, design: ShipClass) -> str:
    """Fighters have no batteries to speak of."""
    return counted(number, "shot") if design.fighters else batteries(number)


def weapon_name(label: str) -> str:
    """A group's label, such as “beam laser-13 F4”, without its tech level and factor."""
    return re.sub(r"(-[0-9]+)? F[0-9]+$", "", label)


def weapon_title(label: str) -> str:
    return f"{weapon_name(label)} (factor {label.rpartition(' F')[2]})"


def part_name(where: Location) -> str:
    return _PARTS.get(where, where.value)


def changed_figures(changes: Mapping[str, tuple[int, int]]) -> str:
    figures = {_FIGURES.get(name, name): change for name, change in changes.items()}
    was, now = figures.pop("factors lost", (0, 0))
    weapons = f"weapons {'weaker' if now > was else 'stronger'} by {counted(abs(now - was), 'factor')}"
    return ", ".join(filter(None, [changed(figures), weapons if now != was else ""]))


def attempts(what: str, task: Task, throws: Sequence[int], outcomes: Outcomes) -> str:
    return tested(f"{what} ({task})", throws, task.succeeds, outcomes)


def placed(task: str, throws: Iterable[Sequence[int]], meson: bool) -> str:
    """Where hits fell. A meson hit has a die for each factor, and any other a die for the table and one on it."""
    struck: dict[str, list[object]] = defaultdict(list)
    for throw in throws:
        if meson:
            for face, where in zip(throw, meson_locations(throw), strict=True):
                struck[part_name(where)].append(face)
        else:
            struck[part_name(location(throw))].append(f"{throw[0]} then {throw[1]}")
    return by_outcome(task, struck.items())
