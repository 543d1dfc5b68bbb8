"""The eras and peoples that generated fleets come from, as each system's `navies.toml` gives them."""

from collections.abc import Mapping
from functools import cache

from pydantic import JsonValue

from rules.battle.board import Design
from rules.frozen import Frozen
from rules.library.stock_designs import data_files, read_data, stock_designs


class Navy(Frozen):
    name: str
    designs: tuple[str, ...]
    """Its stock warships."""
    ship_names: tuple[str, ...]
    fields: Mapping[str, tuple[JsonValue, ...]] = {}
    """What marks any other design as one of its own: the values that these fields may have."""
    meets: tuple[str, ...] = ()
    """The navies that are sent against it, the most suitable first. With none, its own kind."""
    reserve: bool = False
    """It only fills gaps between the other navies' prices, and is in no usual fleet."""
    at_sea: bool = False
    """A war that it fights is over ports, and not worlds."""

    @property
    def enemies(self) -> tuple[str, ...]:
        return self.meets or (self.name,)

    def claims(self, design: Design) -> bool:
        return all(getattr(design, field) in values for field, values in self.fields.items())


@cache
def navies(system: str) -> Mapping[str, Navy]:
    """By name. The first is the system's usual one."""
    written = read_data(data_files(system, ".")["navies"])
    return {each["name"]: Navy.model_validate(each) for each in written["navies"]}


def usual_navy(system: str) -> Navy:
    return next(iter(navies(system).values()))


def warships(system: str, navy: Navy) -> list[Design]:
    known = {blueprint.design.name: blueprint.design for blueprint in stock_designs(system)}
    return [known[name] for name in navy.designs]
