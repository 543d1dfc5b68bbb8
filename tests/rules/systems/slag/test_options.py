"""Each optional rule, in play."""

from random import Random

import pytest

from rules.battle import pilots
from rules.battle.battle_setup import Pace, autopilot
from rules.battle.orders import review
from rules.battle.record import read_battle
from rules.battle.view import view_of
from rules.library.stock import scenario_named, set_piece_ids
from rules.refusal import Refusal
from rules.systems.slag import arithmetic, formulas
from rules.systems.slag.design import figures
from rules.systems.slag.design_file import stock_classes
from rules.systems.slag.options import GIANT, Options
from tests.rules.systems.slag.arena import SLAG, Arena, design, refit
from tests.skirmish import everything_shown

HERE, FAR = (0, 0), (15, 0)
FOE = ("B", "SDB", FAR)
RULES = [name for name, field in Options.model_fields.items() if field.title]
CRUISER = design(6, "H×3 A×3 C×11", "H×3 AM×2 PD B C×11")


def test_the_menu_explains_each_rule_and_crew_quality_is_on():
    assert all(len(Options.model_fields[rule].description) <= 100 for rule in RULES)
    assert [rule for rule in RULES if getattr(Options(), rule)] == ["fog", "crew_quality"]


@pytest.mark.parametrize("order", ["skim", "hover", "silent", "sprint E1", "fire incoming", "fire B1 M fast", "E6"])
def test_a_rule_that_is_off_is_refused(order):
    with pytest.raises(Refusal):
        Arena(("A", "SDB", HERE), FOE).order("A1", order)


def test_skimming_refills_a_tank_and_climbing_out_costs_two_thrust():
    arena = Arena(("A", "Sledge", (5, -4), {"fuelled": False}), FOE, gas_giant=True)
    assert "A1 skims the gas giant. A1 scoops 1 load of fuel." in arena.play(A1="skim")
    assert (arena["A1"].at, arena["A1"].spent, arena["A1"].sig()) == ((5, -7), (), 2)
    with pytest.raises(Refusal, match="can move 2"):
        arena.order("A1", "E3")
    assert "climbs out" in arena.play(A1="E2")
    assert "A1 jumps" in arena.play(A1="jump")


def test_drift_counts_towards_the_speed_that_a_streamlined_ship_needs():
    with pytest.raises(Refusal, match="Skimming needs"):
        Arena(("A", "Frontier Trader", GIANT), FOE, gas_giant=True).order("A1", "skim")
    assert "skims" in Arena(("A", "Frontier Trader", GIANT, {"drift": [2, 0]}), FOE, gas_giant=True).play(A1="skim")


def test_hovering_lasts_and_a_crew_needs_shielding():
    arena = Arena(("A", "SDB", GIANT), ("A", "Fury", GIANT), ("A", "Vector", GIANT), FOE, gas_giant=True)
    arena.play(A1="hover", A2="hover")
    arena.play()
    assert (arena["A1"].depth, arena["A2"].depth, arena["A1"].sensors) == ("hover", "hover", 2)
    with pytest.raises(Refusal, match="Hovering needs"):
        arena.order("A3", "hover")


@pytest.mark.parametrize(("towed", "thrust"), [("Pusher", 4), ("Bastion", 3), ("Megafreighter", 2)])
def test_the_helping_eye_tows_at_its_printed_thrust(towed, thrust):
    arena = Arena(("A", "Helping Eye", HERE), ("A", towed, (2, 0)), FOE)
    assert "A1 clamps on to A2" in arena.play(A1="clamp A2")
    arena.play(A1=f"W{thrust}")
    assert (arena["A1"].thrust, arena["A2"].at) == (thrust, (2 - thrust, 0))
    arena.play(A1="release")
    assert (arena["A1"].thrust, arena["A2"].towed_by) == (4, None)


