import pytest

from rules.refusal import Refusal
from rules.systems.slag import arithmetic
from rules.systems.slag.design_file import stock_classes
from tests.rules.systems.slag.arena import SLAG, Arena, refit

HERE = (0, 0)


@pytest.mark.parametrize(("gap", "margin", "boxes"), [(7, 0, 5), (8, -1, 0)])
def test_a_graser_reaches_a_pusher_at_seven_sectors(gap, margin, boxes):
    arena = Arena(("A", "SDB", HERE), ("B", "Pusher", (gap, 0)))
    arena.play(A1="fire B1 G5s")
    assert (arena.margins(), len(arena.lost("B1"))) == ([margin], boxes)


def test_lasers_destroy_a_marauder_that_the_graser_misses():
    arena = Arena(("A", "SDB", HERE), ("B", "Marauder", HERE), ("B", "Pusher", (15, 0)))
    arena.to_fire()
    arena.edit("A1", engaged=None)
    assert "G5s would miss by 1" in arena.expected("A1", "fire B1 G5s")
    arena.play(A1="fire B1 L2d")
    assert arena.margins() == [1, 1]
    assert [event.harm.lost for event in arena.events("fired")] == [("JD", "H"), ("AP", "H")]
    assert arena["B1"].fate == "destroyed"


def test_close_combat_lets_a_marauder_hit_the_helping_eye():
    arena = Arena(("A", "Marauder", HERE), ("B", "Helping Eye", (4, 0)))
    arena.play(A1="close B1; fire B1")
    assert (arena.margins(), len(arena.lost("B1"))) == ([2], 2)


def test_two_dogfight_missiles_combine_to_destroy_a_marauder():
    arena = Arena(("A", "Vector", HERE), ("B", "Marauder", (3, 0)))
    arena.play(A1="close B1; fire B1 DM 2")
    (arrived,) = arena.events("arrived")
    assert (str(arrived.working)[:9], arrived.missed, len(arena.lost("B1"))) == ("Margin -1", 1, 4)
    assert arena["B1"].fate == "destroyed"


def test_dogfight_missiles_need_close_combat_and_are_spent_by_a_miss():
    arena = Arena(("A", "Vector", HERE), ("B", "Marauder", (3, 0)))
    arena.to_fire()
    with pytest.raises(Refusal, match="need Close Combat"):
        arena.order("A1", "fire B1 DM")
    arena.play()
    arena.play(A1="close B1; fire B1 DM 1")
    assert (arena.lost("B1"), len(arena["A1"].spent), arena.battle.board.salvos) == ([], 1, ())


def test_three_hits_burn_through_ablative_armour():
    arena = Arena(*[("A", "Cutter", HERE)] * 3, ("B", "SDB", HERE))
    arena.play(A1="fire B1", A2="fire B1", A3="fire B1")
    assert [(e.harm.armour, len(e.harm.lost)) for e in arena.events("fired")] == [(6, 0), (4, 1), (2, 2)]


def test_a_hit_no_stronger_than_the_fixed_armour_burns_nothing():
    arena = Arena(("A", "SDB", HERE), ("B", "SDB", HERE))
    assert "B1's armour holds." in arena.play(A1="fire B1 L2d")
    assert arena.lost("B1") == []


def test_figures_follow_the_boxes_that_are_left():
    arena = Arena(("A", "Magnitogorsk", HERE), ("B", refit("SDB", "A", "FS"), (9, 0)))
    arena.wound("A1", "AM", "EC", "S", "B", "SS")
    ship = arena["A1"]
    assert (ship.thrust, ship.sig(), ship.sensors, ship.initiative, ship.figures.dm) == (3, 2, -4, -1, -1)
    assert arena["B1"].figures.armour == 6


@pytest.mark.parametrize(("tech", "sig"), [(0, 1), (2, 1), (3, 2)])
def test_better_tech_sees_through_ecm(tech, sig):
    arena = Arena(("A", stock_classes()["SDB"].but(tech=tech), HERE), ("B", "Magnitogorsk", (1, 0)))
    arena.play(A1="fire B1 G5s")
    assert arena.events("fired")[0].working.sig == sig
    assert arithmetic.ecm_cap(0, 3) == 0


