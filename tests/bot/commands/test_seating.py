"""Who a lobby puts on which side, and what it lets them bring."""

import pytest


@pytest.fixture
async def party(club):
    """Ben is the gunner of Ann's ship."""
    await club.say(club.ann, "fleet add", name="Osprey", design="univer6/Lance")
    await club.say(club.ann, "crew station", ship="Osprey", station="gunner", user=club.ben)
    return club


@pytest.mark.parametrize(("first", "second"), [("ann", "ben"), ("ben", "ann")])
async def test_join_seats_a_ships_party_together_whoever_comes_first(party, first, second):
    await party.say(getattr(party, first), "battle start", system="univer6")
    assert f"side A. You are with {first.title()}" in await party.press(getattr(party, second), "Join")
    assert "side B" in await party.press(party.cy, "Join")
    await party.press(party.cy, "Leave")
    assert "You command A1 on side A" in await party.press(party.ben, "Begin")


async def test_a_gunner_may_still_choose_the_other_side(party):
    await party.say(party.ann, "battle start", system="univer6")
    assert "side B" in await party.say(party.ben, "battle join", side="B")


@pytest.mark.parametrize("battle", [{"scenario": "univer6/fleet"}, {"system": "loe"}])
async def test_a_ship_that_is_not_coming_seats_nobody(party, battle):
    await party.say(party.ann, "battle start", **battle)
    assert "side B" in await party.press(party.ben, "Join")


async def test_a_fleet_that_costs_exactly_the_limit_may_fight(club):
    await club.say(club.ann, "campaign create", name="War")
    for rank in ("Regular", "Veteran", "Recruit", "Green"):
        await club.say(club.ann, "fleet add", name=rank, design="slag/SDB", rank=rank)
    await club.say(club.ann, "battle start", system="slag", points=59)
    assert "bringing 60 points, and the limit is 59" in await club.refused(club.ann, "battle begin")
    await club.say(club.ann, "battle leave")
    await club.say(club.ann, "battle start", system="slag", points=60)
    assert "The battle has begun" in await club.say(club.ann, "battle begin")