def test_clamps_hold_two_sizes_each_and_nothing_of_size_0():
    arena = Arena(("A", "Helping Eye", HERE), ("A", "SDB", HERE), ("A", "Pusher", HERE), ("A", "Fury", HERE), FOE)
    arena.play(A1="clamp A2")
    for target, why in (("A3", "takes 2 clamps, and it has 1 free"), ("A4", "too small")):
        with pytest.raises(Refusal, match=why):
            arena.order("A1", f"clamp {target}")
    arena.wound("A1", "CL", "CL")
    assert "A1 lets go of A2" in arena.play()


def test_an_enemy_can_be_clamped_only_at_thrust_0_and_is_a_prize_if_towed_away():
    arena = Arena(("A", "Helping Eye", HERE), ("B", "Pusher", HERE), ("A", "SDB", HERE), FOE)
    assert "enemy under Thrust" in arena.play(A1="clamp B1")
    arena.wound("B1", "AG", "PD")
    arena.play(A1="clamp B1; jump")
    assert "B1 is captured by A1" in arena.play(A1="jump")


@pytest.mark.parametrize(("mode", "stopped", "strikes"), [("", 1, [4] * 5), ("pointblank", 6, [6, 4])])
def test_graser_missiles_in_both_modes(mode, stopped, strikes):
    target = CRUISER.but(fore=("L3d", *["H"] * 16))
    arena = Arena(("A", "Sledge", HERE), ("B", target, (5, 0)))
    arena.play(A1=f"fire B1 MG {7 if mode else 6} {mode}")
    arena.play()
    assert arena.events("arrived")[0].stopped == stopped
    assert [event.harm.strength for event in arena.events("struck")] == strikes
    assert arena.events("struck")[-1].harm.dm == 0


def test_a_nuclear_damper_stops_graser_missiles():
    arena = Arena(("A", "Sledge", HERE), ("B", refit("Marauder", "EC", "ND"), (5, 0)))
    arena.play(A1="fire B1 MG 1")
    assert "damper keeps them from exploding" in arena.play()


@pytest.mark.parametrize(("count", "fate"), [(5, None), (6, "destroyed")])
def test_six_missiles_are_needed_to_hit_a_marauder_when_missiles_can_miss(count, fate):
    arena = Arena(("A", "Bastion", HERE), ("B", "Marauder", (5, 0)), FOE, missiles_miss=True)
    arena.play(A1=f"fire B1 M {count}")
    arena.play()
    assert (str(arena.events("arrived")[0].working)[:9], arena["B1"].fate) == ("Margin -5", fate)


def test_missiles_that_miss_take_two_hits_to_kill_and_try_again():
    arena = Arena(("A", "SDB", HERE), ("B", "Magnitogorsk", (5, 0)), missiles_miss=True)
    arena.play(A1="fire B1 M 3")
    for _ in range(2):
        arena.play()
    assert [(e.count, e.missed, e.swept) for e in arena.events("arrived")] == [(3, 3, 1), (2, 2, 1)]


def test_missiles_that_are_no_faster_than_their_target_get_no_close_combat():
    arena = Arena(("A", "SDB", HERE), ("B", "Fury", (5, 0)), missiles_miss=True)
    arena.play(A1="fire B1 M 1")
    arena.play()
    assert arena.events("arrived")[0].working.close == 0


def test_an_empty_launcher_is_shown_spent_and_is_the_first_box_given_up():
    arena = Arena(("A", "SDB", HERE), ("B", "Magnitogorsk", HERE), ("B", "Pusher", (19, 0)))
    arena.play(A1="fire B2 M")
    arena.play(B1="fire A1 P7s")
    assert arena.events("fired")[0].harm.lost == ("M",)
    arena.edit("A1", lost=(1,))
    first, second = SLAG.display.sheet(arena.view().sight, "A1").blocks[1].decks[0].tiles[:2]
    assert (first.symbol, first.state, second.state) == ("M", "spent", "lost")


