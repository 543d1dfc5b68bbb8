"""Dice that fall as a test says."""


class ScriptedDice:
    """Gives these faces in order. `left` holds the ones not yet rolled."""

    def __init__(self, *faces: int) -> None:
        self.left = list(faces)

    def roll(self, sides: int) -> int:
        assert self.left, f"a d{sides} was rolled after the script ran out"
        face = self.left.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face
