"""What happens in a Full Thrust battle, and how it is told."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from rules.battle.board import Fate, Side
from rules.battle.events import Attack, Blow, Event, Line, Loss, Weight
from rules.frozen import Frozen
from rules.geometry import plane
from rules.geometry.plane import Point
from rules.names import counted, listed
from rules.systems.fullthrust.arcs import figure
from rules.systems.fullthrust.rolls import Roll, fails, repair_needs, repairs, torpedo_needs
from rules.systems.fullthrust.vocabulary import title


def spell_faces(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def spell_roll(roll: Roll) -> str:
    return spell_faces(roll.dice) + (f", rerolls {spell_faces(roll.then)}" if roll.then else "")


def motion(facing: int, course: float | None, velocity: int) -> str:
    """`course` is given only under vector movement."""
    if course is None:
        return f"course {facing}, velocity {velocity}"
    return f"facing {facing}, velocity {velocity}" + (f" on {round(course) % 360:03}°" if velocity else "")


class Initiative(Event):
    kind: Literal["initiative"] = "initiative"
    order: tuple[Side, ...]
    rolls: dict[Side, tuple[int, ...]]
    bonuses: dict[Side, int]

    def line(self) -> Line:
        crews = {side: f" (crew {bonus:+})" if bonus else "" for side, bonus in self.bonuses.items()}
        dice = " · ".join(f"{side}: {spell_faces(faces)}{crews[side]}" for side, faces in self.rolls.items())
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
        did = "holds on" if self.plot == "hold" else f"plots {self.plot}"
        now = motion(self.facing, self.course, self.velocity)
        return Line(f"{self.ship} {did}: {plane.label(self.to)}, {now}.", (self.ship,))


class Launched(Event):
    kind: Literal["launched"] = "launched"
    weight = Weight.NOTABLE
    ship: str
    groups: tuple[str, ...]
    drones: bool = False
    boxes: int = 0

    def line(self) -> Line:
        did = "spawns drones" if self.drones else "launches fighters"
        cost = f", at a cost of {counted(self.boxes, 'box', 'boxes')}" if self.boxes else ""
        return Line(f"{self.ship} {did}: {listed(self.groups)}{cost}.", (self.ship, *self.groups))


class Flew(Event):
    kind: Literal["flew"] = "flew"
    weight = Weight.ON_THE_MAP
    group: str
    to: Point

    def line(self) -> Line:
        return Line(f"{self.group} flies to {plane.label(self.to)}.", (self.group,))


class Engaged(Event):
    kind: Literal["engaged"] = "engaged"
    weight = Weight.NOTABLE
    group: str
    target: str
    sprint: bool = False

    def line(self) -> Line:
        did = "spends 1 endurance to catch" if self.sprint else "closes on"
        return Line(f"{self.group} {did} {self.target}.", (self.group, self.target))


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
        return Line(f"{self.group} {told[self.how]}.", (self.group, self.parent))


class SalvosPlaced(Event):
    kind: Literal["salvos"] = "salvos"
    weight = Weight.NOTABLE
    ship: str
    count: int
    at: Point

    def line(self) -> Line:
        return Line(f"{self.ship} fires {counted(self.count, 'salvo')} at {plane.label(self.at)}.", (self.ship,))


class SalvosHomed(Event):
    kind: Literal["homed"] = "homed"
    weight = Weight.NOTABLE
    ship: str
    count: int
    target: str | None

    def line(self) -> Line:
        found = f"locked on to {self.target}" if self.target else "lost, with no enemy near"
        ships = (self.ship, self.target) if self.target else (self.ship,)
        return Line(f"{counted(self.count, 'salvo')} from {self.ship}: {found}.", ships)


class Dogfight(Attack):
    kind: Literal["dogfight"] = "dogfight"
    group: str
    enemy: str
    roll: Roll
    spent: bool = False

    def blows(self) -> list[Blow]:
        return [Blow(self.group, self.enemy, self.roll.total)]

    def line(self) -> Line:
        text = f"{self.group} dogfights {self.enemy}: {counted(self.roll.total, 'kill')}."
        dice = f"out of endurance, 6 to kill: {spell_faces(self.roll.dice)}" if self.spent else spell_roll(self.roll)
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
        kills = counted(sum(roll.total for roll in self.rolls.values()), "kill")
        text = f"{self.attacker} defends against {self.group or f'a salvo from {self.target}'}: {kills}."
        dice = " · ".join(f"{title(weapon)}: {spell_roll(roll)}" for weapon, roll in self.rolls.items())
        return Line(text, (self.attacker, self.target, self.group or self.target), dice)


class Nerve(Event):
    kind: Literal["nerve"] = "nerve"
    group: str
    fighters: int
    roll: int
    held: bool

    def line(self) -> Line:
        did = "presses its attack" if self.held else "breaks off its attack"
        return Line(f"{self.group} {did}.", (self.group,), f"morale, {self.fighters} or less: {self.roll}")


class Shot(Frozen):
    weapon: str
    roll: Roll
    screens: int = 0
    stopped: int = 0
    """A salvo's missiles that point defence shot down."""

    def working(self, gap: float) -> str:
        roll, damage = self.roll, f", damage {spell_faces(self.roll.then)}" if self.roll.then else ""
        if self.weapon in ("torpedoes", "cutter"):
            return f"{self.weapon} on {torpedo_needs(gap)}+: {spell_faces(roll.dice)}{damage} = {roll.total}"
        if self.weapon == "salvo":
            return f"missiles: {roll.dice[0]} less {self.stopped} shot down{damage} = {roll.total}"
        screens = f" against screen {self.screens}" if self.screens else ""
        return f"{self.weapon}{screens}: {spell_roll(roll)} = {roll.total}"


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
        return [
            Blow(self.group or self.attacker, self.target, shot.roll.total, shot.weapon.replace("salvo", "salvos"))
            for shot in self.shots
        ]

    def line(self) -> Line:
        did = f"{self.attacker} fires at {self.target}, range {figure(self.range)}"
        if self.group:
            did = f"{self.group} attacks {self.target}"
        elif self.shots[0].weapon == "salvo":
            did = f"A salvo from {self.attacker} attacks {self.target}"
        figures = {"armour": self.armour, "hull": self.hull, "energy": self.energy, "fire controls": self.controls}
        changes = ", ".join(f"{name} {was} → {now}" for name, (was, now) in figures.items() if was != now)
        total = sum(shot.roll.total for shot in self.shots)
        return Line(
            f"{did}: {total} damage; {changes}." if total else f"{did}: no damage.",
            (self.attacker, self.target, self.group or self.attacker),
            " · ".join(shot.working(self.range) for shot in self.shots),
        )


