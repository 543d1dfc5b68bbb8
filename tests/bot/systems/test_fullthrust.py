from tests.club import text_of


async def test_first_contact_is_played_to_its_end(club):
    ann, ben = club.ann, club.ben
    await club.begin("fullthrust/first-contact", ben)

    plotted = await club.reply(ann, "move", ship="resolute", order="6p1+2: 8")
    assert "**P1 +2** · ends at (28.5, 22), course 2, velocity 8" in text_of(plotted)
    assert [file.filename for file in plotted.attachments] == ["preview.png"]
    assert "“P2 +2”" in await club.refused(ann, "move", ship="A4", order="P3 +2")
    assert "2 salvos at" in await club.say(ann, "fire", ship="Longbow", target="Elder", weapon="salvos")

    split = await club.say(ben, "act", ship="Elder", order="power screens 1 adaf 2 drones 1 attacks rest")
    assert "44 energy: screens 4 (level 1), ADAF 4 (2 dice), drones 20 (1 group), attacks 16" in split
    await club.restart()
    for who in (ann, ben):
        await club.say(who, "ready")
    assert "B2 spawns drones: B2a." in text_of(club.latest())
    assert "2 salvos from A2: locked on to B2." in text_of(club.latest())
    assert "attacks 16" in await club.say(ben, "status", ship="B2")
    assert "attacks 16" not in await club.say(ann, "status", ship="B2")

    assert "gravitons ×2" in await club.say(ben, "fire", ship="B2", target="A3", weapon="gravitons", shots=2)
    assert " wins" in await club.fight(ann, ben)
    assert any("B2 defends against a salvo from A2" in text_of(post) for post in club.posts())
