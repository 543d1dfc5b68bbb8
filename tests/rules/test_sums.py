"""Python 3.12 changed how `sum` adds floats, so the rules use `math.fsum` or `sum_in_order` for them."""

import builtins
import inspect

import pytest

from rules.systems import SYSTEMS
from tests.playthroughs.transcript import file_of, replay


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_battle_and_its_forecasts_add_no_floats_with_sum(system, monkeypatch):
    real_sum, floats = sum, []

    def watched(terms, start=0):
        total = real_sum(terms, start)
        if isinstance(total, float):
            floats.append(inspect.stack(0)[1][1:3])
        return total

    recorded = file_of(f"{system}/duel-swift").read_text(encoding="utf-8")
    monkeypatch.setattr(builtins, "sum", watched)
    assert replay(recorded) == recorded
    assert not floats
