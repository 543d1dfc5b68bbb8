"""Recent battles, kept parsed: each order and each keystroke of autocomplete asks for the state before it.

They are found by their stored text, so nothing here can be stale.
"""

from typing import Any, NamedTuple

from rules.battle.record import read_battle
from rules.battle.state import Battle, Given
from rules.battle.system import AnySystem
from rules.battle.view import AnyView

REMEMBERED = 64

Views = dict[tuple[str | None, bool], AnyView]


class Parsed(NamedTuple):
    given: str
    battle: Battle[Any]
    views: Views


_recent: dict[str, Parsed] = {}


def read(system: AnySystem, state: str, given: str) -> Parsed:
    """A battle, from the snapshot of its latest stop and what its players have given since."""
    known = _recent.get(state)
    if known and known.given == given:
        return _keep(state, known)
    stopped = known.battle if known else read_battle(system, state)
    return remember(state, given, stopped.but(**dict(Given.model_validate_json(given))))


def remember(state: str, given: str, battle: Battle[Any], replacing: str | None = None) -> Parsed:
    known = _recent.get(state)
    # A copy, since the autopilot's thread may be adding to it.
    earlier = known.views.copy() if known else {}
    views = {reader: view.with_orders_of(battle) for reader, view in earlier.items()}
    _recent.pop(replacing or state, None)
    return _keep(state, Parsed(given, battle, views))


def _keep(state: str, parsed: Parsed) -> Parsed:
    _recent.pop(state, None)
    _recent[state] = parsed
    if len(_recent) > REMEMBERED:
        del _recent[next(iter(_recent))]
    return parsed
