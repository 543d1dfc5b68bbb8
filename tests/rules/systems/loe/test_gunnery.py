import pytest

from rules.battle.board import Fate, Phase
from rules.names import counted
from rules.refusal import Refusal
from rules.systems.loe.odds import Quarry
from rules.systems.loe.part_files import stock_fits
from tests.rules.systems.loe.seafight import LOE, Seafight, armed, build, engaged

HULK = build()


@pytest.mark.parametrize("fit", [fit for fit in stock_fits() if fit.attack], ids=lambda fit: fit.short)
def test_every_weapon_fires_its_shots_out_to_its_range(fit):
    fight = Seafight(armed(fit.name), HULK).place(A1=(-13, 0), B1=(fit.range - 12, 0))
    assert fight.shoot(A1=f"fire best with {fit.name}") == []
    fight.place(B1=(fit.range - 13, 0))
    misses, evasion = [fit.attack - 1] * (fit.shots - 1), [1] * fit.has.slow
    assert fight.shoot(*misses, fit.attack, *evasion, 8, A1=f"fire {fit.name} at B1") == [
        f"A1 fires 1× {fit.short} at B1 (range {fit.range}). {counted(fit.shots, 'shot')}: 1 hit.",
        "B1 takes 1 damage: hull 10 → 9.",
    ]


def test_a_report_tells_every_die_and_modifier():
    target = build(tl=4, armour=["Scattering Field", "2 Rolled Steel"])
    fight = engaged(armed("2 vector", "2 torpedo"), target, battles=10)
    vectors, torpedoes = [4, 7, 4, 6, 7], [6, 7, 6, 6, 5, 7, 9, 2, 2, 2, 5]
    assert fight.shoot(*vectors, *torpedoes, 9, 3, A1="fire B1") == [
        (
            "A1 fires 2× vector and 2× torpedo at B1 (range 1). 6 shots, 5 on target, 1 evaded, 1 stopped by the "
            "shield, 1 stopped by armour: 2 hits."
        ),
        "B1 takes 2 damage, and damage control stops 1: hull 10 → 9.",
    ]
    assert [line.dice for line in fight.lines] == [
        (
            "2× Vector cannon array (needs 5+ on d10 +1 for crew): on target with 4, 4\n"
            "Shield (needs 6+ on d10 −1 for Break): stopped with 7; failed with 6\n"
            "Armour (needs 7+ on d10 −1 for Pierce): failed with 7\n"
            "2× Torpedo banks (needs 7+ on d10 +1 for crew): on target with 6, 6, 9; missed with 5\n"
            "Evasion (needs 7+ on d10): evaded with 7; failed with 6, 2\n"
            "Shield (needs 6+ on d10): failed with 5, 2\n"
            "Armour (needs 7+ on d10): stopped with 7; failed with 2"
        ),
        "Damage control (needs 9+ on d10): stopped with 9; failed with 3",
    ]


def test_fire_is_simultaneous_so_both_can_sink():
    fight = engaged("Siege galley", "Siege galley")
    told = fight.shoot(8, 8, 1, 1, A1="fire B1", B1="fire A1")
    assert {"A1 is destroyed by B1.", "B1 is destroyed by A1."} < set(told)
    assert LOE.victory.result(fight.battle.board).winner is None


def test_a_ship_with_no_orders_holds_fire():
    assert engaged("Destroyer", "Destroyer").shoot() == []


def test_the_kill_goes_to_the_point_that_takes_the_last_mdp():
    fight = engaged([armed("light-rifle")] * 3, "Siege galley").place(A2=(0, 1), A3=(0, 2))
    assert fight.shoot(7, 7, 7, 9, 1, 1, A1="fire B1", A2="fire B1", A3="fire B1")[-1] == "B1 is destroyed by A2."