def test_the_higher_initiative_moves_last_and_fires_first():
    arena = Arena(("A", "SDB", HERE), ("B", "Magnitogorsk", HERE), ("B", "Pusher", HERE))
    arena.play(A1="E1; fire B1 G5s", B1="E1; fire A1 P7s", B2="E1")
    assert [event.ship for event in arena.events("moved") if event.path] == ["B2", "A1", "B1"]
    assert [event.ship for event in arena.events("fired")] == ["B1", "A1"]


def test_ties_go_to_the_smaller_ship_and_then_alternate():
    arena = Arena(("A", "Marauder", HERE), ("B", "Marauder", (9, 0)), ("B", "SDB", (9, 0)))
    for _ in range(2):
        arena.play(A1="E1", B1="E1", B2="thrust 4; E1")
    assert [event.ship for event in arena.events("moved")] == ["B2", "A1", "B1", "B2", "B1", "A1"]


def test_ships_in_one_sector_combine_for_a_single_hit_from_the_strongest():
    ships = ("A", "Cutter", HERE), ("A", "Marauder", HERE), ("A", "Marauder", HERE), ("B", "Magnitogorsk", HERE)
    arena = Arena(*ships)
    arena.play(A1="fire best", A2="fire best")
    assert arena.events("fired") == []
    arena.play(A1="fire best", A2="fire B1", A3="fire nearest")
    (fired,) = arena.events("fired")
    assert (fired.weapon, fired.working.combined, arena.margins(), len(arena.events("joined"))) == ("P5s", 2, [0], 2)


def test_a_ship_that_could_hit_alone_can_be_told_to_combine():
    arena = Arena(("A", "SDB", HERE), ("A", "Magnitogorsk", HERE), ("B", "Pusher", (7, 0)))
    arena.play(A1="fire B1 G5s combined", A2="fire B1 P7s")
    assert [(event.weapon, event.working.combined) for event in arena.events("fired")] == [("P7s", 1)]


def test_tracking_rises_after_a_lull_but_not_during_the_approach_or_a_missile_run():
    arena = Arena(("A", "SDB", (-9, 0)), ("B", "Pusher", (8, 0)))
    tracking = []
    for orders in ({}, {}, {"A1": "fire B1 M 1"}, {}, {}, {}, {}):
        arena.play(**orders)
        tracking.append(arena.battle.board.tracking)
    arena.play(A1="fire B1 G5s")
    assert (tracking, arena.events("fired")[0].working.tracking) == ([0, 2, 2, 2, 2, 2, 4], 4)


def pusher_hit(gap, **orders):
    arena = Arena(("A", "SDB", HERE), ("B", "Pusher", (gap, 0)))
    arena.play(**orders)
    return arena.events("fired")[0].harm


def test_owner_and_attacker_pick_in_turn():
    assert pusher_hit(7, A1="fire B1 G5s").lost == ("HG", "H", "C", "H", "C")
    assert pusher_hit(7, A1="fire B1 G5s; aim engines", B1="lose Q JD").lost == ("Q", "AG", "JD", "PD", "HG")


def test_outer_hull_shields_the_core_from_picks_but_not_from_called_shots():
    assert pusher_hit(7, A1="fire B1 G5s; aim JD").lost == ("HG", "H", "C", "H", "C")
    called = pusher_hit(3, A1="fire B1 G5s; aim JD ID AC")
    assert (called.lost, called.called) == (("JD", "ID", "HG", "H", "C"), 2)
    assert pusher_hit(3, A1="fire B1 G5s; aim hull").called == 0


def test_a_core_box_is_exposed_once_its_half_has_no_outer_hull():
    arena = Arena(("A", "SDB", HERE), ("B", "Pusher", (7, 0)))
    arena.wound("B1", "H")
    arena.edit("B1", lost=(13, 14, 15), picks=1)
    arena.play(A1="fire B1 G5s; aim JD")
    assert arena.events("fired")[0].harm.lost[0] == "JD"


