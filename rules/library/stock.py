"""The designs and scenarios that ship in `data`. Each file is read when first asked for."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from rules.documents import read_document
from rules.library.designs import Blueprint, inspect_file
from rules.library.scenarios import Scenario, read_scenario
from rules.names import pick
from rules.systems import SYSTEMS, system_called

# The scenarios that every system has come first, since they are where a newcomer starts.
_FIRST = ("duel", "fleet")


def stock_designs(system: str) -> list[Blueprint]:
    return [blueprint for blueprint, _ in _designs(system)]


def stock_file(blueprint: Blueprint) -> Traversable | None:
    return next((file for each, file in _designs(blueprint.system.id) if each == blueprint), None)


@cache
def _designs(system: str) -> tuple[tuple[Blueprint, Traversable], ...]:
    found = _files(system, "designs").values()
    return tuple((each, file) for file in found for each in inspect_file(_read(file), is_new=False).blueprints())


@cache
def scenario_ids() -> tuple[str, ...]:
    return tuple(
        f"{system}/{name}" for system in SYSTEMS for name in dict.fromkeys([*_FIRST, *_files(system, "scenarios")])
    )


def stock_scenarios() -> list[Scenario]:
    return [_scenario(id) for id in scenario_ids()]


def scenario_named(typed: str) -> Scenario:
    title, slash, name = typed.partition("/")
    system = system_called(title)
    wanted = system.id + slash + name if system else typed
    return _scenario(pick(wanted.replace(" ", ""), {id: id for id in scenario_ids()}, "scenario"))


@cache
def _scenario(id: str) -> Scenario:
    system, name = id.split("/")
    designs = [blueprint.design for blueprint in stock_designs(system)]
    return read_scenario(id, SYSTEMS[system], _read(_files(system, "scenarios")[name]), designs)


def _files(system: str, folder: str) -> Mapping[str, Traversable]:
    found = sorted((files("data") / system / folder).iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): file for file in found if file.name.endswith(".toml")}


def _read(file: Traversable) -> dict[str, Any]:
    return read_document(file.read_bytes(), file.name)
