import pytest

from rules.battle.board import Phase
from rules.battle.orders import review
from rules.refusal import Refusal
from rules.tabletop.aiming import aim, aim_each
from tests.rules.systems.loe.seafight import LOE, Seafight, armed

SHIP = armed("2 torpedo", "greek", "vector", "heavy-rifle", "light-rifle", option=["flak"])


@pytest.fixture
def fight():
    return Seafight([SHIP, "Destroyer"], ["Missile cruiser"] * 2).place(A1=(0, 0), A2=(0, 1), B1=(4, 0), B2=(0, -12))


def spelled(fight, line, code="A1"):
    return "; ".join(each.order.text for each in fight.order(code, line).accepted[code])


def fire(fight, target, weapon=None, shots=None):
    return spelled(fight, aim(fight.view("a"), "A1", target, weapon, shots))


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("e2 ne", "E2 NE1"),
        ("Move 2 East, north-west", "E2 NW1"),
        ("stay", "hold"),
        ("withdraw", "flee"),
        ("close", "close nearest"),
        ("move close ship b2", "close B2"),
        ("KEEP 7 from b1 and fire", "keep 7 B1; fire best"),
        ("fire best, evade", "evade; fire best"),
        ("hold, fire", "hold; fire best"),
        ("hold fire", "hold fire"),
        ("fire at b1 and b2", "fire B1, B2"),
        ("fire everything at B1", "fire B1"),
        ("fire b1 with everything", "fire B1"),
        ("fire torpedoes", "fire best with torpedo"),
        ("fire all torpedoes at B1", "fire B1 with torpedo"),
        ("fire b1 torpedo, flak", "fire B1 with torpedo, B1 with flak"),
        ("fire torpedo b1, flak b2", "fire B1 with torpedo, B2 with flak"),
        ("fire 1x torpedo and the flak at B1, rest at B2", "fire B1 with 1 torpedo, B1 with flak, B2"),
        ("fire B1 with torpedo, heavy rifle at B2", "fire B1 with torpedo, B2 with heavy-rifle"),
        ("fire B1 with light naval rifles", "fire B1 with light-rifle"),
        ("fire B1 with Greek fire", "fire B1 with greek"),
        ("fire greek fire projectors at nearest", "fire nearest with greek"),
        ("fire 4 shots of torpedo at B1", "fire B1 with 2 torpedo"),
        ("fire alpha", "fire best alpha"),
        ("fire alpha at B2", "fire B2 alpha"),
        ("fire B2 with vector alpha, B1", "fire B2 with vector alpha, B1"),
        ("fire best; hold flak", "fire best, hold flak"),
        ("hold 1 torpedo and flak; fire B1 then B2 only", "fire B1 then B2 only, hold 1 torpedo, hold flak"),
    ],
)
def test_orders_as_people_type_them(fight, typed, standard):
    assert spelled(fight, typed) == standard == spelled(fight, standard)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("E3 NE2", "That is 5 hexes, and A1's Move is 4. The nearest legal order is “E3 NE1”."),
        ("north 2", "is not a move. Use E, NE, NW, W, SW and SE"),
        ("E1; W1", "two move orders"),
        ("fire B1; fire B2", "two fire orders"),
        ("close A1", "cannot steer by itself"),
        ("fire A2", "A2 is on your own side"),
        ("fire B1 then B9", "There is no B9"),
        ("fire B1 3", "name the weapon as well as the shots"),
        ("fire B1 with rifle", "“rifle” could be heavy-rifle or light-rifle"),
        ("fire B1 with lasers", "“lasers” is neither a ship nor a weapon to aim. This ship has torpedo, greek,"),
        ("fire t", "“t” is neither a ship nor a weapon"),
        ("fire B1 with 0 torpedo", "Aim at least 1 torpedo"),
        ("fire B1 with 2 torpedo, B2 with torpedo", "That takes 3 torpedo, and A1 has 2"),
        ("fire B1 with flak alpha", "no Alpha shots for that"),
        pytest.param("fire" + " b1" * 150, "too many aims", id="150 aims"),
        ("hold flak", "as in “fire best, hold flak”"),
    ],
)
def test_refusals(fight, typed, told):
    with pytest.raises(Refusal) as refusal:
        fight.order("A1", typed)
    assert told in str(refusal.value)


@pytest.mark.parametrize(
    ("code", "typed", "told"),
    [
        ("A1", "fire B2 with torpedo", "B2 is 12 hexes away, and A1's torpedo range is 4. In range: B1."),
        ("A1", "fire greek", "No enemy is within A1's greek range of 1. Try “fire best”."),
        ("A2", "fire B2", "B2 is 13 hexes away, and A2's longest range is 10. In range: B1."),
    ],
)
def test_range_is_checked_once_ships_have_moved(fight, code, typed, told):
    fight.order(code, typed)
    fight.ready()
    with pytest.raises(Refusal) as refusal:
        fight.order(code, typed)
    assert str(refusal.value) == told
    assert fight.order(code, typed, standing=True).accepted


