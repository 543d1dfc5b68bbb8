"""Stages a stock mission: its plan, fitted to one system's map and to the fleets that have come."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, fsum, log
from statistics import median_high
from typing import Any

from rules.battle.battle_setup import BattleSetup, Entry, enlisted
from rules.battle.board import Side, Vitals
from rules.battle.mission import Mission, Objective, Place
from rules.battle.system import AnySystem
from rules.dice.source import SeededDice
from rules.library.fleets import fleet_points, generate_fleet, usual_points
from rules.library.mission_frame import Frame
from rules.library.mission_kits import WardClass, mission_kit
from rules.library.mission_plans import Group, Help, MissionPlan, Task, Wards, mission_plan
from rules.tabletop.deployment import Arrival, Deployment
from rules.tabletop.places import clear_place

MOST_ADDED = 6
"""The most ships that a mission adds to a side, as freighters, depots or help."""

# Odd numbers, so that one side always has most of them.
_WARD_COUNTS = (1, 3, 5)
# How much better another number of them must fit, as the logarithm of a ratio.
_UNUSUAL_COUNT = 0.4
# Guns that carry further than this many moves would put the objectives out of reach.
_LONGEST_RANGE = 4

Fleets = Mapping[Side, Sequence[Entry]]


def usual_budgets(system: AnySystem, name: str) -> dict[Side, int]:
    usual = usual_points(system)
    return {"A": usual, "B": round(usual * mission_kit(system.id).odds_at(name, 1))}


def tilt(system: AnySystem, name: str, size: float) -> float:
    """What side B's usual share is multiplied by, to be fair to fleets of this size."""
    kit = mission_kit(system.id)
    return kit.odds_at(name, size) / kit.odds_at(name, 1)


def outline(name: str) -> Mission:
    """What can be said of the mission before its fleets are known."""
    plan = mission_plan(name)
    names = {side: each.name for side, each in plan.for_sides(plan.most_sides).by_side.items()}
    return Mission(about=plan.about, side_names=names, rounds=plan.rounds)


def stage(system: AnySystem, name: str, fleets: Fleets, seed: str) -> tuple[list[Entry], Mission]:
    """The fleets' ships, then those that the mission adds, and what they all fight for."""
    plan = mission_plan(name).for_sides(len(fleets))
    sides = dict(zip(sorted(fleets), plan.sides, strict=True))
    cast = _Cast(system, fleets)
    for side, part in sides.items():
        if part.wards:
            cast.add_wards(side, part.wards)
        if part.help:
            cast.add_help(side, part.help, seed)

    span = cast.span(plan) * mission_kit(system.id).stretch.get(name, 1)
    frame = Frame.fitted(cast.board.ground, plan.anchor, span, list(_places(plan)))
    terrain = tuple(map(frame.terrain, plan.terrain))

    def clear(at: Place, abreast: float = 0) -> Any:
        return clear_place(frame.ground, terrain, frame.place(at, abreast))

    entries = list(cast.entries)
    for at, indexes in cast.added:
        for number, index in enumerate(indexes):
            setup = {**entries[index].setup, "at": list(clear(at, number - (len(indexes) - 1) / 2)), "heading": "east"}
            entries[index] = entries[index].but(setup=setup)

    objectives, head_starts = list[Objective](), dict[Side, int]()
    for side, part in sides.items():
        for task in part.objectives:
            objectives += _objectives(side, task, cast, frame)
            if task.needs:
                needed = ceil(task.needs * sum(cast.weights(side, task).values()))
                head_starts |= {enemy: task.score * needed - 1 for enemy in sides if enemy != side}
    return entries, Mission(
        about=plan.about,
        side_names={side: part.name for side, part in sides.items()},
        rounds=plan.rounds,
        terrain=terrain,
        starts={side: tuple(each.but(at=clear(each.at)) for each in part.starts) for side, part in sides.items()},
        objectives=tuple(objectives),
        head_starts=head_starts,
    )


