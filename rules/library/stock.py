"""The scenarios that ship in `data`. Each file is read when first asked for."""

from functools import cache

from rules.library.scenario_file import read_scenario
from rules.library.scenarios import Scenario
from rules.library.stock_designs import data_files, read_data, stock_designs
from rules.names import pick
from rules.systems import SYSTEMS, system_called

# The scenarios that every system has come first, since they are where a newcomer starts.
_FIRST = ("duel", "fleet")


@cache
def scenario_ids() -> tuple[str, ...]:
    return tuple(
        f"{system}/{name}" for system in SYSTEMS for name in dict.fromkeys([*_FIRST, *data_files(system, "scenarios")])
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
    return read_scenario(id, SYSTEMS[system], read_data(data_files(system, "scenarios")[name]), designs)
