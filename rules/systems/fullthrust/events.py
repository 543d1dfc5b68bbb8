"""What happens in a Full Thrust battle, and how it is told."""

import re
from functools import partial
from typing import Literal

from rules.battle.board import Fate, Side
from rules.battle.events import Attack, Blow, Event, Line, Loss, OrderCut, Weight
from rules.geometry import plane
from rules.geometry.plane import Point
from rules.names import counted, listed
from rules.systems.fullthrust.event_text import (
    DEGREES_A_POINT,
    Shot,
    healing_dice,
    kill_dice,
    manoeuvres,
    motion,
    repair_die,
    spin_die,
    stall_dice,
)
from rules.systems.fullthrust.rolls import Roll, defence_score, dogfight_score, fails, keeps_nerve, repairs
from rules.systems.fullthrust.vocabulary import title
from rules.tabletop.event_text import by_outcome, changed, fires, moves, rolled_off, tallied, tested
from rules.tabletop.hazards import Hazard


class Initiative(Event):
    kind: Literal["initiative"] = "initiative"
    order: tuple[Side, ...]
    rolls: dict[Side, tuple[int, ...]]
    bonuses: dict[Side, int]

    def line(self) -> Line:
        sides = {side: f"{side} ({bonus:+} for crew)" if bonus else side for side, bonus in self.bonuses.items()}
        dice = rolled_off("Initiative (highest wins)", ((sides[side], faces) for side, faces in self.rolls.items()))
        return Line(f"Side {self.order[0]} wins the initiative, and will fire first.", (), dice)


class Moved(Event):
    kind: Literal["moved"] = "moved"
    weight = Weight.ON_THE_MAP
    ship: str
    plot: str
    to: Point
    facing: int
    course: float | None = None
    velocity: int

    def line(self) -> Line:
        place = f"{plane.label(self.to)}, {motion(self.facing, self.course, self.velocity)}"
        return Line(moves(self.ship, list(manoeuvres(self.plot)) or ["holds its course"], place), (self.ship,))


class Launched(Event):
    kind: Literal["launched"] = "launched"
    weight = Weight.NOTABLE
    ship: str
    groups: tuple[str, ...]
    drones: bool = False
    boxes: int = 0

    def line(self) -> Line:
        did = "spawns drone" if self.drones else "launches fighter"
        groups = f"{'group' if len(self.groups) == 1 else 'groups'} {listed(self.groups)}"
        cost = f", at a cost of {self.boxes} hull" if self.boxes else ""
        return Line(f"{self.ship} {did} {groups}{cost}.", (self.ship, *self.groups))


class Flew(Event):
    kind: Literal["flew"] = "flew"
    weight = Weight.ON_THE_MAP
    group: str
    to: Point

    def line(self) -> Line:
        return Line(f"Group {self.group} flies to {plane.label(self.to)}.", (self.group,))


class Engaged(Event):
    kind: Literal["engaged"] = "engaged"
    weight = Weight.NOTABLE
    group: str
    target: str
    sprint: bool = False

    def line(self) -> Line:
        did = "sprints, for 1 endurance, to catch" if self.sprint else "closes on"
        return Line(f"Group {self.group} {did} {self.target}.", (self.group, self.target))


class GroupGone(Event):
    kind: Literal["group_gone"] = "group_gone"
    weight = Weight.NOTABLE
    group: str
    parent: str
    how: Literal["landed", "lost", "left"]

    def loss(self) -> Loss | None:
        return Loss(self.group, Fate.DESTROYED) if self.how == "lost" else None

    def line(self) -> Line:
        told = {"landed": f"lands on {self.parent}", "lost": "is wiped out", "left": "leaves the battle"}
        return Line(f"Group {self.group} {told[self.how]}.", (self.group, self.parent))


def _salvos(count: int) -> str:
    return counted(count, "missile salvo")


