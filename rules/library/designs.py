"""Design files: one ship's fields, or a list of them under `ships`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from rules.battle.board import Design
from rules.battle.system import AnySystem, BadDesign
from rules.fields import problems_in
from rules.names import LONGEST_NAME, key, listed
from rules.refusal import Refusal, quoted
from rules.systems import SYSTEMS, system_named

MOST_SHIPS_A_FILE = 200


@dataclass(frozen=True)
class Blueprint:
    """A legal design, with the system that it is for."""

    system: AnySystem
    design: Design

    @property
    def id(self) -> str:
        return f"{self.system.id}/{self.design.name}"


@dataclass(frozen=True)
class Inspected:
    """One ship of a file. It has either a design or problems."""

    name: str
    system: AnySystem
    design: Design | None = None
    problems: Sequence[str] = ()


def system_of(fields: Mapping[str, Any]) -> AnySystem:
    if "system" not in fields:
        raise Refusal(f'The file does not say its system. Add a first line such as: system = "{next(iter(SYSTEMS))}"')
    return system_named(str(fields["system"]))


def inspect_designs(fields: Mapping[str, Any]) -> list[Inspected]:
    system = system_of(fields)
    rest = {field: value for field, value in fields.items() if field != "system"}
    ships = rest.get("ships", [rest])
    if not (isinstance(ships, list) and ships and all(isinstance(ship, dict) for ship in ships)):
        raise Refusal("“ships” must be a list of designs. In TOML, start each with a line of [[ships]].")
    if "ships" in rest and (stray := rest.keys() - {"ships", "name"}):
        raise Refusal(f"{quoted(listed(sorted(stray)))} belongs to no ship. Move it under a [[ships]] line.")
    if len(ships) > MOST_SHIPS_A_FILE:
        raise Refusal(f"That file has {len(ships)} ships, and the most is {MOST_SHIPS_A_FILE}. Split it.")

    inspected: dict[str, Inspected] = {}
    for number, ship in enumerate(ships, 1):
        one = _inspect(system, ship, f"Ship {number}")
        if key(one.name) in inspected:
            one = Inspected(f"{one.name} (ship {number})", system, problems=["name: used twice. Rename one."])
        inspected[key(one.name)] = one
    return list(inspected.values())


def read_designs(fields: Mapping[str, Any]) -> list[Blueprint]:
    """Every design in a file, or a refusal of the whole file."""
    ships = inspect_designs(fields)
    if problems := [f"{ship.name}: {problem}" for ship in ships for problem in ship.problems]:
        more = [f"…and {len(problems) - 8} more."] if len(problems) > 8 else []
        raise Refusal("\n".join(["Nothing was read, because of this:", *problems[:8], *more]))
    return [Blueprint(ship.system, ship.design) for ship in ships if ship.design]


def _inspect(system: AnySystem, fields: Mapping[str, Any], unnamed: str) -> Inspected:
    name = " ".join(str(fields.get("name", "")).split())[:LONGEST_NAME]
    name = name if name and name.isprintable() else unnamed
    try:
        design = system.read_design(fields)
    except ValidationError as error:
        return Inspected(name, system, problems=problems_in(error))
    except BadDesign as bad:
        return Inspected(name, system, problems=bad.problems)
    return Inspected(design.name, system, design)
