"""A sixth system, which no code in bot/ or rules/ has heard of, plays through Discord."""

from pathlib import Path

import pytest

from rules.library import stock, stock_designs
from rules.systems import SYSTEMS
from tests import galleys
from tests.club import text_of

FOLDER = Path(galleys.__file__).parent


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    """What a line in the registry and a folder in `data` do for a real system."""
    real = stock_designs.data_folder
    monkeypatch.setitem(SYSTEMS, "galleys", galleys.SYSTEM)
    monkeypatch.setattr(stock_designs, "data_folder", lambda system: FOLDER if system == "galleys" else real(system))
    stock.scenario_ids.cache_clear()
    yield
    stock.scenario_ids.cache_clear()


def test_it_takes_under_300_lines():
    files = [*FOLDER.glob("*.py"), *FOLDER.glob("*/*.toml")]
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) for file in files) < 300


async def test_it_has_the_order_language_and_the_gms_tools(club):
    await club.say(club.cy, "campaign create", name="The Aegean")
    await club.begin("galleys/fleet", club.ben)
    assert "The nearest legal order is “E3”" in await club.refused(club.ann, "move", ship="A1", order="east 4")
    assert "ends at (-1, 0)" in await club.say(club.ann, "move", ship="A1", order="east 3")
    assert "close nearest" in await club.say(club.ann, "act", ship="A2-A3", order="close in and fire at the nearest")
    await club.say(club.ann, "fire", ship="A1", target="B1", shots=1)
    assert "fire B1 1, B2 2" in await club.say(club.ann, "fire", ship="A1", target="B2", shots=2)

    await club.say(club.cy, "gm edit", ship="B1", figure="hull", value="2", reason="A leak.")
    assert "Hull 2 of 4" in await club.say(club.ann, "status", ship="B1")


async def test_it_has_a_helm(club):
    await club.begin("galleys/duel")
    panel = await club.reply(club.ann, "orders")
    for label in ("→ E", "→ E", "↗ NE"):
        panel = await club.click(club.ann, panel, label)
    assert "**E2 NE1** ends at (-1, -1)" in text_of(panel)


async def test_it_is_played_to_the_end_against_the_autopilot_across_a_restart(club):
    await club.begin("galleys/duel")
    await club.pick(club.ann, await club.reply(club.ann, "orders"), "A1 move", "keep 4 nearest")
    await club.restart()
    assert "keep 4 nearest" in text_of(await club.reply(club.ann, "orders"))
    assert "No other side has a ship that can fight" in await club.fight(club.ann)
    assert "shoots at" in await club.say(club.ann, "battle log")
