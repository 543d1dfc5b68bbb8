"""A battle's dice: fixed by a secret seed before the first order, and checkable once it is revealed."""

import hashlib
import hmac


def commitment(seed: str) -> str:
    """The SHA-256 of the seed's text, which is safe to publish while the seed is secret."""
    return hashlib.sha256(seed.encode()).hexdigest()


class DiceStream:
    """Roll number n is HMAC-SHA256(seed, n in decimal), read as an integer, modulo the sides, plus 1."""

    def __init__(self, seed: str, rolled: int = 0) -> None:
        self._key = seed.encode()
        self.rolled = rolled
        self.drawn: list[tuple[int, int]] = []
        """The sides and face of each die that it has given."""

    def roll(self, sides: int) -> int:
        # Values past the last whole multiple of `sides` would favour low faces, so they are passed over.
        fair = 2**256 - 2**256 % sides
        while True:
            self.rolled += 1
            value = int.from_bytes(hmac.digest(self._key, b"%d" % self.rolled, "sha256"))
            if value < fair:
                self.drawn.append((sides, value % sides + 1))
                return self.drawn[-1][1]