def test_fast_missiles_give_up_their_evasion_and_can_be_shot_from_another_sector():
    for mode, downed in (("", []), ("fast", [5])):
        arena = Arena(("A", "Bastion", (-9, 0)), ("B", "SDB", (9, 0)), shoot_missiles=True, evasion_for_speed=True)
        arena.play(A1=f"fire B1 M {mode}")
        arena.play(B1="fire incoming")
        assert [event.count for event in arena.events("swatted")] == downed
        assert [(salvo.at, salvo.count) for salvo in arena.battle.board.salvos] == [
            ((7, 0), 2) if mode else ((-1, 0), 7)
        ]


@pytest.mark.parametrize(("kinetic", "strength", "points", "boxes"), [(False, 3, 0, 0), (True, 11, 8, 5)])
def test_a_high_tech_kinetic_missile_against_a_cruiser(kinetic, strength, points, boxes):
    launcher = stock_classes()["SDB"].but(tech=3)
    arena = Arena(("A", launcher, HERE, {"kinetic": True}), ("B", CRUISER, (5, 0)), kinetic_ramming=kinetic)
    arena.play(A1="fire B1 M 1")
    arena.play()
    harm = arena.events("struck")[0].harm
    assert (arena["B1"].figures.dm, harm.strength, arithmetic.points(strength, harm.armour)) == (-3, strength, points)
    assert len(harm.lost) == boxes


def test_dogfight_kems_and_drifting_rammers_hit_with_their_speed():
    arena = Arena(("A", "Vector", HERE, {"kinetic": True}), ("B", CRUISER, HERE), kinetic_ramming=True)
    arena.play(A1="fire B1 DM 1")
    assert arena.events("struck")[0].harm.strength == 3 + 8 - 2
    arena = Arena(("A", "Marauder", (-9, 0), {"drift": [9, 0]}), ("B", CRUISER, HERE), kinetic_ramming=True)
    arena.play(A1="ram B1")
    assert [event.harm.strength for event in arena.events("struck")] == [5 + 7, 15 + 7]


def test_a_sprint_costs_evasion_and_drifts_from_the_next_round_until_braked():
    arena = Arena(("A", "SDB", (-9, 0)), FOE, sprinting=True)
    arena.play(A1="sprint E3; NE2")
    assert (arena["A1"].at, arena["A1"].evasion) == ((-7, -2), 2)
    assert "A1 drifts 3 sectors east: now at (-4, -2)" in arena.play()
    assert arena["A1"].evasion == 5
    arena.play(A1="brake")
    assert (arena["A1"].at, arena["A1"].evasion, arena["A1"].drift) == ((-1, -2), 2, (0, 0))


def test_thrust_of_a_half_changes_the_drift_by_one_in_two_rounds():
    arena = Arena(("A", "Megafreighter", HERE), FOE, sprinting=True)
    for _ in range(2):
        arena.play(A1="sprint SW1")
    at = arena["A1"].at
    arena.play()
    assert (arena["A1"].drift, arena["A1"].at) == ((-1, 1), (at[0] - 1, at[1] + 1))


def test_evasion_buys_speed_in_a_straight_line_only():
    arena = Arena(("A", "SDB", (-9, 0)), FOE, evasion_for_speed=True)
    for too_far in ("E11", "E5 NE1"):
        with pytest.raises(Refusal, match="10 in a straight line"):
            arena.order("A1", too_far)
    arena.play(A1="E8")
    assert (arena["A1"].at, arena["A1"].evasion) == ((-1, 0), 2)


def test_a_crews_spread_changes_its_ratings_only_while_crew_quality_is_on():
    crew = {"battles": 22, "bonus": "Sensors +1, Evasion +1, ECM +1, Initiative +1"}
    for on, ratings in ((True, (5, 6, 2, 11, 5, 22.4)), (False, (4, 5, 3, 9, 5, 16))):
        ship = Arena(("A", "SDB", HERE, crew), FOE, crew_quality=on)["A1"]
        assert (ship.sensors, ship.evasion, ship.sig(), ship.initiative, ship.move, ship.price) == ratings
    capped = Arena(("A", "Magnitogorsk", HERE, crew), FOE)["A1"]
    illegal = Arena(("A", "SDB", HERE, {"battles": 10, "bonus": "Sensors +2"}), FOE)["A1"]
    assert (capped.sig(), str(illegal.crew)) == (1, "Sensors +1, Evasion +1")


