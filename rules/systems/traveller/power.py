"""What a ship can do on less than full power."""

from functools import lru_cache

from rules.systems.traveller.weapons import Group

FULL_OUTPUT = 100


def powered(figure: int, output: int) -> int:
    """A G rating or a factor at this percentage of full power: to the nearest, and at least 1 while there is any."""
    if not (figure and output):
        return 0
    return max((figure * output + FULL_OUTPUT // 2) // FULL_OUTPUT, 1)


@lru_cache(maxsize=1024)
def underpowered(groups: tuple[Group, ...], output: int) -> tuple[Group, ...]:
    return tuple(group.but(factor=powered(group.factor, output)) if group.draws_power else group for group in groups)
