"""Ready and surrender ask before they cost a player anything."""

import pytest

from rules.battle import proof
from rules.systems import SYSTEMS
from tests.club import controls_of, text_of

every_system = pytest.mark.parametrize("system", SYSTEMS)


def labels(message):
    return [each.get("label") for each in controls_of(message)]


async def asked(club, who, command="ready", **options):
    """The question that a command gets, having changed nothing."""
    before = await club.stored()
    question = await club.reply(who, command, **options)
    assert question.ephemeral
    assert await club.stored() == before
    return question


async def until_a_shot_would_be_wasted(club):
    """Both close in and say Ready with no fire order, until Ann is asked about that."""
    for who in (club.ann, club.ben):
        await club.say(who, "act", ship="all", order="close nearest", standing=True)
    for _ in range(40):
        club.clock.now += 31
        answer = await club.reply(club.ann, "ready")
        if "can reach an enemy" in answer.content:
            return answer
        await club.ready(club.ben)
    raise AssertionError("Ann was never asked")


async def own_battle(club, system, ships, enemy, **options):
    sides = f"[[sides]]\nships = [{ships}]\n[[sides]]\nships = [{enemy}]"
    scenario = f'system = "{system}"\ntitle = "Trial"\n{sides}'
    await club.say(club.ann, "battle start", file=("trial.toml", scenario.encode()), **options)
    await club.say(club.ben, "battle join")
    await club.say(club.ann, "battle begin")


@every_system
@pytest.mark.parametrize("pace", ["swift", "table"])
async def test_ready_asks_before_it_wastes_a_shot_and_one_tap_takes_it(club, system, pace):
    await club.begin(f"{system}/duel", club.ben, pace=pace)
    question = await until_a_shot_would_be_wasted(club)
    assert labels(question) == ["Fire, then Ready", "Orders", "Ready anyway"]
    assert club.ann.mention not in (await club.say(club.cy, "status")).partition("Ready:")[2]
    log = await club.say(club.cy, "battle log", ship="A1")
    assert "`A1` **fire best**" in await club.press(club.ann, "Fire, then Ready", question)
    await club.ready(club.ben)
    await club.ready(club.ben)
    told = (await club.say(club.cy, "battle log", ship="A1")).removeprefix(log)
    assert any(words in told for words in ("A1 fires", "A1 launches", "A1 hits", "A1 misses")), told


async def test_ready_for_the_whole_round_asks_before_it_holds_a_fleets_fire(club):
    await club.begin("univer6/fleet", club.ben)
    await club.say(club.ann, "move", ship="all", order="close nearest")
    await club.say(club.ann, "fire", ship="A2", target="hold fire")
    question = await asked(club, club.ann, whole_round=True)
    assert "`A1 A3 A4 A5 A6` may have an enemy in reach" in question.content
    assert "ready for the whole round" in await club.press(club.ann, "Fire, then Ready", question)
    panel = await club.say(club.ann, "orders")
    assert (panel.count("fire best"), panel.count("hold fire")) == (5, 1)
    assert club.latest().content.endswith(f"Ready: {club.ann.mention}.")


@every_system
async def test_ready_for_the_whole_round_asks_once_the_enemy_may_be_in_reach(club, system):
    await club.begin(f"{system}/duel", club.ben)
    await until_a_shot_would_be_wasted(club)
    for who in (club.ann, club.ben):
        await club.ready(who)
    assert "may have an enemy in reach" in (await asked(club, club.ann, whole_round=True)).content


async def test_ready_anyway_holds_fire_and_does_not_carry_over_to_a_later_phase(club):
    await club.begin("univer6/duel", club.ben)
    question = await until_a_shot_would_be_wasted(club)
    again = await asked(club, club.ann)
    await club.press(club.ann, "Ready anyway", question)
    await club.ready(club.ben)
    assert "A1 fires" not in await club.say(club.cy, "battle log")
    assert "from earlier" in await club.press_refused(club.ann, "Ready anyway", again)


