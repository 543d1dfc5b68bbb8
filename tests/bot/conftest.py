import logging
from itertools import count
from types import SimpleNamespace

import pytest
import simcord
from simcord.http import router

from bot.services import lobbies, umpiring
from bot.store.database import Database
from tests import limits
from tests.club import Clock, open_club


@pytest.fixture(autouse=True)
def _within_discords_limits(monkeypatch):
    """Every request of every test is checked. The bot would swallow a failure, so they are raised afterwards."""
    broken, dispatch = [], router.dispatch

    def checked(backend, method, path, *, json=None, files=None, **rest):
        try:
            limits.check_request(path, json, files or [])
        except AssertionError as failure:
            broken.append(f"{method} {path}: {failure}")
        return dispatch(backend, method, path, json=json, files=files, **rest)

    monkeypatch.setattr(router, "dispatch", checked)
    yield
    assert not broken


@pytest.fixture(autouse=True)
def _no_logged_errors(caplog):
    """discord.py only logs what goes wrong in autocomplete and buttons."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.handler.format(errors[0])


@pytest.fixture
async def club(tmp_path, monkeypatch):
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    seeds = (f"{number:064x}" for number in count(1))
    for module in (lobbies, umpiring):
        monkeypatch.setattr(module, "secrets", SimpleNamespace(token_hex=lambda _: next(seeds)))
    clock = Clock()
    monkeypatch.setattr(Database, "now", lambda _: clock.now)
    async with open_club(tmp_path / "quarterdeck.db", clock) as club:
        yield club
