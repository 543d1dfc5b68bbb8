"""Traveller orders as players type them, and their standard spellings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, TypeVar, cast

from rules.names import listed
from rules.refusal import Refusal, quoted
from rules.systems.traveller.hits import Location
from rules.systems.traveller.weapons import DEFENCES, LASER, SPINAL, Type
from rules.tabletop.orders import BEST, NEAREST, TARGET, Dash, FireOrder, Keep, read_intent, read_target, split_orders

ATTACK, DEFENCE = "attack", "defence"
REPAIRABLE = tuple(where for where in Location if where not in (Location.HULL, Location.CREW))


@dataclass(frozen=True)
class Helm:
    """A turn, with left as positive, and a change of speed. A `heading` or `speed` is a goal to work towards."""

    kind: ClassVar[str] = "move"
    turn: int = 0
    thrust: int = 0
    heading: int | None = None
    speed: int | None = None

    def __str__(self) -> str:
        turn = f"{'L' if self.turn > 0 else 'R'}{abs(self.turn)}" if self.turn else ""
        thrust = f"{self.thrust:+}" if self.thrust else ""
        parts = (
            turn if self.heading is None else f"heading {self.heading}",
            thrust if self.speed is None else f"speed {self.speed}",
        )
        return " ".join(filter(None, parts)) or "coast"


@dataclass(frozen=True)
class Broadside:
    """Close to radar range, and then hold the target in a side arc."""

    kind: ClassVar[str] = "move"
    target: str

    def __str__(self) -> str:
        return f"broadside {self.target}"


@dataclass(frozen=True)
class Flicker:
    kind: ClassVar[str] = "flicker"
    step: int = 0

    def __str__(self) -> str:
        return f"flicker {self.step}"


@dataclass(frozen=True)
class Aim:
    target: str
    shots: int | None = None
    weapon: str | None = None

    @property
    def takes_the_rest(self) -> bool:
        return not (self.shots or self.weapon)

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.target, self.shots, self.weapon) if part)


def particular(aims: Iterable[Aim]) -> list[Aim]:
    """Those that name a weapon or a number, the most exact first, so that a looser one cannot take their guns."""
    return sorted((aim for aim in aims if not aim.takes_the_rest), key=lambda aim: (not aim.weapon, not aim.shots))


@dataclass(frozen=True)
class Fire(FireOrder[Aim]):
    """A `steady` ship will not give up a move to aim its spine."""

    steady: bool = False

    def __str__(self) -> str:
        text = super().__str__()
        return f"{text} steady" if self.steady and self.aims else text


@dataclass(frozen=True)
class Tactics:
    """Where the pool goes: on attack, on defence, or on the shots at one ship."""

    kind: ClassVar[str] = "tactics"
    on: str = ATTACK

    def __str__(self) -> str:
        return f"tactics {self.on}"


@dataclass(frozen=True)
class Repair:
    kind: ClassVar[str] = "repair"
    where: Location | None = None

    def __str__(self) -> str:
        return f"repair {self.where or BEST}"


Move = Helm | Broadside | Keep | Dash
AnyOrder = Move | Flicker | Fire | Tactics | Repair
T = TypeVar("T", bound=AnyOrder)

_NUMBER = "([0-9]{1,3})(?![0-9])"
_WAY = "(left|port|right|starboard|l|r)"
_HELM = re.compile(
    rf"(?:and )?(?:(?:turn )?(?:{_WAY} ?{_NUMBER}|{_NUMBER} ?{_WAY}\b)|(heading|course|speed) ?{_NUMBER}"
    rf"|(?:speed |thrust )?(\+|-|accelerate|brake) ?{_NUMBER}) ?"
)
_WEAPON = "|".join([SPINAL, LASER, *(each for each in Type if each not in DEFENCES)])
_LONG_NAME = re.compile(rf"\b({_WEAPON})s?(?: (?:laser|gun|missile|accelerator|bay|mount)s?)?(?:-[0-9]+)?\b")
_AIM_FIRST = re.compile(rf"(?:{_NUMBER} )?(?:({_WEAPON}) )?at ({TARGET})(?: |$)")
_AIM_LAST = re.compile(rf"({TARGET})(?: [x×]?{_NUMBER}(?!(?: (?:{_WEAPON}))? at))?(?: ({_WEAPON})(?! at))?(?: |$)")
_LOCATIONS = {"maneuver": "manoeuvre", "sensor": "sensors", "weapon": "weapons", "power plant": "power"}


@lru_cache(maxsize=4096)
def read_line(line: str) -> tuple[AnyOrder, ...]:
    """The orders in a line, such as `L30 +2; fire best`."""
    orders = tuple(map(_read, split_orders(line, ("move", "fire", "flicker", "tactics", "repair"))))
    if len({order.kind for order in orders}) < len(orders):
        raise Refusal("Give one order of each kind at most, as in “L30 +2; fire B1 3, B2”.")
    return orders


def stored(text: str | None, otherwise: T) -> T:
    """An order that was accepted, or what a ship does without one of that kind."""
    return cast(T, read_line(text)[0]) if text else otherwise


def stored_move(text: str | None) -> Move:
    return stored(text, cast(Move, Helm()))


def _read(text: str) -> AnyOrder:
    match text.removeprefix("move ").split():
        case ["hold", "fire"] | ["fire", "hold" | "none"]:
            return Fire()
        case ["fire", *words]:
            return _read_fire(words)
        case ["flicker", *words]:
            step = " ".join(words)
            if not re.fullmatch("[0-9]{1,2}|off", step):
                raise Refusal("“flicker” takes a step, as in “flicker 3”. “flicker 0” turns the globe off.")
            return Flicker(0 if step == "off" else int(step))
        case ["tactics", *words]:
            on = " ".join(words).removeprefix("on ").replace("defense", DEFENCE)
            if on in (BEST, NEAREST) or not re.fullmatch(f"{ATTACK}|{DEFENCE}|{TARGET}", on):
                raise Refusal("Order “tactics attack”, “tactics defence”, or name a target as in “tactics B1”.")
            return Tactics(on if on in (ATTACK, DEFENCE) else read_target(on))
        case ["repair", *words]:
            return _read_repair(" ".join(words).removesuffix(" drive"))
        case ["coast" | "hold" | "drift" | "-"]:
            return Helm()
        case ["stop"]:
            return Helm(speed=0)
        case ["broadside", *words]:
            return Broadside(read_target(" ".join(words).removeprefix("on ").removeprefix("to ") or NEAREST))
        case words:
            return read_intent(words) or _read_helm(" ".join(words))


def _read_repair(text: str) -> Repair:
    if text in ("", BEST):
        return Repair()
    where = _LOCATIONS.get(text, text)
    if where not in REPAIRABLE:
        raise Refusal(f"A crew cannot repair {quoted(text)} in battle. Choose {listed(REPAIRABLE, 'or')}.")
    return Repair(Location(where))


def _read_helm(typed: str) -> Helm:
    text, read = re.sub("°| ?degrees?", "", typed), 0
    parts: list[tuple[str, int]] = []
    while read < len(text) or not parts:
        if not (found := _HELM.match(text, read)):
            raise Refusal(
                f"{quoted(typed)} is not a move. Give a turn in degrees and a change of speed, as in “L30 +2”, "
                "or “close B1”, “broadside B1”, “keep 40 B1”, “evade”, “flee” or “coast”."
            )
        number, word = sorted(filter(None, found.groups()), key=str.isdigit, reverse=True)
        if word in ("heading", "course", "speed"):
            parts.append(("speed", int(number)) if word == "speed" else ("heading", int(number) % 360))
        else:
            sign = -1 if word in ("r", "right", "starboard", "-", "brake") else 1
            parts.append(("thrust" if found[7] else "turn", sign * int(number)))
        read = found.end()
    if len({part in ("turn", "heading") for part, _ in parts}) < len(parts):
        raise Refusal("A move is one turn and one change of speed at most, as in “L30 +2”.")
    return Helm(**dict(parts))


def _read_fire(words: list[str]) -> Fire:
    flags = {word for word in words if word in ("only", "steady")}
    text = " ".join(word for word in words if word not in (*flags, "and", "with", "shot", "shots", "batteries"))
    text = _LONG_NAME.sub(r"\1", re.sub(r"\bnukes?\b", Type.NUCLEAR, text))
    text = re.sub(f"{SPINAL} (?:{Type.MESON}|{Type.PARTICLE})", SPINAL, text)
    first, *reserves = text.split(" then ")
    aims, read = [], 0
    while read < len(first):
        if found := _AIM_FIRST.match(first, read):
            shots, weapon, target = found.groups()
        elif found := _AIM_LAST.match(first, read):
            target, shots, weapon = found.groups()
        else:
            raise Refusal(
                f"{quoted(first[read:])} is not a target. Try “fire best”, “fire B1”, "
                "or “fire B1 2 missile, B2” to split."
            )
        if shots and not int(shots):
            raise Refusal("Give each target at least 1 battery, or order “hold fire”.")
        aims.append(Aim(read_target(target), int(shots) if shots else None, weapon))
        read = found.end()
    return Fire(tuple(aims or [Aim(BEST)]), tuple(map(read_target, reserves)), "only" in flags, "steady" in flags)
