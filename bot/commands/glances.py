"""Who has looked at a battle since it last moved on.

It is kept in memory so that looking writes nothing. Forgetting costs only a question before Ready.
"""

from collections import deque

from rules.battle.view import AnyView

REMEMBERED = 4096


class Glances:
    def __init__(self) -> None:
        self._recent: deque[tuple[str, int, str | None]] = deque(maxlen=REMEMBERED)

    def note(self, view: AnyView) -> None:
        if view.player and not self.has_seen(view):
            self._recent.append(_key(view))

    def has_seen(self, view: AnyView) -> bool:
        return _key(view) in self._recent


def _key(view: AnyView) -> tuple[str, int, str | None]:
    return view.commitment, view.wait, view.player
