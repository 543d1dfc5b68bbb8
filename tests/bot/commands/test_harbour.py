"""A ship that is out of action can still be looked at."""

import json

import pytest

from tests.club import text_of


async def test_a_traveller_ship_that_comes_home_out_of_action_shows_its_sheet(club):
    ann, ben, gm = club.ann, club.ben, club.cy
    await club.say(gm, "campaign create", name="War")
    await club.say(ann, "fleet add", name="Beowulf", design="traveller/Frigate")
    await club.say(ben, "fleet add", name="Grendel", design="traveller/Frigate")
    await club.say(ann, "battle start", system="traveller")
    await club.say(ben, "battle join")
    await club.say(ann, "battle begin")
    await club.say(gm, "gm edit", ship="A1", figure="power damage", value="450", reason="A mine")
    assert club.is_over()

    harbour = await club.reply(ann, "fleet show", ship="Beowulf")
    assert "Out of action: its power plant is wrecked." in text_of(harbour)
    assert harbour.attachments
    await club.say(ann, "battle start", system="traveller")
    assert "Beowulf is out of action" in await club.refused(ann, "battle begin")


WRECKS = {
    "traveller/Frigate": lambda design: {"cripples": 1},
    "traveller/Fighter squadron": lambda design: {"fighters_lost": design["fighters"]},
    "univer6/Lance": lambda design: {"grid": design["grid"].lower(), "reinforcing": 0},
    "loe/Destroyer": lambda design: {"mdp": 0, "shield_lost": False},
    "slag/Fury": lambda design: {"lost": [2]},
    "fullthrust/Goshawk": lambda design: {"hull": 0},
}


@pytest.mark.parametrize("design", WRECKS)
async def test_every_systems_wreck_is_shown(club, design):
    await club.say(club.ann, "campaign create", name="War")
    await club.say(club.ann, "fleet add", name="Hulk", design=design)
    archive = json.loads(await (await club.reply(club.ann, "campaign export")).attachments[0].read())
    (ship,) = archive["ships"]
    ship["damage"] = WRECKS[design](ship["design"])
    elsewhere = club.guild.create_text_channel("breakers")
    await club.say(club.ann, "campaign import", elsewhere, file=("campaign.json", json.dumps(archive).encode()))

    harbour = await club.reply(club.ann, "fleet show", elsewhere, ship="Hulk")
    assert {field.name: field.value for field in harbour.embeds[0].fields}["State"].endswith("out of action")
