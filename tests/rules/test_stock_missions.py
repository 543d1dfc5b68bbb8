"""The six stock missions, in every system."""

from random import Random

import pytest

from rules.battle import engine
from rules.battle.battle_setup import autopilot
from rules.battle.board import SIDES
from rules.battle.pilots import play_out
from rules.library.mission_plans import MISSIONS
from rules.library.muster import Muster
from rules.library.stock import scenario_named
from rules.systems import SYSTEMS


@pytest.mark.parametrize("name", MISSIONS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_each_is_played_to_its_end(system, name):
    mission = scenario_named(f"{system}/{name}")
    battle_setup = mission.battle_setup([], muster=Muster(points=max(mission.points.values()) // 2))
    *_, last = play_out(mission.system, battle_setup, "seed", Random(0))
    assert last.battle.result
    assert last.battle.round <= 8


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_encounter_takes_four_sides(system):
    mission = scenario_named(f"{system}/encounter")
    battle = engine.begin(mission.system, mission.battle_setup(list(map(autopilot, SIDES))), "seed").battle
    assert [goal.side for goal in battle.mission.objectives] == list(SIDES)
