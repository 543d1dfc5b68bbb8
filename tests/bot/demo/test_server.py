"""The demo's server, spoken to as its page does. The page itself is tested in tests/browser."""

from contextlib import asynccontextmanager

import aiohttp
import pytest
from yarl import URL

from bot.demo.club import open_club
from bot.demo.server import serving
from rules.refusal import Refusal


@asynccontextmanager
async def demo():
    async with open_club("univer6/duel") as club, serving(club, 0) as url, aiohttp.ClientSession(url) as http:
        yield club, http, URL(url)


async def ask(socket, **request):
    """The answer, and the last screen before it."""
    await socket.send_json(request)
    screen = None
    while "answer" not in (received := await socket.receive_json()):
        screen = received["screen"]
    return received["answer"], screen


async def test_it_answers_only_its_own_page_on_loopback():
    async with demo() as (club, http, url):
        assert url.host == "127.0.0.1"
        page = await http.get("/")
        assert (page.status, page.headers["Content-Security-Policy"][:18]) == (200, "default-src 'self'")
        assert (await http.get("/", headers={"Host": "elsewhere.example"})).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await http.ws_connect("/socket", origin="http://elsewhere.example")
        assert (await http.get("/files/1/2/map.png")).status == 404
        with pytest.raises(Refusal, match="Try another --port"):
            async with serving(club, url.port):
                pass


async def test_it_opens_on_two_battles_whatever_the_hosts_settings(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "4")
    monkeypatch.setenv("SHARD_IDS", "3")
    async with demo() as (_, http, _), http.ws_connect("/socket") as socket:
        screen = (await socket.receive_json())["screen"]
        blue, orange, _ = (person["id"] for person in screen["people"])
        assert [place["waiting"] for place in screen["places"]] == [[blue], [blue, orange], [], []]
        report = screen["messages"][-1]
        assert report["embeds"][0]["title_html"] == "The battle begins"
        assert (await http.get(report["embeds"][-1]["picture"]["url"])).content_type == "image/png"


async def test_a_bad_request_is_refused_and_the_page_carries_on():
    async with demo() as (_, http, _), http.ws_connect("/socket") as socket:
        for request in (
            {"do": "nothing"},
            {"do": "press", "message": 1, "control": "x"},
            {"do": "command", "name": "roll", "options": {}},
            {"do": "command", "name": " ", "options": {}},
            {"do": "submit", "values": {}},
            {"do": "say", "text": "x" * 2001},
            {"do": "skip", "to": 2**40},
        ):
            assert (await ask(socket, **request))[0]["error"]
        answer, screen = await ask(socket, do="say", text="Hello")
        assert (answer, screen["places"][0]["posts"]) == ({}, len(screen["order"]))


async def test_a_deadline_is_skipped_to_only_once():
    async with demo() as (club, http, _), http.ws_connect(f"/socket?place={club.channels[1].id}") as socket:
        due = (await socket.receive_json())["screen"]["places"][1]["due_at"]
        answer, screen = await ask(socket, do="skip", to=due)
        assert answer == {}
        assert due <= screen["now"] < screen["places"][1]["due_at"]
        assert (await ask(socket, do="skip", to=due))[0] == {"error": "That deadline has passed or changed."}
