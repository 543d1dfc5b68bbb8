"""A system's optional rules, and the fleets that each matters to."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, cast

from pydantic import Field
from pydantic.fields import FieldInfo


@dataclass(frozen=True)
class Fleets:
    """What is coming to a battle, on all sides."""

    designs: Sequence[Any]
    rules_on: Collection[str]
    has_stock_crews: bool
    """Whether any ship is in nobody's fleet."""


@dataclass(frozen=True)
class _Condition:
    holds: Callable[[Fleets], bool]


def optional_rule(
    title: str, description: str, on: bool = False, *, when: Callable[[Fleets], bool] | None = None
) -> bool:
    """A field of an options model that the lobby's menu offers, `when` it would make a difference."""
    field: Any = Field(on, title=title, description=description)
    if when:
        field.metadata.append(_Condition(when))
    return cast(bool, field)


def matters(rule: FieldInfo, fleets: Fleets) -> bool:
    return all(each.holds(fleets) for each in rule.metadata if isinstance(each, _Condition))
