"""The helpers that the other tests trust can tell a refusal from a private answer."""

import pytest


async def test_a_refused_command_fails_its_test(club):
    with pytest.raises(AssertionError, match="refused: "):
        await club.say(club.ann, "battle begin")


async def test_a_tap_fails_its_test_if_it_is_not_taken_as_expected(club):
    await club.say(club.ann, "battle start", scenario="univer6/duel")
    lobby = club.latest()
    with pytest.raises(AssertionError, match="accepted: Join"):
        await club.press_refused(club.ben, "Join", lobby)
    with pytest.raises(AssertionError, match="refused: "):
        await club.press(club.cy, "Begin", lobby)
