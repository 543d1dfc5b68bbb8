import re

from tests.club import text_of

PIRATES = ("Magnitogorsk", "Jackal", "Hyena", "Razor", "Stiletto", "Grapple", "Crowbar")
CONTACTS = [f"B{number}" for number in range(1, 8)]


async def test_the_lobby_owns_up_to_the_reconstruction_and_offers_the_optional_rules(club):
    await club.say(club.ann, "battle start", scenario="slag/duel")
    lobby = club.latest()
    assert text_of(lobby).count("our own reconstruction") == 1
    assert "Fog and Crew quality" in text_of(lobby)
    await club.ann.select(lobby, ["km_per_second"])
    await club.press(club.ann, "Play the bot")
    await club.say(club.ann, "move", ship="Warden", order="W3")
    await club.say(club.ann, "ready")
    assert "at 50 km/s" in text_of(club.latest())


async def test_the_pirates_bluff_holds_until_they_fire(club):
    ann, ben = club.ann, club.ben
    await club.begin("slag/pirate-raid", ben)
    opening = len(club.posts()) - 1
    codes = {
        label.split(" — ")[1]: code
        for code, label in (await club.suggestions(ben, "status", "ship")).items()
        if " — " in label
    }
    flagship = codes["Magnitogorsk"]
    await club.say(ben, "move", ship="all", order="W1")
    for who in (ann, ben):
        await club.say(who, "ready")

    async def anns_look_at(code):
        sheet = await club.reply(ann, "status", ship=code)
        receipt = await club.say(ann, "act", ship="Warden", order=f"fire {code} M 1")
        refusal = await club.refused(ann, "move", ship=code, order="hold")
        return re.sub(rf"{code}|\(-?\d+, -?\d+\)", "", f"{text_of(sheet)} {receipt} {refusal}"), len(sheet.attachments)

    assert len({await anns_look_at(code) for code in CONTACTS}) == 1
    assert (await club.say(ann, "status")).count("unidentified, Sig 1, Thrust 5") == len(CONTACTS)
    shown = [text_of(post) + str([file.description for file in post.attachments]) for post in club.posts()[opening:]]
    for who in (ann, club.cy):
        shown += [await club.say(who, command) for command in ("status", "map", "battle log")]
        shown += [str(await club.suggestions(who, "status", "ship"))]
    for command, option in (("fire", "target"), ("act", "order")):
        shown.append(str(await club.suggestions(ann, command, option, ship="Warden")))
    assert not [name for name in (*PIRATES, "Marauder", "Cutter", "Boarding") if name in str(shown)]
    real, invented = [await club.refused(ann, "status", ship=name) for name in ("Magnitogorsk", "Mxxxxxxxxxxx")]
    assert real.replace("Magnitogorsk", "Mxxxxxxxxxxx") == invented

    await club.say(ann, "act", ship="Warden", order="hold fire")
    await club.say(ben, "fire", ship="Magnitogorsk", target="A1", weapon="P7s")
    for who in (ann, ben):
        await club.say(who, "ready")
    assert f"{flagship} is identified: Magnitogorsk" in text_of(club.latest())
    sheet = await club.reply(ann, "status", ship="Magnitogorsk")
    assert (sheet.attachments[0].filename, "Scout 5" in text_of(sheet)) == ("sheet.png", True)
    assert "Jackal" not in await club.say(ann, "status")

    await club.restart()
    for name in ("Grapple", "Crowbar"):
        await club.say(ben, "act", ship=name, order="board best", standing=True)
    assert "The score is" in await club.fight(ann, ben)
