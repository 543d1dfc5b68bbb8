"""What happens in a Traveller battle, and how it is told."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from rules.battle.board import Side
from rules.battle.events import Attack, Blow, Event, Line, Weight
from rules.frozen import Frozen
from rules.geometry.plane import Point
from rules.names import counted, listed
from rules.systems.traveller.crews import Service
from rules.systems.traveller.hits import Location, Verdict, location, meson_locations
from rules.systems.traveller.hulls import Arc
from rules.systems.traveller.orders import Helm
from rules.systems.traveller.screens import is_screened
from rules.systems.traveller.tasks import Task
from rules.systems.traveller.weapons import Type

_MOST_NAMED = 24


def motion(at: Point, heading: int, speed: int) -> str:
    return f"({round(at[0])}, {round(at[1])}) {heading}°, speed {speed}"


def batteries(number: int) -> str:
    return counted(number, "battery", "batteries")


def marked(task: Task, throws: Iterable[int]) -> str:
    return " ".join(f"{throw}✓" if task.succeeds(throw) else str(throw) for throw in throws)


def _changes(changes: Mapping[str, tuple[int, int]]) -> str:
    return ", ".join(f"{name} {was:,} → {now:,}" for name, (was, now) in changes.items())


class CrewRolled(Event):
    kind: Literal["crew"] = "crew"
    ship: str
    service: Service
    throw: int
    rank: str

    def line(self) -> Line:
        return Line(f"{self.ship}'s crew is {self.rank}.", (self.ship,), f"{self.service}, 3d6: {self.throw}")


class Moved(Event):
    kind: Literal["moved"] = "moved"
    weight = Weight.ON_THE_MAP
    ship: str
    turn: int
    thrust: int
    to: Point
    heading: int
    speed: int
    flicker: int
    drained: int

    def line(self) -> Line:
        did = f"moves {Helm(self.turn, self.thrust)}" if self.turn or self.thrust else "coasts"
        notes = [motion(self.to, self.heading, self.speed)]
        if self.flicker:
            notes.append(f"flicker {self.flicker}")
        if self.drained:
            notes.append(f"sinks shed {self.drained:,}")
        return Line(f"{self.ship} {did}: {'; '.join(notes)}.", (self.ship,))


class Sweep(Frozen):
    ship: str
    task: Task
    throws: Mapping[str, int]
    """By the enemy that it was looking for."""

    @property
    def found(self) -> list[str]:
        return [code for code, throw in self.throws.items() if self.task.succeeds(throw)]


class Scanned(Event):
    """One side's sensor tasks."""

    kind: Literal["scanned"] = "scanned"
    side: Side
    detecting: tuple[Sweep, ...]
    pinpointing: tuple[Sweep, ...]

    def line(self) -> Line:
        fixes: dict[str, list[str]] = defaultdict(list)
        for sweep in self.pinpointing:
            for code in sweep.found:
                fixes[sweep.ship].append(code)
        if not fixes:
            contact = "has contacts, but pinpoints" if self.pinpointing else "detects"
            text = f"Side {self.side} {contact} nothing new."
        elif (total := sum(map(len, fixes.values()))) > _MOST_NAMED:
            text = f"Side {self.side}'s ships pinpoint {total} targets between them."
        else:
            text = "; ".join(f"{ship} pinpoints {listed(codes)}" for ship, codes in fixes.items()) + "."
        tried = [("detect", each) for each in self.detecting] + [("pinpoint", each) for each in self.pinpointing]
        dice = (
            f"{sweep.ship} to {verb} ({sweep.task}): "
            + ", ".join(f"{code} {marked(sweep.task, [throw])}" for code, throw in sweep.throws.items())
            for verb, sweep in tried
        )
        return Line(text, tuple(dict.fromkeys(sweep.ship for _, sweep in tried)), " · ".join(dice))


class Throws(Frozen):
    by: str = ""
    """The defending batteries, if that is whose throws they are."""
    task: Task
    throws: tuple[int, ...]

    @property
    def successes(self) -> int:
        return sum(map(self.task.succeeds, self.throws))


class Screening(Frozen):
    by: str
    chance: int
    throws: tuple[int, ...]