@every_system
async def test_ready_asks_nothing_of_a_player_whose_orders_are_in(club, system):
    await club.begin(f"{system}/fleet", club.ben)
    await club.press(club.ann, "Suggest orders", await club.reply(club.ann, "orders"))
    assert "You are ready for the whole round" in await club.say(club.ann, "ready", whole_round=True)


async def test_twenty_merlins_are_warned_of_the_edge_and_one_tap_keeps_them_on_the_table(club):
    await own_battle(club, "fullthrust", '{ design = "Merlin", count = 20 }', '{ design = "Merlin" }')
    receipt = await club.say(club.ann, "move", ship="all", order="S3 +3")
    (warning,) = (line for line in receipt.splitlines() if "would fly off the map" in line)
    ships = warning.split("`")[1]
    assert len(ships.split()) == 2
    assert warning in await club.say(club.ann, "orders")
    question = await asked(club, club.ann)
    assert all(code in question.content for code in ships.split())
    await club.press(club.ann, "Stay on the map, then Ready", question)
    await club.ready(club.ben)
    status = await club.say(club.cy, "status")
    assert "withdrawn" not in status
    assert "Round 1, move phase" not in status


async def a1_at_the_edge(club, system):
    """At table pace, with A1 to move, and an order that takes it off the map."""
    edge, order = {"univer6": ("15, 0", "F2"), "slag": ("-20, 0", "W2")}[system]
    await club.say(club.cy, "campaign create", name="War")
    await club.begin(f"{system}/duel", club.ben, pace="table")
    assert await club.say(club.cy, "gm edit", ship="A1", figure="position", value=edge, reason="Set up") == "Done."
    await club.say(club.ben, "move", ship="B1", order="evade")
    await club.ready(club.ben)
    if "to give A1" not in club.latest().content:
        await club.ready(club.ann)
    return order


@pytest.mark.parametrize("system", ["univer6", "slag"])
@pytest.mark.parametrize("standing", [False, True])
async def test_at_table_pace_a_move_off_the_map_waits_and_ready_asks(club, system, standing):
    order = await a1_at_the_edge(club, system)
    receipt = await club.say(club.ann, "act", ship="A1", order=order, standing=standing)
    assert "would fly off the map" in receipt
    assert "So A1 has not moved" in receipt
    assert "So A1 has not moved" in await club.say(club.ann, "orders")
    question = await asked(club, club.ann)
    assert "`A1` would fly off the map" in question.content
    await club.press(club.ann, "Ready anyway", question)
    assert "A1 leaves the battle" in await club.say(club.cy, "battle log")
    export = proof.read_export(await (await club.reply(club.cy, "battle export")).attachments[0].read())
    assert proof.verify(SYSTEMS[system], export)


@pytest.mark.parametrize("system", ["univer6", "slag"])
@pytest.mark.parametrize(("instead", "leaves"), [("flee", True), ("close B1", False)])
async def test_at_table_pace_another_order_runs_in_place_of_a_move_off_the_map(club, system, instead, leaves):
    await club.say(club.ann, "move", ship="A1", order=await a1_at_the_edge(club, system))
    assert "Carried out: the report" in await club.say(club.ann, "move", ship="A1", order=instead)
    assert ("A1 leaves the battle" in await club.say(club.cy, "battle log")) == leaves


async def test_a_boarding_order_is_an_order(club):
    await own_battle(club, "slag", '{ design = "Boarding Craft" }', '{ design = "Pusher" }')
    assert "Still without" not in await club.say(club.ann, "act", ship="A1", order="board B1")
    told = await club.say(club.ann, "ready", whole_round=True)
    assert told == "You are ready for the whole round. You can change your orders until they run."


