"""A first battle teaches itself."""

import pytest

from bot.lessons import OPENING_ROOM, ROOM
from rules.systems import SYSTEMS
from tests.club import COMMAND_LINK, text_of

SIGN = "-# 💡 "


def lessons_in(post):
    return [line.removeprefix(SIGN) for line in text_of(post).splitlines() if line.startswith(SIGN)]


def taught(club, where=None):
    return [lesson for post in club.posts(where) for lesson in lessons_in(post)]


async def open_another(club, scenario, *others):
    """The lessons of its opening report."""
    channel = club.guild.create_text_channel("another")
    await club.begin(scenario, *others, where=channel)
    return taught(club, channel)


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_first_battle_gives_each_lesson_once_when_it_is_of_use(club, system):
    own = SYSTEMS[system].lessons
    await club.begin(f"{system}/duel", deadline="1d")
    buttons, moving = lessons_in(club.latest())
    assert "**Orders**" in buttons
    assert moving == own.move
    assert "help" in dict(COMMAND_LINK.findall(club.latest().embeds[0].description))

    await club.say(club.ann, "act", ship="all", order="close nearest; fire best", standing=True)
    while not (club.is_over() or own.fire in taught(club)):
        await club.ready(club.ann)
    assert "fire phase" in club.latest().content
    assert len(set(taught(club))) == len(taught(club))
    assert all(len("".join(lessons_in(post))) <= ROOM for post in club.posts()[2:])
    assert len(buttons + moving) <= OPENING_ROOM
    assert max(len(own.fire), len(own.damage)) <= ROOM


async def test_bars_are_explained_with_the_first_damage_and_the_rest_follows(club):
    await club.begin("univer6/duel", deadline="1d")
    await club.fight(club.ann)
    first_damage = next(post for post in club.posts() if "→" in text_of(post))
    assert lessons_in(first_damage)[0].startswith("A bar is")
    assert len(set(taught(club))) == len(taught(club))
    for words in ("**Map** shows", "`/status` tells", SYSTEMS["univer6"].lessons.damage):
        assert words in "\n".join(taught(club))
    assert await open_another(club, "univer6/duel") == []


async def test_only_what_is_new_to_someone_is_taught_again(club):
    await club.begin("univer6/duel")
    first = taught(club)
    await club.restart()
    assert await open_another(club, "univer6/fleet") == []
    assert await open_another(club, "loe/duel") == [SYSTEMS["loe"].lessons.move]
    assert await open_another(club, "univer6/duel", club.ben) == first


async def test_a_lesson_that_was_not_posted_has_not_been_had(club):
    await club.say(club.ann, "battle start", scenario="univer6/duel")
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=1)
    await club.say(club.ann, "battle begin")
    await club.wait(1)
    assert len(taught(club)) == 2


async def test_a_lesson_that_a_busy_report_has_no_room_for_comes_later(club, monkeypatch):
    await club.begin("univer6/fleet", club.ben)
    with monkeypatch.context() as crowded:
        crowded.setattr("bot.render.reports._ROWS", 0)
        for who in (club.ann, club.ben):
            await club.say(who, "act", ship="all", order="close nearest; fire best", standing=True)
        for who in (club.ann, club.ben):
            await club.ready(who)
    assert not lessons_in(club.latest())
    for who in (club.ann, club.ben) * 2:
        await club.ready(who)
    assert lessons_in(club.latest()) == [SYSTEMS["univer6"].lessons.fire]
