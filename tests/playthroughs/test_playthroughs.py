"""The same orders and dice still give what was recorded."""

from difflib import unified_diff
from itertools import islice

import pytest

from tests.playthroughs.transcript import FOLDER, file_of, openings, replay


@pytest.mark.parametrize("name", openings())
def test_the_recorded_orders_give_the_recorded_battle(name):
    recorded = file_of(name).read_text(encoding="utf-8")
    assert recorded.startswith(f"> {openings()[name]}\n")
    replayed = replay(recorded)
    if replayed != recorded:
        diff = unified_diff(recorded.splitlines(), replayed.splitlines(), "recorded", "now", lineterm="")
        advice = f"If that is meant, run `python -m tests.playthroughs {name}` and commit the change."
        pytest.fail("\n".join([*islice(diff, 60), advice]), pytrace=False)


def test_every_recording_is_replayed():
    assert set(FOLDER.glob("*/*.txt")) == set(map(file_of, openings()))
