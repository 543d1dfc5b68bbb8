"""Puts a term's dice and modifiers together, and refuses those that cannot be rolled."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.dice.limits import MAX_SIDES
from rules.dice.spelling import spell_die
from rules.dice.tree import FATE_FACES, Pool
from rules.refusal import Refusal


class Modifier(NamedTuple):
    """A modifier as typed, before it is known which die it is for."""

    field: str  # The field of Pool that it sets.
    number: int | None  # None stands for the die's top face.
    comparison: str | None = None  # Given where the number picks out faces.


def build_pool(size: int, sides: str, modifiers: Iterable[Modifier]) -> Pool:
    if size < 1:
        raise Refusal("A term needs at least one die, as in 1d6.")
    faces = _faces(sides)
    fields: dict[str, Any] = {}
    for field, number, comparison in modifiers:
        if field in fields:
            raise Refusal(
                f"The same dice have two “{field.replace('_', ' ')}” modifiers. "
                "Give each kind once, as in 4d6ro<=1!kh3."
            )
        if number is None:
            number = faces[-1]
        fields[field] = _matching(faces, comparison, number) if comparison else number
    pool = Pool(size, faces, **fields)
    if fields:
        _check_explosions(pool)
        _check_keep_and_drop(pool)
        _check_count(pool)
    return pool


def _faces(sides: str) -> range:
    if sides == "f":
        return FATE_FACES
    top = 100 if sides == "%" else int(sides)
    if not 1 <= top <= MAX_SIDES:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides, as in 1d6.")
    return range(1, top + 1)


def _matching(faces: range, comparison: str, number: int) -> range:
    start = faces.start if comparison == "<=" else max(number, faces.start)
    stop = faces.stop if comparison == ">=" else min(number + 1, faces.stop)
    if start >= stop:
        raise Refusal(
            f"No face of a {spell_die(faces)} matches {comparison}{number}. "
            f"Use a number from {max(faces[0], 0)} to {faces[-1]:,}."
        )
    return range(start, stop)


def _check_explosions(pool: Pool) -> None:
    if pool.explode == pool.faces:
        raise Refusal(
            f"Every face of that {spell_die(pool.faces)} explodes, so the roll would never end. "
            "Leave a face that does not, as in 1d6! or 1d6!>=5."
        )


def _check_keep_and_drop(pool: Pool) -> None:
    keeps = [number for number in (pool.keep_highest, pool.keep_lowest) if number is not None]
    drops = [number for number in (pool.drop_highest, pool.drop_lowest) if number is not None]
    if keeps and len(keeps + drops) > 1:
        raise Refusal(
            "A keep cannot share its dice with another keep or a drop, since their order would matter. "
            "Use one, as in 4d6kh3, or drop from both ends, as in 5d6dh1dl1."
        )
    if 0 in keeps + drops:
        raise Refusal("Keep or drop at least one die, as in 4d6kh3 or 4d6dl1.")
    if sum(keeps) > pool.size and not pool.explode:
        raise Refusal(f"That keeps {sum(keeps):,} dice out of {pool.size:,}. Keep fewer, or roll more.")
    if sum(drops) >= pool.size:
        raise Refusal(
            f"Dropping {sum(drops):,} of {pool.size:,} leaves no dice. "
            "Drop fewer, as in 4d6dl1, or add another die with a plus, as in 4d6+d6."
        )


def _check_count(pool: Pool) -> None:
    if pool.failure is None:
        return
    if pool.target is None:
        raise Refusal(
            f"“f{pool.failure}” subtracts failures from a count of successes, so it needs a target. "
            f"Add one, as in t{pool.failure + 3}f{pool.failure}."
        )
    if pool.failure >= pool.target:
        raise Refusal(
            f"With t{pool.target} and f{pool.failure}, one die could both succeed and fail. "
            "Put the failure number below the target, as in 6d6t4f1."
        )