def test_a_lost_bay_takes_its_craft_and_a_lost_launcher_its_missiles():
    arena = Arena(("A", "Magnitogorsk", HERE), ("B", "SDB", HERE, {"craft": ["Vector", "Vector"]}))
    arena.wound("B1", "AA", "AA")
    arena.play(A1="fire B1 P7s; aim HG", B1="lose M; launch none")
    assert {"M", "HG"} <= {*arena.lost("B1")}
    assert (arena["B2"].fate, arena["B1"].spent.count(0)) == ("destroyed", 5)


def test_missiles_fly_from_the_next_round_and_always_hit():
    arena = Arena(("A", "SDB", HERE), ("B", "Cutter", (12, 0)))
    assert "A1 launches 1 missile at B1" in arena.play(A1="fire B1 M 1")
    assert "4 sectors short of B1" in arena.play()
    assert "B1 is destroyed by A1" in arena.play()


def test_missiles_can_be_outrun():
    arena = Arena(("A", "SDB", (-15, 0)), ("B", "Cutter", (-10, 0)))
    arena.play(A1="fire B1 M 1")
    told = [arena.play(B1="E7") for _ in range(3)]
    assert ["Out of fuel" in each for each in told] == [False, False, True]
    assert (arena.lost("B1"), arena.battle.board.salvos) == ([], ())


@pytest.mark.parametrize(
    ("tech", "thrust", "rounds", "long"), [(0, 4, 2, 8), (1, 6, 3, 12), (2, 8, 3, 12), (3, 10, 3, 12)]
)
def test_missile_thrust_and_endurance_go_by_tech(tech, thrust, rounds, long):
    arena = Arena(("A", stock_classes()["Bastion"].but(tech=tech), HERE), ("B", "SDB", (18, 0)))
    arena.play(A1="fire B1 M, B1 LM")
    flights = [(salvo.count, salvo.thrust, salvo.endurance) for salvo in arena.battle.board.salvos]
    assert flights == [(7, thrust, rounds), (5, thrust - 2, long)]


@pytest.mark.parametrize(("order", "stopped"), [("hold fire", 4), ("fire best", 4), ("fire A1 L2d 1", 2)])
def test_lasers_that_hold_their_fire_stop_missiles(order, stopped):
    arena = Arena(("A", "SDB", HERE), ("B", "SDB", HERE))
    arena.play(A1="fire B1 M")
    arena.play(B1=order)
    assert arena.events("arrived")[0].stopped == stopped


def test_point_defence_covers_friends_in_its_sector():
    arena = Arena(("A", "SDB", HERE), ("B", "Magnitogorsk", (5, 0)), ("B", "Cutter", (5, 0)), ("B", "Cutter", (6, 0)))
    arena.play(A1="fire B2 M 2, B3 M 1")
    assert "point defence from B1 stops 2" in arena.play()
    assert (arena["B2"].fate, arena["B3"].fate) == (None, "destroyed")


def test_a_ship_under_attack_lends_only_the_point_defence_that_it_can_spare():
    arena = Arena(("A", "SDB", HERE), ("B", "Magnitogorsk", (5, 0)), ("B", "Marauder", (5, 0)))
    arena.play(A1="fire B1 M 1, B2 M 2")
    arena.play()
    assert [(event.victim, event.stopped) for event in arena.events("arrived")] == [("B2", 1), ("B1", 1)]


def test_a_nuclear_damper_stops_warheads_but_not_kinetic_missiles():
    for load, harmed in (("nuclear", False), ("kinetic", True)):
        arena = Arena(("A", "SDB", HERE), ("B", refit("Marauder", "EC", "ND"), (5, 0)))
        arena.play(A1=f"load {load}; fire B1 M 1")
        assert ("damper keeps them from exploding" in arena.play(), bool(arena.lost("B1"))) == (not harmed, harmed)


def test_a_kinetic_missile_misses_a_target_that_is_as_fast():
    arena = Arena(("A", "SDB", HERE, {"kinetic": True}), ("B", "Fury", (5, 0)))
    arena.play(A1="fire B1 M 1")
    assert "0 on target" in arena.play()


def test_a_ram_hurts_both_ships_by_their_sizes():
    arena = Arena(("A", "Fury", HERE), ("B", "Pusher", (5, 0)), ("A", "SDB", (-15, 0)))
    arena.play(A1="ram B1")
    assert [(e.victim, e.harm.strength) for e in arena.events("struck")] == [("B1", 6), ("A1", 14)]
    assert arena["A1"].fate == "destroyed"


