"""How fast one user may send commands: far faster than anyone plays, but not without end."""

from rules.refusal import Refusal

BURST = 1000
A_SECOND = 2


class RateLimit:
    def __init__(self) -> None:
        self._clear_at: dict[int, float] = {}
        """When each user will have paid off the commands that they have sent."""

    def spend(self, user: int, now: float) -> None:
        owed = max(self._clear_at.get(user, now) - now, 0)
        if owed >= BURST / A_SECOND:
            raise Refusal("You are sending commands too fast. Wait a few seconds, and try again.")
        self._clear_at[user] = now + owed + 1 / A_SECOND
        if len(self._clear_at) > 50_000:
            self._clear_at = {each: at for each, at in self._clear_at.items() if at > now}
