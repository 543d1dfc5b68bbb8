"""Design files: one ship's fields, or a list of them under `ships`, and any parts that they use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pydantic import ValidationError

from rules.battle.board import Design
from rules.battle.shipyard import BadDesign, Fields, Parts
from rules.battle.system import AnySystem
from rules.fields import problems_in
from rules.names import LONGEST_NAME, key, listed
from rules.refusal import Refusal, quoted
from rules.systems import SYSTEMS, system_named

T = TypeVar("T")

MOST_SHIPS_A_FILE = 200
# Finding the nearest name to each wrong one is slow, and nobody reads so many.
MOST_PROBLEMS = 100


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


@dataclass(frozen=True)
class DesignFile:
    system: AnySystem
    ships: Sequence[Inspected]
    parts: Parts

    def blueprints(self) -> list[Blueprint]:
        """Every design, or a refusal of the whole file."""
        _refuse_if([f"{ship.name}: {problem}" for ship in self.ships for problem in ship.problems])
        return [Blueprint(self.system, ship.design) for ship in self.ships if ship.design]


def system_of(file: Fields) -> AnySystem:
    if "system" in file:
        return system_named(str(file["system"]))
    for system in SYSTEMS.values():
        if system.shipyard.foreign_ships(file) is not None:
            return system
    raise Refusal(f'The file does not say its system. Add a first line such as: system = "{next(iter(SYSTEMS))}".')


def inspect_file(file: Fields, known_parts: Parts | None = None, *, is_new: bool = True) -> DesignFile:
    """Its ships may use the file's own parts, and those that are known already. Stock ships are not new."""
    system = system_of(file)
    parts = {kind: _read_parts(system, kind, file) for kind in system.shipyard.part_kinds if kind in file}
    usable = {kind: [*(known_parts or {}).get(kind, ()), *parts.get(kind, ())] for kind in system.shipyard.part_kinds}
    ships = _own_ships(file, parts) if "system" in file else system.shipyard.foreign_ships(file) or ()
    _check_length("ships", ships)

    inspected: dict[str, Inspected] = {}
    for number, fields in enumerate(ships, 1):
        design, problems = _attempt(system.shipyard.read_design, fields, usable)
        if design and is_new:
            _, problems = _attempt(system.shipyard.check_new, design)
        name = design.name if design else _name_in(fields, f"Ship {number}")
        if key(name) in inspected:
            name, design, problems = f"{name} (ship {number})", None, ["name: used twice. Rename one."]
        inspected[key(name)] = Inspected(name, system, None if problems else design, problems)
        if number < len(ships) and sum(len(each.problems) for each in inspected.values()) > MOST_PROBLEMS:
            unread = Inspected("The rest", system, None, ["not checked. Mend these first."])
            return DesignFile(system, [*inspected.values(), unread], parts)
    return DesignFile(system, list(inspected.values()), parts)


def _own_ships(file: Fields, parts: Parts) -> Sequence[Fields]:
    rest = {field: value for field, value in file.items() if field != "system" and field not in parts}
    if "ships" not in rest:
        return [rest] if rest or not parts else []
    if stray := rest.keys() - {"ships", "name"}:
        raise Refusal(f"{quoted(listed(sorted(stray)))} belongs to no ship. Move it under a [[ships]] line.")
    return _tables(rest, "ships")


def _read_parts(system: AnySystem, kind: str, file: Fields) -> list[Fields]:
    parts, all_problems = [], []
    written = _tables(file, kind)
    _check_length(kind, written)
    for number, fields in enumerate(written, 1):
        part, problems = _attempt(system.shipyard.read_part, kind, fields)
        parts += [part] if part else []
        all_problems += [f"{_name_in(fields, f'{kind} {number}')}: {problem}" for problem in problems]
        if len(all_problems) > MOST_PROBLEMS:
            break
    _refuse_if(all_problems)
    return parts


def _tables(file: Fields, field: str) -> list[Fields]:
    found = file[field]
    if not (isinstance(found, list) and found and all(isinstance(each, dict) for each in found)):
        raise Refusal(f"“{field}” must be a list. In TOML, start each of them with a line of [[{field}]].")
    return found


def _check_length(what: str, found: Sequence[Fields]) -> None:
    if len(found) > MOST_SHIPS_A_FILE:
        raise Refusal(f"That file has {len(found)} {what}, and the most is {MOST_SHIPS_A_FILE}. Split it.")


def _attempt(read: Callable[..., T], *arguments: object) -> tuple[T | None, Sequence[str]]:
    try:
        return read(*arguments), ()
    except ValidationError as error:
        return None, problems_in(error)
    except BadDesign as bad:
        return None, bad.problems
    except Refusal as refusal:
        return None, [str(refusal)]


def _name_in(fields: Fields, otherwise: str) -> str:
    name = " ".join(str(fields.get("name", "")).split())[:LONGEST_NAME]
    return name if name and name.isprintable() else otherwise


def _refuse_if(problems: Sequence[str]) -> None:
    if problems:
        more = [f"…and {len(problems) - 8} more."] if len(problems) > 8 else []
        raise Refusal("\n".join(["Nothing was read, because of this:", *problems[:8], *more]))
