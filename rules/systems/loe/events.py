"""What happens in a Lords of Ether battle, and how it is told."""

from collections.abc import Iterator, Sequence
from typing import Literal, Self

from rules.battle.board import Side
from rules.battle.events import Attack, Blow, Event, Line, Weight
from rules.frozen import Frozen
from rules.geometry.hexes import Hex, label
from rules.names import listed
from rules.systems.loe.part_files import stock_fits
from rules.systems.loe.rolls import DAMAGE_CONTROL, Roll, Scoring, contained, hits, saves
from rules.tabletop.event_text import (
    AIMED,
    STOPPED,
    Outcomes,
    changed,
    fires,
    legs,
    moves,
    rolled_off,
    shots_to_hits,
    tested,
)


class Initiative(Event):
    kind: Literal["initiative"] = "initiative"
    rolls: tuple[tuple[Side, tuple[int, ...]], ...]
    """The sides in the order in which they move, each with its d10 and any rerolls."""

    def line(self) -> Line:
        first, *later = (side for side, _ in self.rolls)
        dice = rolled_off("Initiative (lowest d10 first)", self.rolls)
        return Line(f"Side {first} moves first, then {', then '.join(later)}.", (), dice)


class Moved(Event):
    kind: Literal["moved"] = "moved"
    weight = Weight.ON_THE_MAP
    ship: str
    path: str
    to: Hex

    def line(self) -> Line:
        return Line(moves(self.ship, [f"moves {legs(self.path, 'hex', 'hexes')}"], label(self.to)), (self.ship,))


Stage = Literal["attack", "interception", "speed", "shield", "armour"]

_STOPPED: dict[Stage, str] = {
    "interception": "shot down",
    "speed": "evaded",
    "shield": "stopped by the shield",
    "armour": "stopped by armour",
}
_MODIFIERS: dict[Stage, str] = {"attack": "crew", "speed": "crew", "shield": "Break", "armour": "Pierce"}
_ROLLS: dict[Stage, tuple[str, Outcomes]] = {
    "attack": ("Attack", AIMED),
    "interception": ("Interception", ("shot down", "failed")),
    "speed": ("Evasion", ("evaded", "failed")),
    "shield": ("Shield", STOPPED),
    "armour": ("Armour", STOPPED),
}


class Rolled(Frozen):
    stage: Stage
    target: int
    modifier: int
    faces: tuple[int, ...]

    @classmethod
    def of(cls, stage: Stage, roll: Roll, faces: Sequence[int]) -> Self:
        return cls(stage=stage, target=roll.target, modifier=roll.modifier, faces=faces)

    @property
    def scoring(self) -> Scoring:
        return hits if self.stage in ("attack", "interception") else saves

    @property
    def successes(self) -> int:
        return sum(self.scoring(face, Roll(self.target, self.modifier)) for face in self.faces)

    def told(self, weapon: str = "") -> str:
        name, outcomes = _ROLLS[self.stage]
        roll = Roll(self.target, self.modifier)
        task = f"{weapon or name} ({_needs(roll, _MODIFIERS.get(self.stage))})"
        return tested(task, self.faces, lambda face: self.scoring(face, roll), outcomes)


class Volley(Frozen):
    """The fits of one weapon at one target, and how many of them added their Alpha shots."""

    weapon: str
    fits: int
    alphas: int
    rolls: tuple[Rolled, ...]

    def working(self) -> Iterator[str]:
        weapons = f"{self.fits}× {weapon_name(self.weapon)}{', with extra Alpha shots' if self.alphas else ''}"
        return (each.told(weapons if each.stage == "attack" else "") for each in self.rolls)


def effects(volleys: Sequence[Volley], damage: int) -> str:
    """The shots, and what became of them."""
    rolls = [each for volley in volleys for each in volley.rolls]
    shots = sum(len(each.faces) for each in rolls if each.stage == "attack")
    stopped = {how: sum(each.successes for each in rolls if each.stage == stage) for stage, how in _STOPPED.items()}
    return shots_to_hits(shots, damage, stopped)


class Salvo(Attack):
    """All of one ship's fire at one target. `damage` is what got through, before damage control."""

    kind: Literal["salvo"] = "salvo"
    range: int
    volleys: tuple[Volley, ...]
    damage: int

    def blows(self) -> list[Blow]:
        weapon = weapon_name(self.volleys[0].weapon) if len(self.volleys) == 1 else ""
        return [Blow(self.attacker, self.target, self.damage, weapon, is_delayed=True)]

    def line(self) -> Line:
        weapons = listed(f"{each.fits}× {each.weapon}{' with Alpha' if each.alphas else ''}" for each in self.volleys)
        text = f"{fires(self.attacker, self.target, self.range, weapons)}. {effects(self.volleys, self.damage)}."
        dice = (line for volley in self.volleys for line in volley.working())
        return Line(text, (self.attacker, self.target), "\n".join(dice))


class Afflicted(Event):
    kind: Literal["afflicted"] = "afflicted"
    weight = Weight.SETBACK
    ship: str
    by: Literal["burning", "bees", "shield_lost"]

    def line(self) -> Line:
        told = {
            "burning": "is set ablaze: −1 to damage control for the rest of the battle",
            "bees": "is swarming with bees: −1 to its crew bonus for the rest of the battle",
            "shield_lost": "rolls a 1 for its shield, which fails for good",
        }
        return Line(f"{self.ship} {told[self.by]}.", (self.ship,), headline=True)


class Damaged(Event):
    """A round's damage to one ship, after damage control. `mdp` is before and after."""

    kind: Literal["damaged"] = "damaged"
    ship: str
    pending: int
    modifier: int
    faces: tuple[int, ...]
    mdp: tuple[int, int]

    def line(self) -> Line:
        stopped = sum(contained(face, self.modifier) for face in self.faces)
        text = f"{self.ship} takes {self.pending} damage"
        if stopped:
            text += f", and damage control stops {'it' if stopped == self.pending else stopped}"
        lost = changed({"hull": self.mdp})
        dice = control_working(self.faces, self.modifier) if self.faces else ""
        return Line(f"{text}: {lost}." if lost else f"{text}.", (self.ship,), dice, headline=bool(lost))


def control_working(faces: tuple[int, ...], modifier: int) -> str:
    task = f"Damage control ({_needs(Roll(DAMAGE_CONTROL, modifier))})"
    return tested(task, faces, lambda face: contained(face, modifier), STOPPED)


def weapon_name(short: str) -> str:
    """An event holds only the word that orders use, which has to do for a club's own weapon."""
    return next((fit.name for fit in stock_fits() if fit.short == short), short)


def _needs(roll: Roll, cause: str | None = None) -> str:
    needs = f"needs {roll.target}+ on d10"
    if not roll.modifier:
        return needs
    return f"{needs} {roll.modifier:+}".replace("-", "−") + (f" for {cause}" if cause else "")


EVENTS = (Initiative, Moved, Salvo, Afflicted, Damaged)
