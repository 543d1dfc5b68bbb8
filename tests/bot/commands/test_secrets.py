"""Nothing that a side or an onlooker is shown, pictures included, changes when the enemy's secrets do.

Each test plays one battle twice on the same dice, in two channels. Only what Ben keeps secret differs.
"""

import re
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot.services import lobbies
from bot.store import lessons
from rules.systems import SYSTEMS
from tests.club import controls_of, text_of

PIRATES = """
system = "slag"
title = "Pirates"
sides = [
    {{ ships = [{{ name = "Warden", design = "SDB", setup = {{ at = [-9, 0] }} }}] }},
    {{ ships = [{}, {}] }},
]
"""
CUTTER = '{ name = "Knife", design = "Cutter", rank = "Veteran", setup = { at = [9, 0], ecm = false, thrust = 5 } }'
MARAUDER = '{ name = "Fork", design = "Marauder", setup = { at = [9, 0], ecm = false } }'


@pytest.fixture
def twins(club, monkeypatch):
    monkeypatch.setattr(lobbies, "secrets", SimpleNamespace(token_hex=lambda _: "5" * 64))
    monkeypatch.setattr(lessons, "note", AsyncMock())  # Or only the first of the two would have a newcomer's lessons.
    return [club.guild.create_text_channel(name) for name in ("one", "other")]


async def whole(message):
    """All but the ids, which hold the battle's number."""
    controls = [{**each, "custom_id": None, "id": None} for each in controls_of(message)]
    files = [(file.filename, file.description, await file.read()) for file in message.attachments]
    return re.sub(r"channels/[0-9/]+", "", text_of(message)), controls, files


async def shown_to(club, who, where):
    answers = [await club.reply(who, command, where) for command in ("status", "map", "battle log")]
    for ship in ("A1", "B1", "B2"):
        answers += [await club.reply(who, "status", where, ship=ship), await club.reply(who, "map", where, focus=ship)]
    post = club.latest(where)
    # The first post is the lobby, whose list of ships is no secret.
    answers += [await club.click(who, post, "Ships"), *club.posts(where)[1:]]
    if any(each["label"] == "Dice" for each in controls_of(post)):
        answers.append(await club.click(who, post, "Dice"))
    if who is not club.cy:
        answers.append(await club.reply(who, "orders", where))
    return [await whole(answer) for answer in answers]


async def assert_only_ben_can_tell(club, twins):
    for who in (club.ann, club.cy):
        one, other = [await shown_to(club, who, where) for where in twins]
        assert sum(name.endswith(".png") for *_, files in one for name, *_ in files) >= 5
        assert one == other
    one, other = [await whole(await club.reply(club.ben, "orders", where)) for where in twins]
    assert one != other


@pytest.mark.parametrize("scenario", [*(f"{system}/fleet" for system in SYSTEMS), "fullthrust/first-contact"])
async def test_orders_stay_secret(club, twins, scenario):
    power = ["; power screens 2", "; power screens 1 adaf 3"] if "contact" in scenario else ["", ""]
    for where, order, split in zip(twins, ["close A1; fire A1", "evade; hold fire"], power, strict=True):
        await club.begin(scenario, club.ben, where=where)
        await club.say(club.ben, "act", where, ship="all", order=order + split)
        await club.say(club.ann, "act", where, ship="all", order="close B1; fire B2")
    await assert_only_ben_can_tell(club, twins)


@pytest.mark.parametrize(("system", "pace"), [("slag", "swift"), ("fullthrust", "swift"), ("univer6", "table")])
async def test_deployment_and_squadrons_stay_secret(club, twins, system, pace):
    for where, order in zip(twins, ["squadron Wolf; deploy column", "deploy screen"], strict=True):
        await club.begin(f"{system}/encounter", club.ben, where=where, pace=pace)
        await club.say(club.ben, "act", where, ship="all", order=order)
        await club.ready(club.ben, where)
    await assert_only_ben_can_tell(club, twins)


async def test_locked_plots_stay_secret_while_fighters_move_at_table_pace(club, twins):
    for where, plot in zip(twins, ["P1", "S1 +1"], strict=True):
        await club.begin("fullthrust/carriers", club.ben, where=where, pace="table")
        await club.say(club.ann, "act", where, ship="High Haven", order="launch 1")
        await club.say(club.ben, "move", where, ship="all", order=plot)
        for who in (club.ann, club.ben):
            await club.ready(who, where)
        assert re.match(r"\*\*Round 1, move phase.* to give A2a its", club.latest(where).content)
    await assert_only_ben_can_tell(club, twins)


async def test_a_savaskus_power_stays_secret_once_it_is_spent(club, twins):
    for where, split in zip(twins, ["screens 2", "screens 1 adaf 3"], strict=True):
        await club.begin("fullthrust/first-contact", club.ben, where=where)
        await club.say(club.ben, "act", where, ship="all", order=f"hold; power {split}")
        for who in (club.ann, club.ben):
            await club.ready(who, where)
        assert "Round 1, fire phase" in club.latest(where).content
    await assert_only_ben_can_tell(club, twins)


async def test_two_unidentified_ships_can_change_places(club, twins):
    for where, ships in zip(twins, [(CUTTER, MARAUDER), (MARAUDER, CUTTER)], strict=True):
        await club.say(club.ann, "battle start", where, file=("pirates.toml", PIRATES.format(*ships).encode()))
        await club.say(club.ben, "battle join", where)
        await club.say(club.ann, "battle begin", where)
        await club.say(club.ben, "act", where, ship="all", order="close A1; hold fire", standing=True)
        await club.say(club.ann, "act", where, ship="A1", order="keep 14 B1; fire B1 G5s", standing=True)
        for who in (club.ann, club.ben):
            await club.ready(who, where, whole_round=True)
        assert "Round 2, move phase" in club.latest(where).content
    await assert_only_ben_can_tell(club, twins)


HUNT = """
system = "slag"
title = "Hunt"
rounds = 6

[[sides]]
ships = [{{ name = "Warden", design = "SDB", setup = {{ at = [-9, 0] }} }}]
objectives = [{{ type = "destroy", ship = ["Knife", "Early"], score = 10 }}]

[[sides]]
ships = [{}, {}, {}, {}]
objectives = [{{ type = "protect", ship = "Knife", score = 10 }}, {{ type = "hold", at = [9, 0], radius = 3 }}]
"""
LATE = '{{ name = "{}", design = "Marauder", arrives = {}, setup = {{ at = [12, 0] }} }}'


async def test_nothing_tells_which_contact_an_objective_means_or_when_it_arrives(club, twins):
    fleets = [
        (CUTTER, MARAUDER, LATE.format("Early", 2), LATE.format("Late", 4)),
        (MARAUDER, CUTTER, LATE.format("Early", 4), LATE.format("Late", 2)),
    ]
    for where, ships in zip(twins, fleets, strict=True):
        await club.say(club.ann, "battle start", where, file=("hunt.toml", HUNT.format(*ships).encode()))
        await club.say(club.ben, "battle join", where)
        await club.say(club.ann, "battle begin", where)
        for who in (club.ann, club.ben):
            await club.ready(who, where, whole_round=True)
        assert "Score: A 0, B 1. Side B gets 1 ship in round 4." in text_of(club.latest(where))
    await assert_only_ben_can_tell(club, twins)
