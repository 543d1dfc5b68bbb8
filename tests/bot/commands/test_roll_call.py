"""The line that says who is waited for."""

import re


def shown_and_allowed(sent):
    assert not sent["allowed_mentions"]["parse"]
    return {*map(int, re.findall(r"<@(\d+)>", sent["content"]))}, {*sent["allowed_mentions"]["users"]}


def last_roll_call(club, method):
    requests = (
        each for each in reversed(club.env.http_requests) if each.method == method and "/channels/" in each.path
    )
    return next(each.json for each in requests if each.json.get("content"))


async def test_an_edit_allows_every_mention_that_it_shows(club):
    await club.begin("univer6/duel", club.ben)
    await club.ready(club.ann)
    both = {club.ann.id, club.ben.id}
    assert shown_and_allowed(last_roll_call(club, "PATCH")) == (both, both)


async def test_a_report_notifies_only_those_it_waits_for_and_then_allows_the_rest(club):
    await club.say(club.cy, "campaign create", name="War")
    await club.begin("univer6/duel", club.ben)
    await club.ready(club.ann)
    club.env.http_requests.clear()
    await club.say(club.cy, "gm edit", ship="A1", figure="eye", value="55", reason="Drill")
    both = {club.ann.id, club.ben.id}
    assert shown_and_allowed(last_roll_call(club, "POST")) == (both, {club.ben.id})
    assert shown_and_allowed(last_roll_call(club, "PATCH")) == (both, both)
