from tests.club import text_of

SCENARIO = b"""
system = "slag"
title = "Trial"
options = { fog = true }
[[sides]]
ships = [{ design = "Pirate Fighter" }]
[[sides]]
ships = [{ design = "SDB" }]
"""


async def test_a_contacts_failed_order_is_on_its_own_panel_and_nowhere_that_the_enemy_looks(club):
    await club.say(club.ann, "battle start", file=("trial.toml", SCENARIO))
    await club.say(club.ben, "battle join")
    await club.say(club.ann, "battle begin")
    await club.say(club.ann, "act", ship="A1", order="fire B1 DM")
    for who in (club.ann, club.ben):
        await club.ready(who, whole_round=True)
    told = "`A1` had an order cut: it cannot launch its dogfight missiles: it is not in Close Combat with B1."
    assert told in await club.say(club.ann, "orders")
    public = [*map(text_of, club.posts()), await club.say(club.ben, "orders"), await club.say(club.ben, "status")]
    assert "Close Combat" not in str(public)