class SalvosPlaced(Event):
    kind: Literal["salvos"] = "salvos"
    weight = Weight.NOTABLE
    ship: str
    count: int
    at: Point

    def line(self) -> Line:
        return Line(f"{self.ship} fires {_salvos(self.count)} towards {plane.label(self.at)}.", (self.ship,))


class SalvosHomed(Event):
    kind: Literal["homed"] = "homed"
    weight = Weight.NOTABLE
    ship: str
    count: int
    target: str | None

    def line(self) -> Line:
        found = f"locked on to {self.target}" if self.target else "lost, with no enemy near"
        ships = (self.ship, self.target) if self.target else (self.ship,)
        return Line(f"{_salvos(self.count)} from {self.ship}: {found}.", ships)


class Dogfight(Attack):
    kind: Literal["dogfight"] = "dogfight"
    group: str
    enemy: str
    roll: Roll
    spent: bool = False

    def blows(self) -> list[Blow]:
        return [Blow(self.group, self.enemy, self.roll.total)]

    def line(self) -> Line:
        text = f"Group {self.group} dogfights {self.enemy}: {counted(self.roll.total, 'kill')}."
        task = "Out of endurance (needs a 6)" if self.spent else "Dogfight"
        dice = "\n".join(kill_dice(task, self.roll, dogfight_score(self.spent)))
        return Line(text, (self.attacker, self.target, self.group, self.enemy), dice)


class PointDefence(Attack):
    kind: Literal["defence"] = "defence"
    group: str | None
    """None is a salvo."""
    rolls: dict[str, Roll]

    def blows(self) -> list[Blow]:
        kills = sum(roll.total for roll in self.rolls.values())
        return [Blow(self.attacker, self.group, kills, "point defence")] if self.group else []

    def line(self) -> Line:
        kills = sum(roll.total for roll in self.rolls.values())
        threat = f"group {self.group}" if self.group else f"missiles from {self.target}"
        text = f"{self.attacker} defends against {threat}: {counted(kills, 'kill') if kills else 'no kills'}."
        dice = (line for gun, roll in self.rolls.items() for line in kill_dice(title(gun), roll, defence_score(gun)))
        return Line(text, (self.attacker, self.target, self.group or self.target), "\n".join(dice))


class Nerve(Event):
    kind: Literal["nerve"] = "nerve"
    group: str
    fighters: int
    roll: int
    held: bool

    def line(self) -> Line:
        did = "keeps its nerve, and attacks" if self.held else "loses its nerve, and does not attack"
        task = f"Morale (needs {self.fighters} or less)"
        dice = tested(task, [self.roll], partial(keeps_nerve, self.fighters), ("passed", "failed"))
        return Line(f"Group {self.group} {did}.", (self.group,), dice)


class Strike(Attack):
    """One attack on a ship. Each pair of figures is before and after."""

    kind: Literal["strike"] = "strike"
    group: str | None = None
    range: float = 0
    shots: tuple[Shot, ...]
    hull: tuple[int, int]
    armour: tuple[int, int] = (0, 0)
    energy: tuple[int, int] = (0, 0)
    controls: tuple[int, int] = (0, 0)

    def blows(self) -> list[Blow]:
        return [Blow(self.group or self.attacker, self.target, shot.roll.total, shot.name) for shot in self.shots]

    def line(self) -> Line:
        if self.group:
            did = f"Group {self.group} attacks {self.target}"
        elif self.shots[0].weapon == "salvo":
            did = f"Missiles from {self.attacker} attack {self.target}"
        else:
            did = fires(self.attacker, self.target, self.range, listed(dict.fromkeys(shot.name for shot in self.shots)))
        figures = {"armour": self.armour, "hull": self.hull, "energy": self.energy, "fire controls": self.controls}
        total = sum(shot.roll.total for shot in self.shots)
        return Line(
            f"{did} for {total} damage: {changed(figures)}." if total else f"{did}: no damage.",
            (self.attacker, self.target, self.group or self.attacker),
            "\n".join(line for shot in self.shots for line in shot.working(self.range)),
        )