class Fired(Frozen):
    """One group's part in a volley."""

    weapon: str
    type: Type
    shots: int
    defences: tuple[Throws, ...]
    aims: tuple[Throws, ...]
    screens: tuple[Screening, ...]
    hits: int
    """Those that got past the screens too."""
    points: int
    """Of each hit, after black globes and before armour. Fighters and verdicts take no points."""
    pierces: bool
    verdict: Verdict | None
    locations: tuple[tuple[int, ...], ...]

    def working(self) -> Iterator[str]:
        for each in (*self.defences, *self.aims):
            yield f"{f'met by {each.by}' if each.by else 'to hit'} ({each.task}) {marked(each.task, each.throws)}"
        for screen in self.screens:
            throws = (f"{throw}✓" if is_screened(screen.chance, throw) else str(throw) for throw in screen.throws)
            yield f"{screen.by} (d100 ≤{screen.chance}) {' '.join(throws)}"
        if self.verdict:
            yield f"{self.verdict} outright"
        elif self.locations:
            yield f"{self.points:,} points a hit: {', '.join(map(self._struck, self.locations))}"

    def _struck(self, throw: tuple[int, ...]) -> str:
        if self.type is Type.MESON:
            return ", ".join(f"{face} {where}" for face, where in zip(throw, meson_locations(throw), strict=True))
        return f"{throw[0]}/{throw[1]} {location(throw)}"


class Volley(Attack):
    """All of one ship's shots at one target. However many they are, they make one line."""

    kind: Literal["volley"] = "volley"
    range: float
    arc: Arc
    facing: Arc
    salvos: tuple[Fired, ...]

    def blows(self) -> list[Blow]:
        return [
            Blow(self.attacker, self.target, each.hits * max(each.points, 1), each.weapon, is_delayed=True)
            for each in self.salvos
            if each.pierces
        ]

    def line(self) -> Line:
        shots, hits = sum(each.shots for each in self.salvos), sum(each.hits for each in self.salvos)
        stopped = sum(throws.successes for each in self.salvos for throws in each.defences)
        screened = sum(throws.successes for each in self.salvos for throws in each.aims) - hits
        effects = [f"{count} {how}" for count, how in ((stopped, "stopped"), (screened, "screened")) if count]
        effects.append(counted(hits, "hit") if hits else "no hits")
        if glancing := sum(each.hits for each in self.salvos if not each.pierces):
            effects.append(f"{hits - glancing or 'none'} through its {self.facing} armour")
        text = (
            f"{self.attacker} fires {batteries(shots)} ({self.arc} arc) at {self.target}, "
            f"range {self.range:g}: {', '.join(effects)}."
        )
        dice = " · ".join(f"{each.shots} × {each.weapon}: {'; '.join(each.working())}" for each in self.salvos)
        return Line(text, (self.attacker, self.target), dice)


class Swung(Event):
    kind: Literal["swung"] = "swung"
    weight = Weight.NOTABLE
    ship: str

    def line(self) -> Line:
        return Line(f"{self.ship} swung to aim its spinal mount, and must coast next round.", (self.ship,))


class Damaged(Event):
    """All that a round's hits did to one ship."""

    kind: Literal["damaged"] = "damaged"
    ship: str
    changes: Mapping[str, tuple[int, int]]
    why_out: str

    def line(self) -> Line:
        told = "; ".join(filter(None, [_changes(self.changes), self.why_out]))
        return Line(f"Damage to {self.ship}: {told}.", (self.ship,))


class Repaired(Event):
    kind: Literal["repaired"] = "repaired"
    ship: str
    where: Location
    task: Task
    throw: int
    points: int
    changes: Mapping[str, tuple[int, int]]

    def line(self) -> Line:
        did = f"repairs {counted(self.points, 'point')} of" if self.points else "fails to repair"
        text = f"{self.ship} {did} its {self.where}{f': {_changes(self.changes)}' if self.changes else ''}."
        return Line(text, (self.ship,), f"repair ({self.task}) {marked(self.task, [self.throw])}")


EVENTS = (CrewRolled, Moved, Scanned, Volley, Swung, Damaged, Repaired)