def test_a_ram_must_hit_be_faster_and_get_through_point_defence():
    assert "and misses" in Arena(("A", "Fury", HERE), ("B", "SDB", HERE)).play(A1="ram B1")
    assert "no faster than B1" in Arena(("A", "Marauder", HERE), ("B", "SDB", HERE)).play(A1="ram B1")
    arena = Arena(("A", "Fury", HERE), ("B", "Helping Eye", HERE))
    assert "B1's point defence rakes A1. A1 loses 2 boxes: dogfight missiles and hull." in arena.play(A1="ram B1")
    assert arena.lost("B1") == []


def test_boarders_take_a_pusher_in_the_third_round_for_double_its_cost():
    arena = Arena(("A", "Boarding Craft", HERE), ("B", "Pusher", (4, 0)), ("B", "SDB", (-15, 0)))
    assert "attack 4 against 2: a prize in 3 rounds" in arena.expected("A1", "board B1")
    told = [arena.play(B1="jump"), arena.play(A1="evade", B1="jump"), arena.play()]
    assert "boarders are loose" in told[1]
    assert ["B1 is captured by A1" in each for each in told] == [False, False, True]
    assert (arena["B1"].commander, arena["B1"].defenders, arena.score()) == ("a", 3, "A 50, B 0")


def test_boarders_who_cannot_outnumber_the_defence_die():
    arena = Arena(("A", "Boarding Craft", HERE), ("B", "Pusher", HERE))
    assert "are wiped out" in arena.play(A1="board B1 1")
    assert (arena["B1"].boarders, len(arena["A1"].loaded("BP"))) == ((), 1)


def test_boarders_fight_on_without_their_ship_and_cannot_be_picked_as_damage():
    arena = Arena(("A", "Boarding Craft", HERE), ("B", "Pusher", HERE), ("B", "SDB", (9, 0)))
    arena.play(A1="board B1", B2="fire A1 M 1")
    arena.play(A1="thrust 0; lose BP", B2="W5; fire A1 G5s; aim BP")
    assert (arena["A1"].fate, "BP" in arena.lost("A1"), arena.battle.result) == ("destroyed", False, None)
    assert "B1 is captured" in arena.play()


def test_an_unmanned_ship_cannot_be_boarded():
    with pytest.raises(Refusal, match="unmanned"):
        Arena(("A", "Boarding Craft", HERE), ("B", "Fury", HERE)).order("A1", "board B1")


def test_fire_at_a_lost_target_goes_to_the_next_named_or_the_best_unless_only():
    for order, victims in (("B1 G5s then B3", ["B3"]), ("B1 G5s", ["B2"]), ("B1 G5s only", [])):
        ships = ("B", "Modular Trader", (1, 0)), ("B", "Pusher", (2, 0)), ("B", "Frontier Trader", (2, 0))
        arena = Arena(("A", "SDB", HERE), ("A", "Magnitogorsk", HERE), *ships)
        assert "A1's order changes: B1 is gone" in arena.play(A1=f"fire {order}", A2="fire B1 P7s")
        assert [event.victim for event in arena.events("fired")] == ["B1", *victims]


def test_best_spares_a_freighter_while_the_side_has_boarders():
    for escort, shots in (("Boarding Craft", 0), ("Marauder", 1)):
        arena = Arena(("A", "Magnitogorsk", HERE), ("A", escort, HERE), ("B", "Pusher", (2, 0)))
        arena.play(A1="fire best")
        assert len(arena.events("fired")) == shots


def test_attacks_by_and_on_craft_are_credited_to_their_carriers():
    carrying = {"craft": ["Vector"]}
    arena = Arena(("A", "SDB", HERE, carrying), ("B", "SDB", HERE, carrying))
    arena.play()
    arena.play(A2="close B2; fire B2 DM")
    assert [(e.attacker, e.target, e.ship) for e in arena.events("launched")] == [("A1", "B1", "A2")]
    assert SLAG.shipyard.damage(arena["A1"]) is None
