"""Traveller orders as players type them, and their standard spellings."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from rules.names import listed
from rules.refusal import Refusal
from rules.systems.traveller.hits import Location
from rules.systems.traveller.weapons import DEFENCES, LASER, SPINAL, Type
from rules.tabletop.goals import Seek
from rules.tabletop.language.aims import Term
from rules.tabletop.language.reader import Language
from rules.tabletop.language.words import SIDES, SPEED_PHRASES, one_of
from rules.tabletop.orders import BEST, NEAREST, Aim, Dash, Fire, Keep

STEADY = "steady"
"""A flag on a fire order: the ship will not give up a move to aim its spine."""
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


class BatteryAim(Aim):
    count_first = True


def particular(aims: Iterable[Aim]) -> list[Aim]:
    """Those that name a weapon or a number, the most exact first, so that a looser one cannot take their guns."""
    return sorted((aim for aim in aims if aim.is_partial), key=lambda aim: (not aim.weapon, not aim.count))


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


Move = Helm | Broadside | Keep | Dash | Seek
AnyOrder = Move | Flicker | Fire | Tactics | Repair
COAST: Move = Helm()

_WEAPONS = (SPINAL, LASER, *(each.value for each in Type if each not in DEFENCES))


class TravellerLanguage(Language[AnyOrder]):
    grammar = Path(__file__).with_name("orders.lark")
    verbs = ("flicker", "tactics", "repair")
    phrases = {
        **SPEED_PHRASES,
        "nukes?": Type.NUCLEAR,
        f"({'|'.join(_WEAPONS)})s?(?: (?:laser|gun|missile|accelerator|bay|mount)s?)?(?:-[0-9]+)?": r"\1",
        f"{SPINAL} (?:{Type.MESON}|{Type.PARTICLE})": SPINAL,
        "(degrees?)(left|port|right|starboard)": r"\1 \2",
        "defense": DEFENCE,
        "maneuver": "manoeuvre",
        "(sensor|weapon)": r"\1s",
    }
    idioms = {"stop": "speed 0", "flicker off": "flicker 0"}
    filler = ("°", "degree", "degrees", "batteries", "gun", "guns", "drive", "plant")
    ways = {word: 1 if side == "L" else -1 for word, side in SIDES.items()}
    kinds = {
        "WEAPON": one_of(*_WEAPONS),
        "SIGN": {"+": 1, "-": -1}.get,
        "STANCE": one_of(ATTACK, DEFENCE),
        "LOCATION": {where.value: where for where in REPAIRABLE}.get,
    }
    flags = (STEADY,)
    aim = BatteryAim
    unit = "battery"
    example = "L30 +2; fire B1 3, B2"
    hints = {
        "": "{} is not a move. Give a turn in degrees and a change of speed, as in “L30 +2”, "
        "or “close B1”, “broadside B1”, “keep 40 B1”, “evade”, “flee” or “coast”.",
        "fire": "{} is not a target. Try “fire best”, “fire B1”, or “fire B1 2 missile, B2” to split.",
        "flicker": "“flicker” takes a step, as in “flicker 3”. “flicker 0” turns the globe off.",
        "tactics": "Order “tactics attack”, “tactics defence”, or name a target as in “tactics B1”.",
        "repair": f"A crew cannot repair {{}} in battle. Choose {listed(REPAIRABLE, 'or')}.",
    }

    def on_hold(self) -> Helm:
        return Helm()

    def on_helm(self, *changes: Term) -> Helm:
        if len({change.kind in ("turn", "heading") for change in changes}) < len(changes):
            raise Refusal("A move is one turn and one change of speed at most, as in “L30 +2”.")
        return Helm(**dict(changes))

    def on_turn(self, one: int, other: int) -> Term:
        return Term("turn", one * other)

    def on_thrust(self, sign: int, amount: int) -> Term:
        return Term("thrust", sign * amount)

    def on_heading(self, degrees: int) -> Term:
        return Term("heading", degrees % 360)

    def on_broadside(self, target: str | None) -> Broadside:
        return Broadside(target or NEAREST)

    on_flicker, on_tactics, on_repair = Flicker, Tactics, Repair


LANGUAGE = TravellerLanguage()
