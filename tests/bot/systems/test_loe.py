from tests.club import text_of

PARTS = b"""
system = "loe"
name = "Hornet's nest"
hull = "Junk"
weapon = ["3 Rocket battery", "Bees", "Burning projectiles"]

[[hulls]]
name = "Junk"
tl = 2
mdp = 9
move = 3
slots = { weapon = 5 }

[[fits]]
name = "Rocket battery"
short = "rockets"
kind = "weapon"
tl = 2
slots = 1
attack = 5
shots = 2
range = 12
tags = "Air"
"""


def story(club):
    return "\n".join(map(text_of, club.posts()))


async def test_a_battle_across_the_ages_with_split_fire_and_alpha_shots(club):
    ann = club.ann
    await club.begin("loe/ages")
    assert "Move is 1" in await club.refused(ann, "move", ship="Halcyon", order="E2")
    await club.say(ann, "move", ship="Aether", order="east 4")
    await club.press(ann, "Ready")
    assert list(await club.suggestions(ann, "fire", "weapon", ship="Aether")) == ["alpha", "vector", "vector alpha"]
    await club.say(ann, "fire", ship="Aether", target="Typhoon", weapon="vector alpha", shots=1)
    assert "fire B2 with 1 vector alpha, B1" in await club.say(ann, "fire", ship="Aether", target="B1")
    await club.restart()
    await club.ready(ann)
    assert "A2 fires 1× vector with Alpha at B2" in await club.dice()
    assert "A2 fires 1× vector at B1" in await club.dice()
    sheet = await club.reply(ann, "status", ship="A2")
    assert "1 with Alpha left" in text_of(sheet)
    assert sheet.attachments
    assert "The battle is over" in await club.fight(ann)


async def test_a_gm_imports_a_hull_and_a_fit_and_they_go_to_war(club):
    ann, ben = club.ann, club.ben
    await club.say(ann, "campaign create", name="Eastern seas")
    overloaded = PARTS.replace(b"3 Rocket", b"5 Rocket")
    assert "weapon: it needs 2 more weapon slots" in await club.refused(
        ann, "fleet import", file=("junk.toml", overloaded)
    )
    assert "Only the GM" in await club.refused(ben, "fleet import", file=("junk.toml", PARTS))
    assert "Junk, tech level 2, hull 9, Move 3, 3× rockets" in await club.say(
        ann, "fleet import", file=("junk.toml", PARTS)
    )
    await club.say(ann, "fleet add", name="Wasp", design="Hornet's nest")
    await club.say(ben, "fleet add", name="Iron Duke", design="loe/Dreadnought")
    await club.say(ann, "battle start", system="loe")
    await club.say(ben, "battle join")
    await club.say(ann, "battle begin")
    await club.say(ben, "act", ship="B1", order="close A1; fire A1 with flak", standing=True)
    await club.say(ann, "act", ship="A1", order="keep 8 B1; fire rockets", standing=True)
    for _ in range(4):
        for who in (ann, ben):
            await club.ready(who, whole_round=True)
    for told in ("3× rockets at B1", "shot down", "B1 is set ablaze", "B1 is swarming with bees"):
        assert told in story(club)


async def test_slot_gains_are_researched_one_by_one(club):
    await club.say(club.ann, "campaign create", name="Oars")
    await club.say(club.ann, "campaign settings", research=True)
    await club.say(club.ann, "fleet add", name="Argo", design="Trireme")
    assert "Galley option TL2" in await club.refused(club.ann, "fleet add", name="Cheesebox", design="Monitor")
    await club.say(club.ann, "campaign research", gain="galley option tl2")
    assert "Cheesebox" in await club.say(club.ann, "fleet add", name="Cheesebox", design="Monitor")
    assert "Galley option TL3" in await club.refused(club.ann, "fleet add", name="Nova", design="Star galley")


async def test_a_sunk_ship_is_lost_and_a_damaged_one_takes_its_damage_home(club):
    ann, ben, gm = club.ann, club.ben, club.cy
    await club.say(gm, "campaign create", name="Narrow seas")
    await club.say(ann, "fleet add", name="Iron Duke", design="loe/Dreadnought", rank="Recruit")
    await club.say(ben, "fleet add", name="Petrel", design="loe/Destroyer")
    await club.say(ann, "battle start", system="loe")
    await club.say(ben, "battle join")
    await club.say(ann, "battle begin")
    await club.say(gm, "gm edit", ship="A1", figure="MDP", value="7", reason="A mine")
    await club.say(gm, "gm edit", ship="B1", figure="MDP", value="0", reason="Another")
    assert "Petrel** is lost" in text_of(club.latest())
    assert "Hull (MDP) 7 of 12" in await club.say(ann, "fleet show", ship="Iron Duke")
    told = await club.say(ann, "resolve-loe broadside", fits="heavy naval rifle", ship="Iron Duke", rolled="8 8")
    assert "(needs 6+ on d10 −2 for crew): on target with 8" in told
