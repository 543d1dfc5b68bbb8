"""The base of every value that is stored or passed between layers."""

from typing import Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

T = TypeVar("T")


class Frozen(BaseModel):
    # Schemas are built on first use, so a command pays only for the models that it touches.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        """A copy with those fields changed. Their names are checked, but their values are trusted."""
        fields = self.__pydantic_fields__
        for name in changes:
            if name not in fields:
                raise TypeError(f"{type(self).__name__} has no field {name!r}")
        return self.model_copy(update=changes)


def unwritten(default: T) -> T:
    """A field that is left out of JSON while it has its default, so that a log without it replays to the same text."""
    return Field(default, exclude_if=lambda value: value == default)