@pytest.mark.parametrize(("target", "strengths"), [("Pusher", (5, 3)), ("Modular Trader", (4, 0))])
def test_boarding_skill_helps_the_defenders_or_else_hinders_the_boarders(target, strengths):
    crew = {"battles": 10, "bonus": "Boarding +1, Damage Control +1"}
    arena = Arena(("A", "Boarding Craft", HERE, crew), ("B", target, HERE, crew))
    arena.play(A1="board B1")
    assert [(event.attack, event.defence) for event in arena.events("fought")] == [strengths]


@pytest.mark.parametrize(
    ("name", "battles", "bonus", "left"),
    [("SDB", 22, "Sensors +1, Damage Control +2", 1), ("SDB", 1, "Sensors -1, Damage Control -1", 3)],
)
def test_damage_control_skill_counts_against_the_size_limit(name, battles, bonus, left):
    arena = Arena(("A", name, HERE, {"battles": battles, "bonus": bonus}), FOE)
    arena.wound("A1", "S", "S", "S", "SD")
    arena.play()
    assert len(arena.lost("A1")) == left


@pytest.mark.parametrize(("rammer", "points"), [("Pirate Fighter", 2), ("Cutter", 8), ("Fury", 1)])
def test_a_manned_suicide_ram_counts_double(rammer, points):
    arena = Arena(("A", rammer, HERE), ("B", "Megafreighter", HERE), ("A", "SDB", FAR))
    arena.play(A1="ram B1")
    assert arena.score().endswith(f"B {points}")


def test_traveller_ships_are_five_easier_to_hit_unless_silent():
    arena = Arena(("A", "SDB", HERE), ("B", "SDB", (7, 0)), traveller=True)
    arena.play(A1="fire B1 G5s")
    assert "running silent" in arena.play(A1="fire B1 G5s", B1="silent; fire A1")
    assert [(e.working.sig, e.working.evasion) for e in arena.events("fired")] == [(8, 5), (3, 0)]


def test_traveller_thrust_beyond_the_crews_limit_costs_sensors_ecm_and_repairs():
    boxes = {"size": 2, "fore": "H×4 S EC DC", "aft": "H×4 AM×3 B", "tech": "low", "traveller": True}
    arena = Arena(
        ("A", design(**boxes), HERE), ("B", design(**boxes, ai=True), FAR), ("B", "Cutter", FAR), traveller=True
    )
    assert [arena[code].thrust for code in ("A1", "B1", "B2")] == [5, 7, 8]
    arena.play(A1="thrust 7")
    assert (arena["A1"].thrust, arena["A1"].sensors, arena["A1"].sig()) == (7, 1, 7)
    arena.wound("A1", "B")
    assert "repairs" not in arena.play(A1="thrust 6")
    assert "A1 repairs 1 box (bridge)" in arena.play()
    assert figures(design(**boxes)).thrust == 6
    assert formulas.hull_needed(8, 5, traveller_thrust=6) == 10


def test_mixed_tech_boxes_cost_more_and_work_when_the_rule_is_on():
    racer = design(1, "EC+ H+ M+ *P5s B", "AM+×3 *AP H+")
    assert racer.cost == pytest.approx(4 + 7 * 0.2)
    for on, expected in ((True, (8, 10, 3, 5)), (False, (7, 8, 2, 6))):
        arena = Arena(("A", racer, HERE), ("B", refit("SDB", "A", "FS"), FAR), mixed_tech=on)
        arena.play(A1="fire B1 M 1")
        ship, (salvo,) = arena["A1"], arena.battle.board.salvos
        assert (ship.thrust, salvo.thrust, ship.figures.ecm_tech, arena["B1"].figures.armour) == expected


