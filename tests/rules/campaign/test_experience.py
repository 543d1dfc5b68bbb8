import pytest

from rules.battle.board import Fate
from rules.battle.events import Captured, ShipOut
from rules.campaign.campaign import HouseRules
from rules.campaign.experience import services
from rules.library.stock import scenario_named
from rules.ranks import GREEN, STANDARD_LADDER
from tests.skirmish import Skirmish

UNIVER6 = scenario_named("univer6/duel").system


@pytest.mark.parametrize(
    ("rank", "fewest", "most"),
    [("Recruit", 0, 0), ("Green", 1, 3), ("Regular", 4, 9), ("Veteran", 10, 21), ("Elite", 22, 99)],
)
def test_rank_follows_from_the_total(rank, fewest, most):
    assert STANDARD_LADDER.rank(fewest).name == STANDARD_LADDER.rank(most).name == rank


def after_one_volley(scenario):
    game = Skirmish.of(scenario)
    game.edit("B1", at=(-4, 0))
    game.order("A1", "fire B1")
    game.finish_round()
    return game


def served(game, scenario):
    battle_setup = scenario_named(scenario).battle_setup([])
    events = (event for report in game.reports for event in report.events)
    return {each.code: each for each in services(game.system, battle_setup, game.battle, events, HouseRules())}


def test_attacking_or_being_attacked_counts_and_hanging_back_does_not():
    crews = served(after_one_volley("univer6/fleet"), "univer6/fleet")
    assert {code for code, crew in crews.items() if crew.earned} == {"A1", "B1"}
    assert crews["A1"].promotion(UNIVER6) is None


@pytest.mark.parametrize("fate", Fate)
def test_only_a_destroyed_ship_takes_its_crew_with_it(fate):
    game = after_one_volley("univer6/duel")
    game.edit("B1", fate=fate)
    promotion = served(game, "univer6/duel")["B1"].promotion(UNIVER6)
    assert promotion == (None if fate is Fate.DESTROYED else GREEN)


@pytest.mark.parametrize("counts", [True, False])
def test_feats_come_from_the_events_of_a_battle_that_counts(counts):
    game, battle_setup = after_one_volley("univer6/fleet"), scenario_named("univer6/fleet").battle_setup([])
    events = [event for report in game.reports for event in report.events]
    events += [ShipOut(ship=code, fate=Fate.DESTROYED, by="A1") for code in ("B1", "B2")]
    events.append(Captured(ship="B3", by="A1"))
    bots = {id: player.but(pilot="charge") for id, player in game.battle.players.items()}
    battle, settings = game.battle.but(players=bots), HouseRules(autopilot_counts=counts)
    first, *others = services(game.system, battle_setup, battle, events, settings)
    assert first.honours == (["Giant killer", "Hat trick", "Prize taker", "First kill"] if counts else [])
    assert not any(each.honours for each in others)
