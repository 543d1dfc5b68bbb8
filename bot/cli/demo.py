"""`quarterdeck demo`."""

import asyncio
import signal
import threading
import webbrowser
from contextlib import suppress

from bot.demo.club import open_club
from bot.demo.server import serving
from rules.library.stock import scenario_ids, scenario_named


def run_demo(scenario: str | None, port: int, browser: bool) -> None:
    # However it is stopped, it deletes its database. A shell starts background jobs with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(scenario_named(scenario or scenario_ids()[0]).id, port, browser))


async def _serve(scenario: str, port: int, browser: bool) -> None:
    async with open_club(scenario) as club, serving(club, port) as url, club.running(club.keep_time()) as clock:
        print(f"Open {url}\nPress Ctrl+C to stop. Nothing is kept.", flush=True)
        if browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        await asyncio.shield(clock)