def test_interceptors_go_best_first_and_each_serves_once_a_round():
    fight = engaged([armed("2 missile")] * 2, armed("gatling", "thel"), 3).place(A2=(0, 1))
    told = fight.shoot(*[7, 4, 7], *[7, 6, 6], *[7], *[1], 1, 1, A1="fire B1", A2="fire B1")
    assert told[0] == "A1 fires 2× missile at B1 (range 3). 2 shots, 2 on target, 1 shot down: 1 hit."
    assert fight.lines[0].dice == (
        "2× Antishipping missiles (needs 7+ on d10): on target with 7, 7\n"
        "Interception (needs 5+ on d10): failed with 4\n"
        "Interception (needs 7+ on d10): shot down with 7; failed with 6, 6"
    )
    assert fight.lines[1].dice == "2× Antishipping missiles (needs 7+ on d10): on target with 7; missed with 1"
    assert "1 shot down" in fight.shoot(7, 5, 1, A1="fire B1")[0]


def test_an_aa_weapon_that_fires_cannot_intercept_but_one_that_is_held_or_out_of_range_can():
    fight = engaged(armed("missile"), armed("2 sam", "flak"), 6)
    assert fight.shoot(7, 1, 1, 1, 1, 1, A1="fire B1", B1="fire A1")[0].endswith("1 hit.")
    assert fight.lines[0].dice == (
        "1× Antishipping missiles (needs 7+ on d10): on target with 7\nInterception (needs 7+ on d10): failed with 1, 1"
    )
    fight.shoot(7, 6, 1, A1="fire B1", B1="fire A1, hold 1 sam")
    assert fight.lines[0].dice == (
        "1× Antishipping missiles (needs 7+ on d10): on target with 7\nInterception (needs 6+ on d10): shot down with 6"
    )


def test_only_air_attacks_are_intercepted():
    assert engaged(armed("light-rifle"), armed("thel")).shoot(7, 1, A1="fire B1")[0].endswith("1 hit.")


def test_a_scattering_field_hampers_its_owners_interceptions_but_a_ten_still_succeeds():
    fight = engaged(armed("flak", "thel", armour=["Scattering Field"]), armed("missile"), battles=1)
    assert "1 shot down" in fight.shoot(7, 7, 9, 10, B1="fire A1")[0]
    assert fight.lines[0].dice == (
        "1× Antishipping missiles (needs 7+ on d10): on target with 7\n"
        "Interception (needs 5+ on d10 −3): failed with 7\n"
        "Interception (needs 7+ on d10 −3): shot down with 10; failed with 9"
    )


def test_point_defence_cannot_attack_ships():
    with pytest.raises(Refusal, match="no weapon left that can attack"):
        engaged(armed("thel"), "Destroyer").order("A1", "fire B1")


def test_a_single_shot_weapon_fires_once_a_battle():
    fight = engaged(armed("Multi-stage cannon", "light-rifle"), HULK)
    assert fight.shoot(1, A1="fire B1, hold multi-stage") == [
        "A1 fires 1× light-rifle at B1 (range 1). 1 shot: no hits."
    ]
    fight.order("A1", "fire B1 with multi-stage, B1", standing=True)
    assert "1× multi-stage and 1× light-rifle" in fight.shoot(*[1] * 7)[0]
    assert fight.shoot(1) == [
        "A1 has no multi-stage left to fire.",
        "A1 fires 1× light-rifle at B1 (range 1). 1 shot: no hits.",
    ]
    with pytest.raises(Refusal, match="multi-stage is Single Shot, and has fired"):
        fight.order("A1", "fire multi-stage")


def test_each_alpha_fit_has_its_extra_shot_once_and_only_when_ordered():
    fight = engaged(armed("2 vector"), HULK)
    assert "2× vector at" in fight.shoot(1, 1, A1="fire B1")[0]
    assert "1× vector with Alpha" in fight.shoot(1, 1, A1="fire B1 with 1 vector alpha")[0]
    fight.order("A1", "fire B1 alpha", standing=True)
    assert "2× vector with Alpha" in fight.shoot(1, 1, 1)[0]
    assert "2× vector at" in fight.shoot(1, 1)[0]
    with pytest.raises(Refusal, match=r"no Alpha shots.*Try “fire B1”"):
        fight.order("A1", "fire B1 alpha")


