"""The form of a control's id, through which its sender writes it and its handler reads it."""

import re
from functools import cached_property
from typing import Any, Generic, NewType, TypeVarTuple, get_args

from pydantic import TypeAdapter

Values = TypeVarTuple("Values")
ControlId = NewType("ControlId", str)

_FIELD = re.compile(r"\{\w+\*?\}")


class Route(Generic[*Values]):
    """`Route[int, int]("button:crew:{ship}:{page}")` has a type for each field. A `{field*}` may hold colons."""

    __orig_class__: object
    """Set by `typing` to the subscripted class, such as `Route[int, int]`."""

    def __init__(self, template: str) -> None:
        self.template = template
        self._pattern = re.compile(_FIELD.sub(lambda field: "(.*)" if "*" in field[0] else "([^:]*)", template))

    def __call__(self, *values: *Values) -> ControlId:
        return ControlId(_FIELD.sub("{}", self.template).format(*self._types.dump_python(values, mode="json")))

    def read(self, id: str) -> tuple[*Values] | None:
        """None unless the id has this form, and every field is of its type."""
        found = self._pattern.fullmatch(id)
        try:
            return self._types.validate_python(found.groups()) if found else None
        except (ValueError, TypeError):
            return None

    @cached_property
    def _types(self) -> TypeAdapter[tuple[*Values]]:
        types: Any = get_args(self.__orig_class__)
        return TypeAdapter(tuple[types])
