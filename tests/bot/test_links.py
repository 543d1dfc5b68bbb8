"""Commands that a reader can tap. These tests take no shortcut, so the ids are those that Discord gave."""

import re

from bot.commands import general
from bot.render.help import TOPICS
from tests.club import COMMAND_LINK


async def help_on(club, topic):
    return (await club.reply(club.ann, "help", topic=topic)).embeds[0].description


async def ids(club):
    return {each.name: str(each.id) for each in await club.env.bot.tree.fetch_commands()}


async def test_help_links_every_command_that_it_names_without_options(club):
    held = await ids(club)
    pages = "\n".join([await help_on(club, topic) for topic in TOPICS])
    links = dict(COMMAND_LINK.findall(pages))
    assert {"battle start", "status", "fleet add"} <= set(links)
    assert all(id == held[name.split()[0]] for name, id in links.items())
    assert set(re.findall(r"`/([a-z -]+)`", pages)) == {"gm", "resolve-"}, "only groups, which cannot be linked to"


async def test_links_outlive_a_restart_that_skips_the_sync_and_one_whose_sync_is_refused(club, monkeypatch):
    link = f"</battle start:{(await ids(club))['battle']}>"
    monkeypatch.setattr("bot.render.links._mentions", {})
    await club.restart()
    assert sum(each.method == "PUT" for each in club.env.http_requests) == 1
    assert link in await help_on(club, "battles")

    monkeypatch.setattr(general.COMMANDS[0], "description", "Something else.")
    club.env.inject_error("PUT", "/applications/*/commands", status=429, code=30034, times=1)
    await club.restart()
    assert link in await help_on(club, "battles")


async def test_without_ids_commands_are_only_named(club):
    for method in ("GET", "PUT"):
        club.env.inject_error(method, "/applications/*/commands", status=403, code=50001, times=1)
    await club.restart()
    assert (await help_on(club, "battles")).startswith("`/battle start` opens")


async def test_what_a_user_types_never_becomes_a_link(club):
    typed = f"</status:{(await ids(club))['status']}> `/map`"
    rolled = (await club.reply(club.ann, "roll", dice="d6", label=typed)).content
    assert "\\`/map\\`" in rolled
    assert not COMMAND_LINK.search(rolled)
