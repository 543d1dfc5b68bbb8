"""The scenarios that ship in `data`. Each file is read when first asked for."""

from functools import cache

from rules.battle.system import AnySystem
from rules.library.mission_kits import has_missions
from rules.library.mission_plans import MISSIONS, mission_plan
from rules.library.missions import outline, usual_budgets
from rules.library.scenario_file import read_scenario
from rules.library.scenarios import Scenario
from rules.library.stock_designs import data_files, read_data, stock_designs
from rules.names import pick
from rules.systems import SYSTEMS, system_called

# The scenarios that every system has come first, since they are where a newcomer starts.
_FIRST = ("duel", "fleet")


@cache
def scenario_ids() -> tuple[str, ...]:
    return tuple(f"{system}/{name}" for system in SYSTEMS for name in [*_set_pieces(system), *_missions(system)])


def set_piece_ids() -> list[str]:
    """The scenarios that have files of their own, which leaves out the stock missions."""
    return [f"{system}/{name}" for system in SYSTEMS for name in _set_pieces(system)]


def stock_missions(system: str) -> list[Scenario]:
    return [_scenario(f"{system}/{name}") for name in _missions(system)]


def stock_scenarios() -> list[Scenario]:
    return [_scenario(id) for id in scenario_ids()]


def scenario_named(typed: str) -> Scenario:
    title, slash, name = typed.partition("/")
    system = system_called(title)
    wanted = system.id + slash + name if system else typed
    return _scenario(pick(wanted.replace(" ", ""), {id: id for id in scenario_ids()}, "scenario"))


def _set_pieces(system: str) -> list[str]:
    return list(dict.fromkeys([*_FIRST, *data_files(system, "scenarios")]))


def _missions(system: str) -> tuple[str, ...]:
    return MISSIONS if has_missions(system) else ()


def _mission(system: AnySystem, name: str) -> Scenario:
    plan = mission_plan(name)
    return Scenario(
        id=f"{system.id}/{name}",
        system_id=system.id,
        title=plan.title,
        about=plan.about,
        options={},
        entries=(),
        points=usual_budgets(system, name),
        mission=outline(name),
        stock_mission=name,
        most_sides=plan.most_sides,
    )


@cache
def _scenario(id: str) -> Scenario:
    system, name = id.split("/")
    if name in MISSIONS:
        return _mission(SYSTEMS[system], name)
    designs = [blueprint.design for blueprint in stock_designs(system)]
    return read_scenario(id, SYSTEMS[system], read_data(data_files(system, "scenarios")[name]), designs)
