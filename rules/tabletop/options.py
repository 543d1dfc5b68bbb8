"""A system's optional rules."""

from pydantic import Field


def optional_rule(title: str, description: str, on: bool = False) -> bool:
    """A field of an options model that the lobby's menu offers."""
    return Field(on, title=title, description=description)