async def test_at_table_pace_a_boarding_order_takes_the_ships_turn(club):
    await own_battle(club, "slag", '{ design = "Boarding Craft" }', '{ design = "Pusher" }', pace="table")
    await club.say(club.ann, "act", ship="A1", order="board B1")
    await club.say(club.ben, "act", ship="B1", order="hold")
    for who in (club.ann, club.ben):
        await club.ready(who)
    assert "A1 moves" in await club.say(club.cy, "battle log")


async def test_at_table_pace_the_panel_says_that_a_salvo_decision_is_wanted(club):
    await own_battle(club, "fullthrust", '{ design = "Skua" }', '{ design = "Merlin" }', pace="table")
    for who in (club.ann, club.ben):
        await club.say(who, "act", ship="all", order="close nearest; hold fire", standing=True)
    while "A1 its salvo order" not in club.latest().content:
        assert "Round 5" not in club.latest().content
        for who in (club.ann, club.ben):
            await club.ready(who)
    panel = await club.reply(club.ann, "orders")
    assert "A salvo decision is wanted from A1" in text_of(panel)
    await club.pick(club.ann, panel, "A1 salvo: choose", "hold salvos")
    assert "salvo order" not in club.latest().content


@every_system
async def test_ready_typed_twice_does_not_pass_the_next_phase(club, system):
    await club.begin(f"{system}/duel")
    assert "The report follows" in await club.say(club.ann, "ready")
    question = await asked(club, club.ann)
    assert "has just moved on" in question.content
    assert "The report follows" in await club.press(club.ann, "Ready anyway", question)


async def test_ready_is_taken_from_a_player_who_has_had_time_or_has_given_an_order(club):
    await club.begin()
    await club.say(club.ann, "ready")
    club.clock.now += 30
    assert "The report follows" in await club.say(club.ann, "ready")
    await club.say(club.ann, "act", ship="A1", order="hold fire")
    assert "The report follows" in await club.say(club.ann, "ready")


@pytest.mark.parametrize("command", ["orders", "status", "map"])
async def test_ready_is_taken_from_a_player_who_has_looked_at_this_phase(club, command):
    await club.begin("univer6/duel", club.ben)
    await club.say(club.ann, command)
    for who in (club.ann, club.ben):
        await club.ready(who, whole_round=True)
    await club.say(club.ben, command)
    assert "has just moved on" in (await asked(club, club.ann)).content
    assert "You are ready." in await club.say(club.ben, "ready")


async def test_ready_just_after_an_undo_does_not_pass_the_phase_that_came_back(club):
    await club.say(club.cy, "campaign create", name="War")
    await club.begin("univer6/duel", club.ben)
    for who in (club.ann, club.ben):
        await club.ready(who)
    await club.say(club.cy, "battle undo")
    assert "It is now round 1, move phase" in (await asked(club, club.ann)).content


async def test_ready_soon_after_a_deadline_does_not_pass_the_next_phase(club):
    await club.begin("univer6/duel", club.ben, deadline="1h")
    await club.ready(club.ben)
    await club.wait(1)
    await club.clock.pass_awake(club.database, hours=0.1)
    assert "has just moved on" in (await asked(club, club.ann)).content


@every_system
async def test_surrender_asks_first(club, system):
    await club.begin(f"{system}/duel", club.ben)
    question = await asked(club, club.ann, "battle surrender")
    assert question.content.count("**Surrender** gives up A1")
    assert (await club.click(club.ann, question, "Fight on")).components == []
    assert not club.is_over()
    await club.press(club.ann, "Surrender", await asked(club, club.ann, "battle surrender"))
    assert club.is_over()


async def test_a_surrender_button_from_an_earlier_round_or_battle_gives_up_nothing(club):
    await club.begin()
    question = await asked(club, club.ann, "battle surrender")
    await club.ready(club.ann, whole_round=True)
    assert "from earlier" in await club.press_refused(club.ann, "Surrender", question)
    await club.surrender(club.ann)
    await club.begin()
    assert "from earlier" in await club.press_refused(club.ann, "Surrender", question)
    assert not club.is_over()
