"""Which stock mission follows a battle against the autopilot, and on which side."""

from random import Random

from rules.battle.board import Side
from rules.battle.view import AnyView
from rules.library.fleets import least_points
from rules.library.mission_plans import mission_plan
from rules.library.scenarios import Scenario
from rules.library.stock import stock_missions


def offers_next_mission(view: AnyView) -> bool:
    """After a battle that counted, in which all the people were on one side and the autopilot on another."""
    sides = {view.players[person].side for person in view.people}
    has_enemy = any(player.side not in sides for player in view.players.values())
    counted = view.result and not view.result.called_off
    return bool(counted and len(sides) == 1 and has_enemy and stock_missions(view.system.id))


def mission_after(last: Scenario, has_won: bool, points: float, seed: str) -> tuple[Scenario, Side]:
    """Never the same one again. Winners go on the attack and losers defend, unless that leaves too small an enemy."""
    missions = [each for each in stock_missions(last.system_id) if each.stock_mission != last.stock_mission]
    choices = [(mission, side) for mission in missions for side in mission.sides]
    Random(seed).shuffle(choices)
    least = least_points(last.system)

    def faults(choice: tuple[Scenario, Side]) -> tuple[bool, bool]:
        mission, side = choice
        enemy = points * min(budget for other, budget in mission.points.items() if other != side) / mission.points[side]
        return 0 < enemy < least, _attacks(mission, side) != has_won

    return min(choices, key=faults)


def _attacks(mission: Scenario, side: Side) -> bool:
    """A side that has nothing to look after."""
    part = mission_plan(mission.stock_mission).for_sides(len(mission.sides)).by_side[side]
    return not (part.wards or any(task.type == "protect" for task in part.objectives))
