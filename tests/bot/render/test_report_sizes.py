"""Public posts keep to their limits through real battles. What is counted is what the demo's Markdown shows."""

import html
import re
from functools import cache
from itertools import cycle, islice
from random import Random

import pytest

from bot.demo.markdown import as_html
from bot.render import ending, log, reports
from bot.render.message import File
from bot.render.roster import roster_embed
from bot.render.text import plain
from rules.battle import engine, rulings
from rules.battle.battle_setup import Player
from rules.battle.board import Result
from rules.battle.pilots import play_out
from rules.battle.record import Called
from rules.battle.view import BattleStatus, view_of
from rules.campaign.campaign import HouseRules
from rules.campaign.experience import Aftermath, luck, services
from rules.library.stock import scenario_named
from rules.systems import SYSTEMS
from rules.tabletop.digest import digest

LESSON = "-# " + "A lesson. " * 20
DUE_AT = 1_800_000_000


@pytest.fixture(autouse=True)
def without_files(monkeypatch):
    monkeypatch.setattr(reports, "map_file", lambda view: File("map.png", b""))
    monkeypatch.setattr(ending, "export_file", lambda *_: File("battle.json", b""))


@cache
def fought(system, ships):
    """The setup and stops of a battle with the longest names. A referee ends it once ships have begun to be lost."""
    scenario = scenario_named(f"{system}/fleet")
    players = [Player(id=str(n), name=f"{side * 31}_", side=side, pilot="charge") for n, side in enumerate("AB")]
    setup = scenario.battle_setup(players)
    fleets = (islice(cycle(each for each in setup.entries if each.side == side), ships) for side in "AB")
    entries = [
        each.but(name=f"{each.side}{n} {'Long *name* ' * 4}"[:40].strip(), setup={})
        for fleet in fleets
        for n, each in enumerate(fleet)
    ]
    setup, stops = setup.but(entries=tuple(entries)), []
    for progress in play_out(scenario.system, setup, "seed", Random(0)):
        stops += progress.stops
        battle = progress.battle
        if not battle.result and sum(bool(ship.fate) for ship in battle.board.ships.values()) > 6:
            called = Called(by="GM", result=Result(winner="A", reason="Night falls. " * 15))
            return setup, [*stops, *rulings.apply(scenario.system, battle, called).stops]
    return setup, stops


def seen_by_public(system, battle):
    """As if people were playing, since they are mentioned and their crews are listed."""
    people = {id: player.but(pilot=None) for id, player in battle.players.items()}
    return view_of(SYSTEMS[system], battle.but(players=people))


def shown(message, view):
    (embed,) = message.embeds
    names = {id: player.name for id, player in view.players.items()}
    marked = "\n".join(as_html(text or "", names).strip() for text in (message.content, embed.title, embed.description))
    marked = re.sub('<time[^>]*"R">', "in 2 days", marked)
    text = html.unescape(re.sub("<.*?>", "", re.sub("<time.*?>", "15 January 2027 at 08:00", marked)))
    return "\n".join([text, embed.footer.text or "", *(button.label for button in message.controls)])


def names_each(text, codes):
    return all(re.search(rf"\b{code}\b", text) for code in codes)


@pytest.mark.parametrize(("ships", "limit"), [(6, 1200), (30, 2000)])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_post_keeps_to_the_limit_and_names_every_loss(system, ships, limit):
    setup, stops = fought(system, ships)
    for stop in stops:
        before, view = (seen_by_public(system, battle) for battle in (stop.before or stop.battle, stop.battle))
        post = reports.report(BattleStatus(1, view, DUE_AT), before, stop.report, True, LESSON)
        text = shown(post, view)
        assert len(text) <= limit, text
        assert names_each(text, [each.ship for each in stop.report.events if each.kind in ("out", "captured")]), text
        if not view.result and LESSON not in post.embeds[0].description:
            assert "A lesson" not in text
            assert digest(before, view, stop.report.events), "only news may put a lesson off"
        if ships == 6 and stop.report.round:
            assert names_each(text, [each.ship.code for each in digest(before, view, stop.report.events).changes]), text

    events = [event for stop in stops for event in stop.report.events]
    served = services(SYSTEMS[system], setup, stops[-1].battle, events, HouseRules(autopilot_counts=True))
    aftermath = Aftermath(services=served, happening=1, digest="0" * 64, luck=luck(events), is_stock=True)
    text = shown(ending.ending(view, aftermath, None, 1), view)
    lost = [each.code for each in served if view.sight.ships[each.code].fate]
    assert len(text) <= limit, text
    assert lost
    assert names_each(text, lost), text


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_report_of_mere_moves_loses_nothing_by_not_looking_back(system):
    moves = [stop for stop in fought(system, 6)[1] if stop.before and stop.report.is_only_moves]
    assert moves
    for stop in moves:
        assert not digest(*(seen_by_public(system, each) for each in (stop.before, stop.battle)), stop.report.events)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_pages_of_the_dice_hold_every_word_of_the_longest_report(system):
    told = max((stop.report for stop in fought(system, 6)[1]), key=lambda report: len(report.dice or report.events))
    pages = [log.dice(1, told, False, 0)]
    while "Next" in [button.label for button in pages[-1].controls]:
        pages.append(log.dice(1, told, False, len(pages)))
    texts = [page.embeds[0].description for page in pages]
    assert max(map(len, texts)) <= 2000
    lines = [event.line() for event in told.events]
    expected = " ".join(plain(row) for line in lines for row in (line.text, *line.dice.splitlines()))
    assert re.sub(r"\*\*|-# ", "", "\n".join(texts)).split() == expected.split()


def test_the_roster_of_the_largest_battle_has_every_ship():
    scenario = scenario_named("slag/fleet")
    players = [Player(id=f"{side}{n}", name=f"{'😀_' * 15}{n}", side=side) for side in "ABCD" for n in range(8)]
    first = scenario.battle_setup(players[:16:8])
    entries = [
        first.entries[0].but(side=side, commander=f"{side}{n % 8}", name=f"Ship {n}", setup={})
        for side in "ABCD"
        for n in range(30)
    ]
    battle = engine.begin(scenario.system, first.but(players=tuple(players), entries=tuple(entries)), "seed").battle
    assert names_each(roster_embed(view_of(scenario.system, battle)).description, battle.board.ships)


def test_a_scenarios_crew_is_not_credited_with_battles_that_it_never_fought():
    setup, stops = fought("univer6", 1)
    battle, events = stops[-1].battle, [event for stop in stops for event in stop.report.events]
    served = services(SYSTEMS["univer6"], setup, battle, events, HouseRules(autopilot_counts=True))
    aftermath = Aftermath(services=served, happening=1, digest="0" * 64, luck={}, is_stock=True)
    view = seen_by_public("univer6", battle)
    text = shown(ending.ending(view, aftermath, None, 1), view)
    assert "stays Regular" in text
    assert not re.search(r"\d battles", text)