def test_burning_pitch_tells_at_once_lasts_and_does_not_stack():
    fight = engaged(armed("light-rifle", "2 Burning projectiles"), HULK)
    assert len(fight.shoot(6, A1="fire B1")) == 1
    assert fight.shoot(7, 9, A1="fire B1")[1:] == [
        "B1 is set ablaze: −1 to damage control for the rest of the battle.",
        "B1 takes 1 damage: hull 10 → 9.",
    ]
    assert fight.shoot(7, 10, A1="fire B1")[1:] == ["B1 takes 1 damage, and damage control stops it."]
    assert fight.lines[1].dice == "Damage control (needs 9+ on d10 −1): stopped with 10"


def test_a_saved_hit_starts_no_fire():
    fight = engaged(armed("light-rifle", "pitch", "bees"), "Destroyer")
    assert fight.shoot(7, 8, A1="fire B1") == [
        "A1 fires 1× light-rifle at B1 (range 1). 1 shot, 1 on target, 1 stopped by armour: no hits."
    ]


def test_bees_lower_the_crew_bonus_from_the_next_round_even_when_it_is_below_zero():
    fight = engaged(armed("light-rifle", "thel"), armed("torpedo", "missile", "bees"), battles=1)
    told = fight.shoot(8, *[7, 7, 1], 1, 9, 9, A1="fire B1", B1="fire A1")
    assert "A1 is swarming with bees: −1 to its crew bonus for the rest of the battle." in told
    assert fight.lines[0].dice == "1× Light naval rifle turrets (needs 7+ on d10 −1 for crew): on target with 8"
    fight.shoot(8, *[7, 8, 1], *[7, 6], 9, 9, A1="fire B1", B1="fire A1")
    assert [line.dice for line in fight.lines] == [
        "1× Light naval rifle turrets (needs 7+ on d10 −2 for crew): missed with 8",
        (
            "1× Torpedo banks (needs 7+ on d10): on target with 7; missed with 1\n"
            "Evasion (needs 7+ on d10 −2 for crew): failed with 8\n"
            "1× Antishipping missiles (needs 7+ on d10): on target with 7\n"
            "Interception (needs 5+ on d10 −2): failed with 6"
        ),
        "Damage control (needs 9+ on d10): stopped with 9, 9",
    ]


def test_kevlar_helps_damage_control():
    fight = engaged(armed("2 light-rifle"), build(armour=["Kevlar protection"]))
    assert fight.shoot(7, 7, 8, 7, A1="fire B1")[1] == "B1 takes 2 damage, and damage control stops 1: hull 11 → 10."


def test_reactive_armour_is_lost_for_good():
    fight = engaged(armed("light-rifle", "medium-rifle"), build(armour=["Reactive Armour"]))
    assert "B1 rolls a 1 for its shield, which fails for good." in fight.shoot(7, 1, 7, 1, 9, A1="fire B1")
    damage = LOE.shipyard.damage(fight["B1"])
    assert LOE.shipyard.condition(fight["B1"].design, damage).text == "hull 9/10, shield lost"
    again = engaged(fight["B1"].design, armed("light-rifle"), damage=damage)
    assert again.shoot(7, 1, B1="fire A1")[1] == "A1 takes 1 damage: hull 9 → 8."


def test_fires_bees_and_spent_shots_do_not_outlast_the_battle():
    ship = engaged("Sunlance", HULK)["A1"]
    assert LOE.shipyard.damage(ship.but(burning=True, stung=True, spent={"superlaser": 1})) is None
    assert not LOE.shipyard.condition(ship.design, LOE.shipyard.damage(ship.but(mdp=0))).can_fight


@pytest.mark.parametrize(("battles", "bonus"), [(0, -2), (1, -1), (4, 0), (10, 1), (22, 2)])
def test_crew_bonus_by_rank(battles, bonus):
    ship = engaged("Destroyer", HULK, battles=battles)["A1"]
    assert (ship.attack_bonus, ship.protection.helm, ship.interceptors({})[0].modifier) == (bonus, bonus, bonus)


