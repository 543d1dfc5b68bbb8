"""What happens in a Lords of Ether battle, and how it is told."""

from collections.abc import Sequence
from typing import Literal, Self

from rules.battle.board import Side
from rules.battle.events import Attack, Blow, Event, Line, Weight
from rules.frozen import Frozen
from rules.geometry.hexes import Hex, label
from rules.names import counted, listed
from rules.systems.loe.rolls import DAMAGE_CONTROL, Roll, Scoring, contained, hits, saves


class Initiative(Event):
    kind: Literal["initiative"] = "initiative"
    rolls: tuple[tuple[Side, tuple[int, ...]], ...]
    """The sides in the order in which they move, each with its d10 and any rerolls."""

    def line(self) -> Line:
        first, *later = (side for side, _ in self.rolls)
        dice = ", ".join(f"{side} {' then '.join(map(str, faces))}" for side, faces in self.rolls)
        return Line(f"Side {first} moves first, then {', then '.join(later)}.", (), f"initiative, low first: {dice}")


class Moved(Event):
    kind: Literal["moved"] = "moved"
    weight = Weight.ON_THE_MAP
    ship: str
    path: str
    to: Hex

    def line(self) -> Line:
        return Line(f"{self.ship} moves {self.path} to {label(self.to)}.", (self.ship,))


Stage = Literal["attack", "interception", "speed", "shield", "armour"]

_STOPPED: dict[Stage, str] = {
    "interception": "shot down",
    "speed": "evaded",
    "shield": "stopped by the shield",
    "armour": "stopped by armour",
}
_MODIFIERS: dict[Stage, str] = {"attack": " crew", "speed": " crew", "shield": " Break", "armour": " Pierce"}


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

    def told(self, name: str) -> str:
        roll = Roll(self.target, self.modifier)
        return f"{name} {_working(self.faces, roll, self.scoring, _MODIFIERS.get(self.stage, ''))}"


class Volley(Frozen):
    """The fits of one weapon at one target, and how many of them added their Alpha shots."""

    weapon: str
    fits: int
    alphas: int
    rolls: tuple[Rolled, ...]

    def working(self) -> str:
        return " › ".join(each.told(self.weapon if each.stage == "attack" else each.stage) for each in self.rolls)


def effects(volleys: Sequence[Volley], damage: int) -> str:
    """The hits, and what became of them."""

    def successes(stage: Stage) -> int:
        return sum(each.successes for volley in volleys for each in volley.rolls if each.stage == stage)

    landed = successes("attack")
    told = [counted(landed, "hit") if landed else "no hits"]
    told += [f"{stopped} {how}" for stage, how in _STOPPED.items() if (stopped := successes(stage))]
    if 0 < damage < landed:
        told.append(f"{damage} through")
    return ", ".join(told)


class Salvo(Attack):
    """All of one ship's fire at one target. `damage` is what got through, before damage control."""

    kind: Literal["salvo"] = "salvo"
    range: int
    volleys: tuple[Volley, ...]
    damage: int

    def blows(self) -> list[Blow]:
        weapon = self.volleys[0].weapon.replace("-", " ") if len(self.volleys) == 1 else ""
        return [Blow(self.attacker, self.target, self.damage, weapon, is_delayed=True)]

    def line(self) -> Line:
        weapons = listed(map(_weapons_of, self.volleys))
        outcome = effects(self.volleys, self.damage)
        text = f"{self.attacker} fires {weapons} at {self.target}, range {self.range}: {outcome}."
        return Line(text, (self.attacker, self.target), " · ".join(volley.working() for volley in self.volleys))


class Afflicted(Event):
    kind: Literal["afflicted"] = "afflicted"
    weight = Weight.SETBACK
    ship: str
    by: Literal["burning", "bees", "shield_lost"]

    def line(self) -> Line:
        told = {
            "burning": "is set ablaze: −1 to damage control for the rest of the battle",
            "bees": "is swarming with bees: −1 to its crew bonus for the rest of the battle",
            "shield_lost": "loses its shield for good, on a save of 1",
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
            text += f" and contains {'it' if stopped == self.pending else stopped}"
        before, after = self.mdp
        text += f": MDP {before} → {after}." if after < before else "."
        dice = control_working(self.faces, self.modifier) if self.faces else ""
        return Line(text, (self.ship,), dice, headline=after < before)


def control_working(faces: tuple[int, ...], modifier: int) -> str:
    return f"damage control {_working(faces, Roll(DAMAGE_CONTROL, modifier), saves, '')}"


def _weapons_of(volley: Volley) -> str:
    weapons = f"{volley.fits}× {volley.weapon}"
    return f"{weapons} with Alpha" if volley.alphas else weapons


def _working(faces: tuple[int, ...], roll: Roll, scoring: Scoring, cause: str) -> str:
    modifier = f" ({roll.modifier:+}{cause})".replace("-", "−") if roll.modifier else ""
    marked = (f"{face}✓" if scoring(face, roll) else str(face) for face in faces)
    return f"{roll.target}+{modifier}: {' '.join(marked)}"


EVENTS = (Initiative, Moved, Salvo, Afflicted, Damaged)
