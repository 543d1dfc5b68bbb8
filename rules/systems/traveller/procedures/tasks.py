"""Procedures that test a crew, or roll one."""

from abc import abstractmethod
from typing import Annotated, Self

from pydantic import Field

from rules.dice import chances
from rules.dice.odds import Odds
from rules.dice.source import Dice
from rules.names import counted
from rules.ranks import Rank
from rules.reference.procedure import Crewed, Named, Resolution, Rolled
from rules.systems.traveller import tasks
from rules.systems.traveller.crews import MOST_SKILL, Service, quality, skill_of, skill_on, throw_quality
from rules.systems.traveller.design_file import MOST_BATTERIES
from rules.systems.traveller.event_text import attempts
from rules.systems.traveller.hulls import size_dm
from rules.systems.traveller.procedures.parameters import AttackFactor, Computer, Factor, Tons
from rules.systems.traveller.tasks import Difficulty, Task, TaskDice

_SENSOR_TASKS = {"detect": tasks.detect_task, "pinpoint": tasks.pinpoint_task}
_DIFFICULTIES = {each.value: each for each in Difficulty} | {name: each for each, name in tasks.D10_NAMES.items()}


class _Tested(Rolled, Crewed):
    skill: Annotated[
        int, Field(ge=0, le=skill_on("d10", MOST_SKILL), description="Recruit 1 to Elite 5; in our d10 battles 6 to 10")
    ] = 0
    d10: Annotated[bool, Field(description="Twilight: 2000's d10 in place of 2d6")] = False

    @property
    def _dice(self) -> TaskDice:
        return "d10" if self.d10 else "2d6"

    @abstractmethod
    def _task(self) -> Task: ...

    def with_crew(self, rank: Rank, bonus: str | None) -> Self:
        return self.but(skill=skill_on(self._dice, skill_of(rank)))

    def odds(self) -> Odds:
        return chances.chance(tasks.chance(self._task()))

    def _attempt(self, dice: Dice, sum_shown: str, times: int = 1) -> tuple[int, list[str]]:
        """The successes, and the working."""
        task = self._task()
        throws = [task.throw(dice) for _ in range(times)]
        working = [f"{sum_shown} = {task.dm}.", attempts("Task", task, throws, ("succeeded", "failed"))]
        return sum(map(task.succeeds, throws)), working


class AnyTask(_Tested):
    name, about, measure = "task", "Detect, pinpoint, repair, or any task by its difficulty", "a success"
    task: Annotated[
        str,
        Field(max_length=20, description="Detect, pinpoint, repair, or a difficulty", examples=["pinpoint"]),
        Named(lambda: [*_SENSOR_TASKS, "repair", *_DIFFICULTIES]),
    ]
    dm: Annotated[int, Field(ge=-20, le=20, description="Any other modifier, such as tactics")] = 0
    jammed: Annotated[bool, Field(description="To detect or pinpoint: the target has a jammer")] = False

    def _task(self) -> Task:
        if rule := _SENSOR_TASKS.get(self.task):
            return rule(self.skill, self.jammed, self._dice).plus(self.dm)
        if self.task == "repair":
            return tasks.repair_task(self.skill, self._dice).plus(self.dm)
        return Task(self._dice, _DIFFICULTIES[self.task], self.skill + self.dm)

    def resolve(self, dice: Dice) -> Resolution:
        passed, working = self._attempt(dice, f"Skill {self.skill} + modifier {self.dm}")
        return Resolution(passed, "It succeeds." if passed else "It fails.", working)


class Defend(_Tested):
    name, about, measure = "defend", "One sandcaster, repulsor or laser battery tries to stop a shot", "a stop"
    factor: Annotated[Factor, Field(description="The defending battery's factor")]
    attack_factor: AttackFactor
    computer: Computer
    pulse: Annotated[bool, Field(description="The shot is from a pulse laser")] = False

    def _task(self) -> Task:
        return tasks.defence_task(self.factor, self.attack_factor, self.computer, self.pulse, self.skill, self._dice)

    def resolve(self, dice: Dice) -> Resolution:
        computer, skill = f"computer {self.computer} / 3", f"skill {self.skill}"
        control = f"{skill} + {computer}" if self.d10 else f"the better of {skill} and {computer}"
        shown = f"Factor {self.factor} − factor {self.attack_factor} + {control}"
        if self.pulse:
            shown += " − 2 for pulse"
        stopped, working = self._attempt(dice, shown)
        return Resolution(stopped, "The shot is stopped." if stopped else "The shot gets by, to roll to hit.", working)


class Hit(_Tested):
    name, about, measure = "hit", "The hit task, for one battery or hundreds", "hits"
    computer: Computer
    agility: Annotated[int, Field(ge=0, le=6, description="The target's agility", examples=[3])]
    tons: Annotated[Tons, Field(description="The target's tonnage")]
    batteries: Annotated[
        int, Field(ge=1, le=MOST_BATTERIES, description="How many fire", examples=[4, MOST_BATTERIES])
    ] = 1
    beam: Annotated[bool, Field(description="They are beam lasers")] = False
    far: Annotated[bool, Field(description="The target is beyond radar range, 50 units or 750 km")] = False

    def _task(self) -> Task:
        size = size_dm(self.tons)
        return tasks.hit_task(self.skill, self.computer, self.agility, size, self.beam, self.far, self._dice)

    def resolve(self, dice: Dice) -> Resolution:
        shown = (
            f"Skill {self.skill} + computer {self.computer} / 2 − agility {self.agility} "
            f"− size modifier ({size_dm(self.tons):+})"
        )
        if self.beam:
            shown += " + 1 for beams"
        hits, working = self._attempt(dice, shown, self.batteries)
        return Resolution(hits, f"{counted(hits, 'hit')} from {counted(self.batteries, 'shot')}.", working)

    def odds(self) -> Odds:
        return chances.total(super().odds(), self.batteries)


class Crew(Rolled):
    name, about, measure = "crew", "Roll a crew's quality on its service's table", "skill"
    service: Annotated[
        str,
        Field(max_length=20, description="The service that trained it", examples=["navy"]),
        Named(lambda: [service.value for service in Service]),
    ]

    def resolve(self, dice: Dice) -> Resolution:
        throw = throw_quality(dice)
        rank = quality(Service(self.service), throw)
        working = [f"3d6 comes to {throw}, on the {self.service} table."]
        return Resolution(skill_of(rank), f"{rank.name}, with skill {skill_of(rank)}.", working)

    def odds(self) -> Odds:
        throws = chances.total(chances.die(6), 3)
        return chances.mapped(throws, lambda throw: skill_of(quality(Service(self.service), throw)))
