"""The expert autopilot's judgement of a turn: where enemies will be, and where it pays to meet them."""

import os
from math import atan2, degrees, dist, hypot
from typing import NamedTuple

from rules.battle.board import Side
from rules.battle.notation import NEAREST, Keep
from rules.geometry.plane import Point
from rules.systems.fullthrust import hangars, helm, salvos
from rules.systems.fullthrust.arcs import ARCS
from rules.systems.fullthrust.board import Human, Savasku, Space, Vessel
from rules.systems.fullthrust.fighters import read_mission
from rules.systems.fullthrust.firepower import LONGEST_REACH, broadside, toughness, worth
from rules.systems.fullthrust.orders import Mark
from rules.systems.fullthrust.plots import HOLD, Written
from rules.systems.fullthrust.plotting import drive_of

T = eval(os.environ.get("T", "{}"))

_BANDS = LONGEST_REACH // 6
_MOST_WEIGHED = 6

Guns = list[list[float]]
"""Mean damage by arc, and then by whole MU of range."""


class Foe(NamedTuple):
    ship: Vessel
    at: Point
    facing: int
    guns: Guns
    prize: float
    """Its points for each box."""


class Tactician:
    def __init__(self, space: Space, side: Side) -> None:
        self.space = space
        self.friends = [ship for ship in space.vessels() if ship.side == side]
        self.foes = [self._foresee(enemy) for enemy in space.hostiles(side)]

    def move(self, ship: Vessel) -> Written:
        foes = sorted(self.foes, key=lambda foe: dist(ship.at, foe.at))[:_MOST_WEIGHED]
        drive = drive_of(self.space, ship)
        if not foes:
            return HOLD
        guns, stake = _guns(self.space, ship), _prize(ship)
        # Enemies choose among all the ships in reach, so each of a close fleet draws only part of their fire.
        company = sum(dist(ship.at, friend.at) <= 18 for friend in self.friends)
        caution = T.get("c", 1.0) * stake / company ** T.get("p", 0.7)
        approach = helm.keeping(self.space, foes[0].ship, T.get("r", 9))
        line = sum(dist(friend.at, foes[0].at) for friend in self.friends) / len(self.friends)
        scale = T.get("s", 60) / ship.design.points
        tax = ship.factor / (0.75 * self.space.energy(ship)) if isinstance(ship, Savasku) else 0

        def cost(end: Point, option: helm.Option) -> float:
            given = taken = 0.0
            for foe in foes:
                x, y = foe.at[0] - end[0], foe.at[1] - end[1]
                if (gap := int(hypot(x, y))) < LONGEST_REACH:
                    way = degrees(atan2(x, y)) + 30
                    given = max(given, foe.prize * guns[int((way - 30 * option.facing) // 60) % 6][gap])
                    taken += foe.guns[int((way + 180 - 30 * foe.facing) // 60) % 6][gap]
            given *= max(0, 1.2 - tax * option.thrust) if tax else 1
            exposed = max(0, line - T.get("l", 6) - dist(end, foes[0].at))
            haste = max(0, hypot(*option.drift) - T.get("v", 6))
            return (
                scale * (caution * taken - given)
                + T.get("a", 0.3) * approach(end, option)
                + T.get("e", 0.5) * exposed
                + T.get("h", 0.5) * haste
            )

        return self._awaiting_groups(ship) or helm.steer(self.space, ship, drive, cost, 0.3 if tax else 0.01)

    def salvo_marks(self, ship: Vessel) -> tuple[Mark, ...]:
        if not (isinstance(ship, Human) and (tubes := salvos.tubes(ship))):
            return ()
        for foe in sorted(self.foes, key=lambda foe: -worth(foe.ship, 10 * len(tubes))):
            # Between where it would coast to and where it would charge to, so that either is in reach.
            (x, y), (coast_x, coast_y) = foe.at, self.space.expected(foe.ship)
            spot = round((2 * x + coast_x) / 3, 1), round((2 * y + coast_y) / 3, 1)
            if self.space.holds(spot) and salvos.shots_at(self.space, ship, tubes, spot):
                return (Mark(spot),)
        return ()

    def should_launch(self, ship: Human) -> bool:
        return bool(hangars.most_launches(self.space, ship)) and self._can_coast(ship)

    def _awaiting_groups(self, ship: Vessel) -> Written | None:
        own = (group for group in self.space.groups() if group.parent == ship.code)
        homing = any(
            hangars.can_land(self.space, group)
            and (not group.endurance or read_mission(group.mission).verb == "return")
            for group in own
        )
        return HOLD if homing and self._can_coast(ship) else None

    def _can_coast(self, ship: Vessel) -> bool:
        """Whether it can go a turn without thrust, and still stop in time."""
        return self.space.holds(ship.coasted(1 + ship.velocity / max(1, drive_of(self.space, ship).thrust)))

    def _foresee(self, enemy: Vessel) -> Foe:
        """An enemy is taken to come straight on."""
        move = helm.follow(self.space, enemy, drive_of(self.space, enemy), Keep(0, NEAREST))
        flight = helm.fly(self.space, enemy, move)
        return Foe(enemy, flight.end, flight.facing, _guns(self.space, enemy), _prize(enemy))


def _prize(ship: Vessel) -> float:
    return 2 * ship.design.points / (toughness(ship) + ship.design.hull)


def _guns(space: Space, ship: Vessel) -> Guns:
    table = []
    for arc in ARCS:
        bands = [broadside(space, ship, arc, 6 * band + 3) for band in range(_BANDS)]
        # Nobody is quite where they were expected, so the edges of the bands are blurred.
        exact = [bands[0], *(mean for mean in bands for _ in range(6)), 0]
        table.append([sum(exact[gap : gap + 3]) / 3 for gap in range(LONGEST_REACH)])
    return table