def test_characters_bring_their_own_bonuses_to_their_stations():
    ship = engaged("Destroyer", HULK, battles=10, figures={Phase.MOVE: 0, Phase.FIRE: 2})["A1"]
    assert (ship.attack_bonus, ship.protection.helm) == (2, 0)


def three_enemies():
    return engaged(armed("gatling", "light-rifle"), [HULK] * 3, 6).place(B2=(0, 3), B3=(0, 8))


def test_a_weapon_that_cannot_reach_its_target_takes_the_best_that_it_can():
    assert three_enemies().shoot(1, 1, 1, 1, A1="fire B1") == [
        "A1's order changes: B1 is out of range, so it turns gatling on B2.",
        "A1 fires 1× gatling at B2 (range 3). 3 shots: no hits.",
        "A1 fires 1× light-rifle at B1 (range 6). 1 shot: no hits.",
    ]
    assert three_enemies().shoot(1, A1="fire B1 only") == ["A1 fires 1× light-rifle at B1 (range 6). 1 shot: no hits."]


@pytest.mark.parametrize(
    ("order", "faces", "told"),
    [
        ("fire B1 with light-rifle then B3", [1], "A1's order changes: B1 is gone, so it turns light-rifle on B3."),
        ("fire B1 with light-rifle", [1], "A1's order changes: B1 is gone, so it turns light-rifle on B2."),
        ("fire B1 only", [], "A1's order changes: B1 is gone, so it holds gatling and light-rifle."),
    ],
)
def test_fire_at_a_lost_target(order, faces, told):
    fight = three_enemies()
    fight.order("A1", order)
    fight.edit("B1", fate=Fate.WITHDRAWN)
    assert fight.shoot(*faces)[0] == told


def test_targets_without_weapons_share_the_fits():
    fight = engaged(armed("3 light-rifle"), [HULK] * 2).place(B2=(0, 2))
    assert [text[:29] for text in fight.shoot(1, 1, 1, A1="fire B2, B1")] == [
        "A1 fires 2× light-rifle at B2",
        "A1 fires 1× light-rifle at B1",
    ]


def test_best_prefers_fragile_firepower_and_does_not_waste_a_side_on_one_boat():
    fight = engaged([armed("4 light-rifle")] * 3, ["Dreadnought", "Torpedo boat"]).place(
        A2=(0, 1), A3=(0, 2), B2=(5, 0)
    )
    told = fight.shoot(*[1] * 12, A1="fire best", A2="fire best", A3="fire best")
    assert told[0].startswith("A1 fires 4× light-rifle at B2")
    assert told[-1].startswith("A3 fires 4× light-rifle at B1")


def test_a_salvo_expects_what_each_shot_had_a_chance_of_when_it_was_rolled():
    fight = engaged(armed("2 missile"), "Destroyer", 11)
    fight.shoot(*[7, 5], *[7, 1, 1, 1, 1, 1], 1, A1="fire B1")
    unopposed, held_guns = 0.4 * 0.7, 0.5 * 0.6**3
    assert fight.told[0].expected == pytest.approx(unopposed * held_guns * (0.4 + 1), abs=1e-3)
    assert fight.told[0].scored == 1


def test_a_whole_fleet_can_aim_at_the_largest_hull():
    quarry = Quarry(engaged("Destroyer", HULK)["B1"].but(mdp=100))
    quarry.expect(2500)
    assert quarry.worth == 0


def test_a_menu_has_room_for_every_choice_whatever_the_weapons_are_called():
    gun = {"kind": "weapon", "tl": 1, "slots": 1, "attack": 8, "range": 5, "tags": "AA1"}
    fits = [LOE.shipyard.read_part("fits", gun | {"name": letter * 40}) for letter in "xyz"]
    fight = engaged(armed("torpedo", *(fit["name"] for fit in fits), parts={"fits": fits}), "Missile cruiser")
    assert fight.view("a").choices("A1", Phase.FIRE)[1].text == f"fire best, hold {'x' * 40}"