class Threshold(Event):
    kind: Literal["threshold"] = "threshold"
    ship: str
    row: int
    fails_on: int
    rolls: tuple[tuple[str, int], ...]

    def line(self) -> Line:
        failed = [(title(system), face) for system, face in self.rolls if fails(face, self.fails_on)]
        held = [face for _, face in self.rolls if not fails(face, self.fails_on)]
        outcome = f"which knocks out {tallied(name for name, _ in failed)}" if failed else "but every system holds"
        dice = by_outcome(
            f"Threshold check (each system fails on {self.fails_on}+)",
            [("failed", [f"{face} ({name})" for name, face in failed]), ("held", held)],
        )
        return Line(f"{self.ship} loses row {self.row} of its hull, {outcome}.", (self.ship,), dice)


class Needled(Event):
    kind: Literal["needled"] = "needled"
    ship: str
    system: str

    def line(self) -> Line:
        return Line(f"A needle beam wrecks {self.ship}'s {title(self.system)} beyond repair.", (self.ship,))


class LostAboard(Event):
    kind: Literal["lost_aboard"] = "lost_aboard"
    weight = Weight.NOTABLE
    ship: str
    fighters: int

    def line(self) -> Line:
        return Line(f"{self.ship} loses {counted(self.fighters, 'fighter')} that had not launched.", (self.ship,))


class Spun(Event):
    kind: Literal["spun"] = "spun"
    weight = Weight.NOTABLE
    ship: str
    roll: int
    turn: int
    facing: int

    def line(self) -> Line:
        turn = f"{DEGREES_A_POINT * abs(self.turn)}° {'right' if self.turn > 0 else 'left'}"
        text = f"Gravitons spin {self.ship} {turn}, to face {self.facing} o'clock."
        return Line(text, (self.ship,), spin_die(self.roll))


class Shaken(Event):
    kind: Literal["shaken"] = "shaken"
    ship: str
    rolls: tuple[int, ...]
    stalled: bool

    def line(self) -> Line:
        did = "stall {}'s drive for a turn" if self.stalled else "fail to stall {}'s drive"
        return Line(f"Gravitons {did.format(self.ship)}.", (self.ship,), stall_dice(self.rolls))


class Repaired(Event):
    kind: Literal["repaired"] = "repaired"
    ship: str
    tries: tuple[tuple[str, int, int], ...]
    """A system, the parties on it, and their roll."""

    def line(self) -> Line:
        fixed = [title(system) for system, parties, face in self.tries if repairs(face, parties)]
        tried = tallied(title(system) for system, _, _ in self.tries)
        did = f"repairs its {tallied(fixed)}" if fixed else f"fails to repair its {tried}"
        dice = "\n".join(repair_die(title(system), parties, face) for system, parties, face in self.tries)
        return Line(f"{self.ship} {did}.", (self.ship,), dice)


class Healed(Event):
    kind: Literal["healed"] = "healed"
    ship: str
    rolls: tuple[int, ...]
    hull: tuple[int, int]
    controls: tuple[int, int]

    def line(self) -> Line:
        gains = changed({"hull": self.hull, "fire controls": self.controls})
        did = f"heals: {gains}" if gains else "fails to heal"
        return Line(f"{self.ship} {did}.", (self.ship,), healing_dice(self.rolls))


class Cut(OrderCut):
    def reason(self) -> str:
        return re.sub(r"\bbeam([1-4])\b", r"class \1 beams", self.why).replace("ADAF", "anti-fighter")


EVENTS = (
    *(Initiative, Moved, Launched, Flew, Engaged, GroupGone, SalvosPlaced, SalvosHomed, Cut),
    *(Dogfight, PointDefence, Nerve, Strike, Threshold, Needled, LostAboard, Spun, Shaken, Repaired, Healed),
    Hazard,
)