class Threshold(Event):
    kind: Literal["threshold"] = "threshold"
    ship: str
    row: int
    fails_on: int
    rolls: tuple[tuple[str, int], ...]

    def line(self) -> Line:
        failed = Counter(title(system) for system, face in self.rolls if fails(face, self.fails_on))
        lost = listed(f"{system} ×{count}" if count > 1 else system for system, count in failed.items())
        by_system: dict[str, list[int]] = {}
        for system, face in self.rolls:
            by_system.setdefault(title(system), []).append(face)
        dice = ", ".join(f"{system}: {spell_faces(faces)}" for system, faces in by_system.items())
        outcome = f"Knocked out: {lost}" if failed else "Every system holds"
        text = f"{self.ship} loses hull row {self.row}. {outcome}."
        return Line(text, (self.ship,), f"failing on {self.fails_on}+ · {dice}")


class Needled(Event):
    kind: Literal["needled"] = "needled"
    ship: str
    system: str

    def line(self) -> Line:
        return Line(f"A needle beam hits {self.ship}'s {title(self.system)}, beyond repair.", (self.ship,))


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
        way = "clockwise" if self.turn > 0 else "anticlockwise"
        text = f"Gravitons throw {self.ship} {counted(abs(self.turn), 'point')} {way}, to face {self.facing}."
        return Line(text, (self.ship,), f"odd is clockwise: {self.roll}")


class Shaken(Event):
    kind: Literal["shaken"] = "shaken"
    ship: str
    rolls: tuple[int, ...]
    stalled: bool

    def line(self) -> Line:
        did = "stall {}'s drive for a turn" if self.stalled else "fail to stall {}'s drive"
        return Line(f"Gravitons {did.format(self.ship)}.", (self.ship,), f"any 6: {spell_faces(self.rolls)}")


class Repaired(Event):
    kind: Literal["repaired"] = "repaired"
    ship: str
    tries: tuple[tuple[str, int, int], ...]
    """A system, the parties on it, and their roll."""

    def line(self) -> Line:
        fixed = [title(system) for system, parties, face in self.tries if repairs(face, parties)]
        dice = " · ".join(f"{title(system)} on {repair_needs(n)}+: {face}" for system, n, face in self.tries)
        return Line(f"{self.ship} repairs {listed(fixed) if fixed else 'nothing'}.", (self.ship,), dice)


class Healed(Event):
    kind: Literal["healed"] = "healed"
    ship: str
    rolls: tuple[int, ...]
    hull: tuple[int, int]
    controls: tuple[int, int]

    def line(self) -> Line:
        (was, now), (had, has) = self.hull, self.controls
        did = f"heals: hull {was} → {now}" if now > was else "fails to heal"
        regained = f", fire controls {had} → {has}" if has > had else ""
        return Line(f"{self.ship} {did}{regained}.", (self.ship,), f"repair parties: {spell_faces(self.rolls)}")


EVENTS = (
    *(Initiative, Moved, Launched, Flew, Engaged, GroupGone, SalvosPlaced, SalvosHomed),
    *(Dogfight, PointDefence, Nerve, Strike, Threshold, Needled, LostAboard, Spun, Shaken, Repaired, Healed),
)
