import re

from tests.club import text_of


async def test_a_fleet_action_with_a_globe_a_spinal_mount_and_repairs(club):
    ann = club.ann
    await club.say(ann, "battle start", scenario="traveller/fleet")
    await club.accepted(ann.select(club.latest(), ["repairs"]))
    await club.press(ann, "Play the bot")

    assert "turn rate is 30°" in await club.refused(ann, "move", ship="Sovereign", order="left 45")
    receipt = await club.reply(ann, "move", ship="Sovereign", order="right 20 +3")
    assert "R20 +3" in text_of(receipt)
    assert [file.filename for file in receipt.attachments] == ["map.png"]
    assert "40% less damage" in await club.say(ann, "act", ship="Eclipse", order="close nearest, flicker 4")
    await club.press(ann, "Ready")
    assert "black globe cuts damage by 40%" in await club.dice()
    assert "pinpoint" in await club.dice()

    await club.restart()
    assert list(await club.suggestions(ann, "fire", "weapon", ship="A1")) == ["spinal", "meson", "particle", "beam"]
    assert "must swing" in await club.say(ann, "fire", ship="A1", target="Sentry", weapon="spinal")
    assert "fire B5 spinal, best" in await club.say(ann, "fire", ship="A1", target="best")
    await club.ready(ann)
    assert "A1 swings round to aim its spinal mount" in await club.dice()
    assert "“coast”" in await club.refused(ann, "move", ship="A1", order="R10")
    assert "Fighters 2" in await club.say(ann, "status", ship="Shrikes")

    assert "The battle is over" in await club.fight(ann)
    assert b'"kind":"repaired"' in await club.latest().attachments[0].read()


async def test_a_dreadnoughts_broadside_is_told_in_a_few_lines_and_its_dice_are_in_the_log(club):
    await club.say(club.ann, "fleet add", name="Colossus", design="traveller/Dreadnought")
    await club.say(club.ben, "fleet add", name="Bulwark", design="traveller/Battleship")
    await club.say(club.ann, "battle start", system="traveller")
    await club.say(club.ben, "battle join")
    await club.say(club.ann, "battle begin")
    await club.say(club.ann, "act", ship="A1", order="broadside B1; fire B1", standing=True)
    await club.say(club.ben, "act", ship="B1", order="stop; fire A1", standing=True)
    while not (report := next((post for post in club.posts() if "A1 fires" in text_of(post)), None)):
        assert not club.is_over()
        for who in (club.ann, club.ben):
            await club.ready(who, whole_round=True)
    told = [line for line in report.embeds[0].description.splitlines() if not line.startswith(("-#", "💥"))]
    assert told[0].startswith("A1 fires its left guns at B1")
    assert "112 shots" in told[0]
    assert len([line for line in told if line and "**Ready**" not in line]) <= 6
    log = await club.reply(club.ann, "battle log")
    assert "Sandcaster against beam lasers (difficult" in (await log.attachments[0].read()).decode()


async def test_a_rolled_crew_keeps_its_rank_and_brings_its_skill_to_a_procedure(club):
    await club.say(club.ann, "fleet add", name="Beowulf", design="traveller/Armed freighter", rank="Civil")
    shown = await club.say(club.ann, "crew show", ship="Beowulf")
    skill = re.search(r"Skill ([1-4]) in every task", shown)[1]
    told = await club.say(club.ann, "resolve-traveller task", task="detect", ship="Beowulf")
    assert f"Skill {skill} + modifier 0" in told


async def test_a_ship_that_a_meson_gun_destroys_is_lost_to_its_fleet(club):
    await club.say(club.ann, "campaign create", name="Fifth Frontier")
    await club.say(club.ann, "fleet add", name="Sovereign", design="traveller/Meson cruiser")
    await club.say(club.ben, "fleet add", name="Gnat", design="traveller/Patrol ship")
    await club.say(club.ann, "battle start", system="traveller")
    await club.say(club.ben, "battle join")
    await club.say(club.ann, "battle begin")
    await club.say(club.ann, "act", ship="A1", order="close B1; fire B1 spinal", standing=True)
    await club.say(club.ben, "act", ship="B1", order="stop; hold fire", standing=True)
    while not club.is_over():
        for who in (club.ann, club.ben):
            await club.ready(who, whole_round=True)
    assert any("Meson fire tears it apart" in text_of(post) for post in club.posts())
    assert "destroyed" in (await club.say(club.ben, "fleet show", ship="Gnat")).lower()