def test_fire_commands_add_up(fight):
    assert fire(fight, "ship b1", "Torpedo banks", 2) == "fire B1 with 1 torpedo"
    assert fire(fight, "B2", "torpedo", 2) == "fire B1 with 1 torpedo, B2 with 1 torpedo"
    assert fire(fight, "best") == "fire B1 with 1 torpedo, B2 with 1 torpedo, best"
    assert fire(fight, "B1", "torpedo") == "fire B2 with 1 torpedo, B1 with torpedo, best"
    assert fire(fight, "hold", "flak") == "fire B2 with 1 torpedo, B1 with torpedo, best, hold flak"
    assert fire(fight, "B2", "alpha") == "fire B2 with 1 torpedo, B1 with torpedo, B2 alpha, hold flak"
    assert fire(fight, "hold") == "hold fire"


def test_a_target_whose_name_could_be_a_weapon_is_a_ship(fight):
    fight.edit("B2", name="Greek")
    assert fire(fight, "greek") == "fire B2"
    fight.edit("A2", name="Best")
    assert fire(fight, "best") == "fire best"


def test_an_early_aim_that_is_now_out_of_range_does_not_block_a_new_one(fight):
    fight.order("A1", "fire B2 with torpedo, B2 with vector")
    fight.ready()
    assert fire(fight, "B1") == "fire B2 with vector, B1"


def test_shots_need_a_weapon_and_whole_fits(fight):
    with pytest.raises(Refusal, match="name the weapon as well as the shots"):
        fire(fight, "B1", None, 2)
    with pytest.raises(Refusal, match=r"Each torpedo fires its 2 shots at one target\. Try 2 shots\."):
        fire(fight, "B1", "torpedo", 3)
    assert fire(Seafight("Torpedo boat", "Destroyer"), "B1", None, 4) == "fire B1 with 2 torpedo"


def test_a_weapon_ordered_for_all_is_refused_only_by_the_ships_that_lack_it(fight):
    view = fight.view("a")
    receipt = review(view, aim_each(view, ["A1", "A2"], "best", "vector", None), standing=False)
    assert (list(receipt.accepted), list(receipt.refused)) == (["A1"], ["A2"])


def test_receipts_say_what_to_expect(fight):
    assert fight.view("a").expect("A1", "E2", False) == "ends at (2, 0), 2 hexes from B1"
    assert fight.view("a").expect("A1", "keep 7 B1", False) == "ends 7 hexes from B1, as things stand"
    assert fight.view("a").expect("A1", "SE1", False).endswith("or stops short if A2 is still there")
    fight.ready()
    assert fight.view("a").expect("A2", "fire B1 with torpedo", False) == (
        "4 shots at B1 (40% to hit, about 0.5 damage); 5 shots kept to shoot down missiles; "
        "1 advanced-rifle and 1 gatling still free for another /fire"
    )
    assert "add “alpha”" in fight.view("a").expect("A1", "fire B1", False)


def test_targets_and_early_orders_give_the_odds(fight):
    _, near, far = LOE.choices.targets(fight.view("a"), "A2")[:3]
    assert near.note == "Ship B1, range 4, 40% to hit, about 0.7 damage"
    assert far.note == "Ship B2, range 13, no shot (too far: it reaches 10)"
    assert fight.view("a").expect("A2", "fire B1", False).endswith("at B1 (40% to hit, about 0.7 damage)")
    assert fight.view("a").expect("A2", "fire B2 only", False).endswith("as things stand, no weapon reaches")
    fight.ready()
    assert LOE.choices.targets(fight.view("a"), "A2")[1].note == "Ship B1, range 4, 40% to hit, about 0.7 damage"
    assert LOE.choices.targets(fight.view("b"), "B1")[2].note.endswith("damage before interception")


def test_offers_put_the_most_useful_first_and_only_what_can_reach(fight):
    assert [each.text for each in fight.view("a").choices("A2", Phase.MOVE)[:3]] == [
        "close nearest",
        "keep 10 nearest",
        "keep 4 nearest",
    ]
    fight.ready()
    view = fight.view("a")
    assert [each.text for each in view.choices("A2", Phase.FIRE)] == [
        "fire best",
        "fire best, hold advanced-rifle",
        "fire B1",
        "hold fire",
    ]
    assert view.choices("A1", Phase.FIRE)[0].text == "fire best alpha"
    assert [each.text for each in LOE.choices.weapons(view, "A2")] == ["torpedo", "advanced-rifle"]


@pytest.mark.parametrize("short", ["shot", "coast", "coast-gun", "dice", "x3", "on", "north-east"])
def test_a_weapon_may_be_named_with_a_word_that_orders_use_elsewhere(short):
    line = f"fire B1 with 2 {short}, B2"
    assert str(LOE.language.read_with(line, ((short, "Long guns"), ("flak", "Flak")))[0]) == line
