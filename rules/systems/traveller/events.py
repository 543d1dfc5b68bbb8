"""What happens in a Traveller battle, and how it is told."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal

from rules.battle.board import Side
from rules.battle.events import Attack, Blow, Event, Line, Weight
from rules.frozen import Frozen
from rules.geometry.plane import Point
from rules.names import listed
from rules.systems.traveller.crews import Service
from rules.systems.traveller.event_text import (
    attempts,
    changed_figures,
    motion,
    part_name,
    placed,
    weapon_name,
    weapon_title,
)
from rules.systems.traveller.hits import Location, Verdict
from rules.systems.traveller.hulls import Arc
from rules.systems.traveller.screens import is_screened
from rules.systems.traveller.tasks import Task
from rules.systems.traveller.weapons import Type
from rules.tabletop.event_text import (
    AIMED,
    STOPPED,
    by_outcome,
    capital,
    changes_speed,
    fires,
    moves,
    sentence,
    shots_to_hits,
    tested,
    turns,
)
from rules.tabletop.hazards import Hazard

_MOST_NAMED = 24
_SELF_EVIDENT = ("", "it breaks up", "no fighter is left")


class CrewRolled(Event):
    kind: Literal["crew"] = "crew"
    ship: str
    service: Service
    throw: int
    rank: str

    def line(self) -> Line:
        dice = f"Crew quality (3d6 on the {self.service} table): rolled {self.throw}"
        return Line(f"{self.ship}'s crew is {self.rank}.", (self.ship,), dice)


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
        deeds = [turns(self.turn)] if self.turn else []
        if self.thrust:
            deeds.append(changes_speed(self.thrust))
        text = moves(self.ship, deeds or ["coasts"], motion(self.to, self.heading, self.speed))
        if self.flicker:
            text += f" Its black globe cuts damage by {self.flicker}0%, both ways."
        if self.drained:
            text += f" Its black globe sheds {self.drained:,} of its charge."
        return Line(text, (self.ship,))


class Sweep(Frozen):
    ship: str
    task: Task
    throws: Mapping[str, int]
    """By the enemy that it was looking for."""

    @property
    def found(self) -> list[str]:
        return [code for code, throw in self.throws.items() if self.task.succeeds(throw)]

    def working(self, verb: str) -> str:
        found = self.found
        outcomes = (
            (f"{'found' if code in found else 'missed'} {code}", [throw]) for code, throw in self.throws.items()
        )
        return by_outcome(f"{self.ship} to {verb} ({self.task})", outcomes)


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
        pairs = {(sweep.ship, code) for sweep in (*self.detecting, *self.pinpointing) for code in sweep.throws}
        if not fixes and len(pairs) == 1:
            ((ship, enemy),) = pairs
            text = f"{ship} cannot fire at {enemy} this round: its sensors fail to pinpoint it."
        elif not fixes:
            did = "detect ships, but pinpoint no new one to fire at" if self.pinpointing else "detect nothing new"
            text = f"Side {self.side}'s sensors {did}."
        elif (total := sum(map(len, fixes.values()))) > _MOST_NAMED:
            text = f"Side {self.side}'s sensors pinpoint {total} targets to fire at."
        else:
            each_ship = "; ".join(f"{ship} pinpoints {listed(codes)}" for ship, codes in fixes.items())
            text = f"New targets to fire at: {each_ship}."
        tried = [("detect", each) for each in self.detecting] + [("pinpoint", each) for each in self.pinpointing]
        dice = "\n".join(sweep.working(verb) for verb, sweep in tried)
        return Line(text, tuple(dict.fromkeys(sweep.ship for _, sweep in tried)), dice)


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

    @property
    def name(self) -> str:
        return weapon_name(self.weapon) + ("s" if self.shots > 1 else "")

    def working(self) -> Iterator[str]:
        for each in self.defences:
            yield attempts(f"{capital(weapon_name(each.by))} against {self.name}", each.task, each.throws, STOPPED)
        for each in self.aims:
            yield attempts(f"{len(each.throws)}× {weapon_title(self.weapon)} to hit", each.task, each.throws, AIMED)
        for screen in self.screens:
            barrier = "Hull shape" if screen.by == "configuration" else capital(screen.by)
            task = f"{barrier} (needs {screen.chance} or less on d100)"
            yield tested(task, screen.throws, partial(is_screened, screen.chance), ("stopped", "let through"))
        if self.verdict:
            yield f"The target is {self.verdict} outright"
        elif self.locations:
            yield placed(f"Each hit does {self.points:,} damage, and strikes", self.locations, self.type is Type.MESON)


class Volley(Attack):
    """All of one ship's shots at one target. However many they are, they make one line."""

    kind: Literal["volley"] = "volley"
    range: float
    arc: Arc
    facing: Arc
    salvos: tuple[Fired, ...]

    def blows(self) -> list[Blow]:
        return [
            Blow(self.attacker, self.target, each.hits * max(each.points, 1), each.name, is_delayed=True)
            for each in self.salvos
            if each.pierces
        ]

    def line(self) -> Line:
        shots, hits = sum(each.shots for each in self.salvos), sum(each.hits for each in self.salvos)
        intercepted = sum(throws.successes for each in self.salvos for throws in each.defences)
        screened = sum(throws.successes for each in self.salvos for throws in each.aims) - hits
        outcome = shots_to_hits(shots, hits, {"screened": screened}, intercepted)
        if glancing := sum(each.hits for each in self.salvos if not each.pierces):
            outcome += f", {'all' if glancing == hits > 1 else glancing} for surface damage"
        text = f"{fires(self.attacker, self.target, self.range, f'its {self.arc} guns')}. {outcome}."
        dice = "\n".join(line for each in self.salvos for line in each.working())
        return Line(text, (self.attacker, self.target), dice)


class Swung(Event):
    kind: Literal["swung"] = "swung"
    weight = Weight.SETBACK
    ship: str

    def line(self) -> Line:
        return Line(f"{self.ship} swings round to aim its spinal mount, so it cannot steer next round.", (self.ship,))


class Damaged(Event):
    """All that a round's hits did to one ship."""

    kind: Literal["damaged"] = "damaged"
    ship: str
    changes: Mapping[str, tuple[int, int]]
    why_out: str

    def reasons_out(self) -> dict[str, str]:
        return {} if self.why_out in _SELF_EVIDENT else {self.ship: self.why_out}

    def line(self) -> Line:
        text = f"{self.ship} is damaged: {changed_figures(self.changes)}." if self.changes else f"{self.ship} is hit."
        return Line(f"{text} {sentence(self.why_out)}" if self.why_out else text, (self.ship,))


class Repaired(Event):
    kind: Literal["repaired"] = "repaired"
    ship: str
    where: Location
    task: Task
    throw: int
    points: int
    changes: Mapping[str, tuple[int, int]]

    def line(self) -> Line:
        did = f"repairs {self.points:,} damage to" if self.points else "fails to repair"
        gains = f": {changed_figures(self.changes)}" if self.changes else ""
        dice = attempts("Repair", self.task, [self.throw], ("repaired", "failed"))
        return Line(f"{self.ship} {did} its {part_name(self.where)}{gains}.", (self.ship,), dice)


EVENTS = (CrewRolled, Moved, Scanned, Volley, Swung, Damaged, Repaired, Hazard)
