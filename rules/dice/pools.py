"""Puts a term's dice and modifiers together, and refuses those that cannot be rolled."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.dice.limits import MAX_SIDES
from rules.dice.spelling import spell_die
from rules.dice.tree import DIGIT_DICE, FATE_FACES, Faces, Pool
from rules.refusal import Refusal


class Modifier(NamedTuple):
    """A modifier as typed, before it is known which die it is for."""

    field: str  # The field of Pool that it sets.
    number: int | None  # None stands for the die's top face.
    comparison: str | None = None  # Given where the number picks out faces.
    compound: bool = False


def build_pool(size: int, sides: str, modifiers: Iterable[Modifier]) -> Pool:
    if size < 1:
        raise Refusal("A term needs at least one die, as in 1d6.")
    faces = _faces(sides)
    fields: dict[str, Any] = {}
    for field, number, comparison, compound in modifiers:
        if field in fields:
            raise Refusal(
                f"The same dice have two “{field.replace('_', ' ')}” modifiers. "
                "Give each kind once, as in 4d6ro<=1!kh3."
            )
        if number is None:
            number = faces[-1]
        fields[field] = _matching(faces, comparison, number) if comparison else number
        if compound:
            fields["compound"] = True
    pool = Pool(size, faces, **fields)
    if fields:
        _check_explosions(pool)
        _check_keep_and_drop(pool)
        _check_count(pool)
    return pool


def between(faces: Faces, least: int, most: int) -> Faces:
    return faces[bisect_left(faces, least) : bisect_right(faces, most)]


def _faces(sides: str) -> Faces:
    if sides == "f":
        return FATE_FACES
    if sides in DIGIT_DICE:
        return DIGIT_DICE[sides]
    top = 100 if sides == "%" else int(sides)
    if not 1 <= top <= MAX_SIDES:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides, as in 1d6.")
    return range(1, top + 1)


def _matching(faces: Faces, comparison: str, number: int) -> Faces:
    found = between(faces, faces[0] if comparison == "<=" else number, faces[-1] if comparison == ">=" else number)
    if not found:
        total = f" To test the total, end the roll with “vs {number}”." if comparison == ">=" else ""
        raise Refusal(
            f"No face of a {spell_die(faces)} matches {comparison}{number}. "
            f"Use one of its faces, from {max(faces[0], 0)} to {faces[-1]:,}.{total}"
        )
    return found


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
    if sum(keeps) > pool.size and (pool.compound or not pool.explode):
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