def test_harpoons_crawl_to_a_base_every_second_round():
    arena = Arena(("A", "Sledge", HERE), ("B", "Bastion", (2, 0)), FOE, kinetic_ramming=True)
    arena.wound("B1", "L4d", "AA", "AA", "DC")
    assert "launches 1 harpoon at B1" in arena.play(A1="fire B1 MD")
    with pytest.raises(Refusal, match="no MD ready"):
        arena.order("A1", "fire B1 MD")
    assert "1 sector short" in arena.play()
    arena.to_fire()
    with pytest.raises(Refusal, match="Harpoons only catch"):
        arena.order("A1", "fire B2 MD")
    arena.play(A1="fire B1 MD")
    assert (arena.events("struck")[0].harm.strength, len(arena.events("launched"))) == (4, 2)


def test_a_harpoon_takes_two_hits_to_stop():
    arena = Arena(*[("A", "Sledge", HERE)] * 3, ("B", "Bastion", (1, 0)))
    arena.play(A1="fire B1 MD", A2="fire B1 MD", A3="fire B1 MD")
    assert "3 harpoons: 3 on target; point defence from B1 stops 2" in arena.play()


def test_a_mass_driver_throws_cargo_and_craft():
    assert [arithmetic.throw_speed(2, size) for size in (-1, 0, 1)] == [2, 1, 0.5]
    thrower = ("A", refit("Sledge", "Z", "HG"), HERE, {"craft": ["Fury"]})
    arena = Arena(thrower, ("A", "SDB", (1, 0), {"damage": {"spent": [0]}}), FOE)
    arena.play(A1="throw cargo A2; launch none")
    assert "A2 catches a load of cargo and restocks its missiles" in arena.play(A1="launch none")
    arena.play(A1="throw A3 W")
    arena.play()
    arena.play()
    assert (arena["A2"].spent, arena["A3"].drift, arena["A3"].at) == ((), (-0.5, 0), (-1, 0))


def test_speeds_in_kilometres_a_second():
    table = {0.01: 0.2, 0.05: 0.8, 0.1: 1.7, 0.5: 8.3, 3: 50, 6: 100, 9: 150, 18: 300, 180: 3000}
    assert {sectors: round(arithmetic.km_per_second(sectors), 1) for sectors in table} == table
    arena = Arena(("A", "SDB", HERE), FOE, km_per_second=True)
    assert "A1 moves 4 sectors east at 67 km/s: now at (4, 0)." in arena.play(A1="E4")
    assert "Its Thrust is 5 (83 km/s)." in SLAG.display.sheet(arena.view().sight, "A1").situation


@pytest.mark.parametrize("mix", ["off", "on", *range(6)])
def test_battles_conform_under_any_mix_of_rules(mix):
    random = Random(mix)
    options = {rule: {"off": False, "on": True}.get(mix, random.random() < 0.5) for rule in RULES}
    scenario = scenario_named(random.choice([id for id in set_piece_ids() if id.startswith("slag/")]))
    players = [autopilot("A", "random"), autopilot("B", random.choice(pilots.PILOTS))]
    battle_setup = scenario.battle_setup(players, random.choice(list(Pace))).but(options=scenario.options | options)
    battles = [each.battle for each in pilots.play_out(SLAG, battle_setup, str(mix), random) if each.stops]
    assert battles[-1].result
    for battle in battles[: -1 : len(battles) // 3 + 1]:
        assert read_battle(SLAG, battle.model_dump_json()) == battle
        view = view_of(SLAG, battle, battle.waiting[0])
        shown = everything_shown(view)
        assert not review(view, shown["plan"], standing=False).refused
        for code, (offered, _) in list(zip(view.own_ships(), shown["offers"], strict=True))[::3]:
            assert all(review(view, {code: choice.text}, standing=False).accepted for choice in offered)
