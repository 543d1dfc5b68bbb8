from tests.club import text_of


async def test_rules_gives_the_source_the_ruling_and_the_reason_for_slower_missiles(club):
    told = await club.say(club.ann, "rules", system="slag", topic="missiles can miss")
    assert told.index("to hit whatever the target does") < told.index("Evasion counts") < told.index("**Why**")


async def test_a_pirate_raids_report_says_how_the_freighters_score(club):
    await club.begin("slag/pirate-raid", club.ben)
    assert "Get Long Haul, Fair Trade and Dusty Road away by any edge: +2 each" in text_of(club.latest())
