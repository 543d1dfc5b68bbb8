"""What a ruling does to undo, to a pause, to readiness and to the clock."""

import re

import pytest

from rules.battle import proof
from rules.library.stock import scenario_named
from rules.systems import SYSTEMS
from tests.club import text_of

every_system = pytest.mark.parametrize("system", SYSTEMS)


async def referee(club, system="univer6", **options):
    """Cy referees Ann against Ben."""
    await club.say(club.cy, "battle start", scenario=f"{system}/duel", referee=True, **options)
    for who in (club.ann, club.ben):
        await club.press(who, "Join")
    await club.press(club.cy, "Begin")


async def place(club, system="univer6", side="B", at="3, 2"):
    design = scenario_named(f"{system}/duel").entries[0].design["name"]
    assert await club.say(club.cy, "gm place", design=design, side=side, at=at) == "Done."
    return re.search(r"brings in (\w+)", text_of(club.latest()))[1]


async def assert_verifies(club, system):
    await club.say(club.cy, "gm end", result="draw")
    export = proof.read_export(await (await club.reply(club.cy, "battle export")).attachments[0].read())
    assert proof.verify(SYSTEMS[system], export)


@every_system
async def test_undo_counts_only_play_and_names_the_ship_that_it_removes(club, system):
    await referee(club, system)
    early = await place(club, system, "A", "2, 3")
    for who in (club.ann, club.ben):
        await club.ready(who, whole_round=True)
    played = club.latest().embeds[0].title.split()[-1].lower()
    late = await place(club, system)
    await club.say(club.cy, "battle undo")
    told = text_of(club.latest())
    assert f"back to round 1, {played} phase" in told
    assert f"Taken back: Cy brings in {late}" in told
    assert f"That removes {late} from the battle" in told
    assert {early, late} & (await club.suggestions(club.cy, "status", "ship")).keys() == {early}
    await assert_verifies(club, system)


async def test_undo_of_no_phases_takes_back_one_ruling_at_a_time(club):
    await referee(club)
    await club.say(club.cy, "gm edit", ship="A1", figure="eye", value="55", reason="Drill")
    await place(club)
    assert "use /battle undo phases:0" in await club.refused(club.cy, "battle undo")
    await club.say(club.cy, "battle undo", phases=0)
    assert "That removes B2" in text_of(club.latest())
    assert "Eye 55" in await club.say(club.ann, "status", ship="A1")
    await club.say(club.cy, "battle undo", phases=0)
    assert "Eye 70" in await club.say(club.ann, "status", ship="A1")
    assert "has changed nothing" in await club.refused(club.cy, "battle undo", phases=0)
    await assert_verifies(club, "univer6")


@every_system
async def test_a_forced_phase_is_undone_like_any_other(club, system):
    await referee(club, system)
    await club.say(club.cy, "gm force")
    await club.say(club.cy, "battle undo")
    assert "back to round 1, move phase" in text_of(club.latest())


async def test_no_ruling_moves_a_paused_battle_on(club):
    await referee(club)
    await club.ready(club.ann)
    await club.say(club.cy, "battle pause")
    assert "The battle is paused" in await club.refused(club.cy, "gm force")
    every_cell = ", ".join(f"Y{y} X{x}" for y in range(1, 11) for x in range(1, 11))
    wreck = {"ship": "B1", "figure": "lost cells", "value": every_cell, "reason": "A mine"}
    assert "The battle is paused" in await club.refused(club.cy, "gm edit", **wreck)
    assert await club.say(club.cy, "gm edit", ship="A1", figure="eye", value="55", reason="Drill") == "Done."
    await club.say(club.cy, "gm end", result="draw")
    assert club.is_over()


@every_system
async def test_a_ship_placed_for_a_side_that_is_ready_waits_for_its_order(club, system):
    await referee(club, system)
    await club.ready(club.ben, whole_round=True)
    await club.wait(1)
    await place(club, system)
    await club.ready(club.ann)
    assert f"Round 1, move phase.** Waiting for {club.ben.mention}." in club.latest().content
    assert f"Due <t:{club.clock.now + 48 * 3600}:R>" in club.latest().content


async def test_the_autopilot_orders_a_ship_that_is_placed_for_it(club):
    await club.say(club.cy, "campaign create", name="War")
    await club.begin()
    await place(club)
    await club.ready(club.ann)
    assert "B2 moves" in await club.dice()


@every_system
async def test_with_no_enemy_left_the_clock_stops_and_the_referee_is_told_once(club, system):
    await referee(club, system, deadline="1h")
    await club.surrender(club.ben)
    assert re.fullmatch(f"Side A has no enemy left.*/gm end.* {club.cy.mention}", club.latest().content)
    posts = len(club.posts())
    await club.wait(2)
    assert len(club.posts()) == posts
    await club.ready(club.ann, whole_round=True)
    assert sum("no enemy left" in post.content for post in club.posts()) == 1
    await place(club, system)
    assert f"Due <t:{club.clock.now + 3600}:R>" in club.latest().content


async def test_an_autopilot_with_no_enemy_left_stops_at_once(club, refereed):
    await club.surrender(club.ann)
    assert "Round 3" not in "".join(map(text_of, club.posts()))
    assert club.cy.mention in club.latest().content
    assert not (await club.stored())["jobs"]


@every_system
async def test_a_refereed_battle_announces_no_limit_or_victory_of_its_own(club, system):
    await referee(club, system)
    for told in (text_of(club.latest()), await club.say(club.ann, "status")):
        assert "The referee calls the result." in told
        assert not re.search("30 (turns|rounds)|wins", told)


async def test_an_order_whose_standard_spelling_is_longer_than_the_limit_still_verifies(club):
    await referee(club, "traveller")
    await club.say(club.ann, "act", ship="A1", order="fire" + " b1" * 130)
    assert "B1, B1, B1" in await club.say(club.ann, "orders")
    await assert_verifies(club, "traveller")


async def test_a_battle_that_is_called_off_does_not_claim_to_have_had_no_losses(club):
    await referee(club)
    await club.surrender(club.ann)
    await club.say(club.cy, "gm end", result="called off")
    assert "Called off, so no loss counts" in text_of(club.latest())
    assert "No losses" not in text_of(club.latest())
