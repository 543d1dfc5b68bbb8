"""A battle among rocks, through Discord."""

from rules.battle import proof
from rules.systems import SYSTEMS

BOUND_FOR_A_ROCK = """
system = "fullthrust"
title = "The belt"
terrain = [{ type = "rock", at = [30, 24], radius = 2 }, { type = "field", at = [50, 10], radius = 6 }]

[[sides]]
ships = [{ name = "Rash", design = "Goshawk", setup = { at = [18, 24], heading = "east", speed = 12 } }]

[[sides]]
ships = [{ name = "Wary", design = "Goshawk", setup = { at = [60, 40], heading = "west", speed = 0 } }]
"""


async def bound_for_a_rock(club):
    await club.say(club.ann, "battle start", file=("belt.toml", BOUND_FOR_A_ROCK.encode()))
    await club.say(club.ben, "battle join")
    await club.say(club.ann, "battle begin")
    receipt = await club.say(club.ann, "move", ship="A1", order="hold; hold fire")
    assert "it meets a rock, with 100% risk of destruction" in receipt
    await club.ready(club.ben)
    question = await club.reply(club.ann, "ready")
    assert "`A1` could hit a rock and be destroyed" in question.content
    return question


async def test_one_tap_steers_clear_and_the_map_says_where_the_terrain_is(club):
    await club.press(club.ann, "Steer clear, then Ready", await bound_for_a_rock(club))
    assert "rock" not in await club.say(club.cy, "battle log")
    (picture,) = (await club.reply(club.cy, "map")).attachments
    assert "Field: (50, 10) radius 6. Rock: (30, 24) radius 2." in picture.description


async def test_a_crash_is_reported_ends_the_duel_and_replays(club):
    await club.press(club.ann, "Ready anyway", await bound_for_a_rock(club))
    assert club.is_over()
    assert "A1 crashes into a rock" in await club.say(club.cy, "battle log")
    export = proof.read_export(await (await club.reply(club.cy, "battle export")).attachments[0].read())
    assert proof.verify(SYSTEMS["fullthrust"], export)