class _Cast:
    """The mission's ships, and the places among them of each group that a plan can name."""

    def __init__(self, system: AnySystem, fleets: Fleets) -> None:
        assert isinstance(system.deployment, Deployment), "missions are played on the tabletop"
        self.system, self.deployment, self.fleets = system, system.deployment, fleets
        self.entries = [entry for side in sorted(fleets) for entry in fleets[side]]
        self.groups: dict[Group, Sequence[int]] = {
            side: [index for index, entry in enumerate(self.entries) if entry.side == side] for side in fleets
        }
        first = self.groups[min(fleets)]
        self.groups["flagship"] = [max(first, key=lambda index: fleet_points(system, [self.entries[index]]))]
        self.added: list[tuple[Place, Sequence[int]]] = []
        self.board = self.deployment.empty(BattleSetup(system=system.id, title="", players=(), entries=self.entries))
        self._warships = [self._vitals(entry) for entry in self.entries]

    def add_wards(self, side: Side, wards: Wards) -> None:
        """As tough in all as suits the size of the fleets, and no faster than the fleets if that can be helped."""
        size = fleet_points(self.system, self.fleets[min(self.fleets)]) / usual_points(self.system)
        fastest = max(ship.pace for ship in self._warships)
        offered = [(each.suits, self._ward(side, each)) for each in mission_kit(self.system.id).classes(wards.role)]
        offered = [(suits, ship) for suits, ship in offered if self._vitals(ship).pace <= fastest] or offered

        def misfit(suits: float, count: int) -> float:
            return abs(log(suits * count / size)) + (0 if count == wards.usually else _UNUSUAL_COUNT)

        choices = ((misfit(suits, count), ship, count) for suits, ship in offered for count in _WARD_COUNTS)
        _, ship, count = min(choices, key=lambda choice: choice[0])
        names = [f"{ship.name} {number + 1}" for number in range(count)] if count > 1 else [ship.name]
        self.groups[wards.role] = self._add([ship.but(name=name) for name in names], wards.at)

    def add_help(self, side: Side, help: Help, seed: str) -> None:
        budget = help.share * fleet_points(self.system, self.fleets[side])
        enemy = [entry for entry in self.entries if entry.side != side]
        taken = [entry.name for entry in self.entries]
        ships = generate_fleet(self.system, side, budget, f"{seed}/help", enemy=enemy, room=MOST_ADDED, taken=taken)
        self._add([ship.but(arrives=help.arrives) for ship in ships], help.at)

    def span(self, plan: MissionPlan) -> float:
        tenths = self._tenths(self.groups[plan.span.of] if plan.span.of else range(len(self._warships)))
        vitals = {index: self._vitals(self.entries[index]) for index in tenths}
        ships = [vitals[index] for index, weight in tenths.items() for _ in range(weight)]
        pace = max(1, median_high(ship.pace for ship in ships))
        reach = min(median_high(ship.reach for ship in ships), _LONGEST_RANGE * pace)
        return plan.span.moves * pace + plan.span.ranges * reach

    def weights(self, side: Side, task: Task) -> dict[int, int]:
        """How many times each of a task's ships scores it."""
        ships = self.groups[task.ships or side]
        return self._tenths(ships) if task.by_points else dict.fromkeys(ships, 1)

    def _tenths(self, ships: Sequence[int]) -> dict[int, int]:
        """Each one's part of their points. The smallest still counts for one."""
        points = {index: fleet_points(self.system, [self.entries[index]]) for index in ships}
        return {index: max(1, round(10 * each / fsum(points.values()))) for index, each in points.items()}

    def _add(self, ships: Sequence[Entry], at: Place) -> Sequence[int]:
        indexes = range(len(self.entries), len(self.entries) + len(ships))
        self.entries += ships
        self.added.append((at, indexes))
        return indexes

    def _ward(self, side: Side, kind: WardClass) -> Entry:
        design = kind.read(self.system.id)
        battles = self.system.shipyard.ladder(design).battles_for(None)
        return Entry(
            side=side, name=design.name, design=design.model_dump(mode="json"), battles=battles, setup=kind.setup
        )

    def _vitals(self, entry: Entry) -> Vitals:
        """Only a ship on a board has a pace and a reach, so it is launched for a moment."""
        arrival = Arrival(entry, enlisted(entry, 0, 1), (0, 0), 0, SeededDice(0))
        vitals: Vitals = self.deployment.launch(self.board, arrival).vitals
        return vitals


def _places(plan: MissionPlan) -> Iterator[Place]:
    yield from (each.at for each in plan.terrain)
    for part in plan.sides:
        yield from (each.at for each in (*part.starts, part.wards, part.help) if each)


def _objectives(side: Side, task: Task, cast: _Cast, frame: Frame) -> Iterator[Objective]:
    """One for all of the task's ships or, if they score differently, one for each score."""
    weights = cast.weights(side, task)
    kinds = sorted(set(weights.values()), reverse=True)
    for weight in kinds:
        ships = tuple(index for index in weights if weights[index] == weight)
        yield Objective(
            side=side,
            type=task.type,
            score=task.score * weight * (len(cast.groups[task.times]) if task.times else 1),
            ships=ships if task.ships or len(kinds) > 1 else (),
            at=frame.place(task.at) if task.at else None,
            radius=max(1, frame.radius(task.radius)) if task.at else 0,
            edge=task.edge,
        )
