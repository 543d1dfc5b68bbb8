"""`quarterdeck check` and `quarterdeck scenarios`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.cli.output import Output
from rules.documents import LARGEST_FILE, read_document
from rules.library.designs import Inspected, inspect_file, system_of
from rules.library.fleets import fleet_points
from rules.library.scenario_file import read_own_scenario
from rules.library.scenarios import Scenario
from rules.library.stock import stock_scenarios
from rules.library.stock_designs import stock_designs
from rules.names import counted, listed
from rules.ranks import REGULAR
from rules.refusal import Refusal
from rules.tabletop.mission_text import side_aims


def read_bytes(path: Path, most: int) -> bytes:
    """Enough to tell that a file is too large, and no more."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def read_file(path: Path) -> dict[str, Any]:
    return read_document(read_bytes(path, LARGEST_FILE), path.name)


def own_scenario(path: Path, fields: dict[str, Any]) -> Scenario:
    system = system_of(fields)
    return read_own_scenario(path.name, system, fields, [each.design for each in stock_designs(system.id)])


def check_file(path: Path) -> Output:
    fields = read_file(path)
    summary = []
    if "sides" in fields:
        scenario = own_scenario(path, fields)
        summary = ["", *_summary(scenario)]
        system = scenario.system
        ships = [
            Inspected(each.name, system, system.shipyard.design_model.model_validate(each.design))
            for each in scenario.entries
        ]
    else:
        ships = list(inspect_file(fields).ships)

    lines, found = [], []
    for ship in ships:
        points = ship.system.shipyard.points(ship.design, REGULAR) if ship.design else None
        found.append({"name": ship.name, "system": ship.system.id, "points": points, "problems": ship.problems})
        lines += [f"{ship.name}: {problem}" for problem in ship.problems]
        if ship.design:
            lines.append(f"{ship.name} is legal, at {points:g} points. {ship.system.shipyard.outline(ship.design)}.")
    exit_code = 2 if any(ship.problems for ship in ships) else 0
    return Output(
        "\n".join([*lines, *summary]).strip() or "Its parts are legal.", {"ships": found}, exit_code=exit_code
    )


def _summary(scenario: Scenario) -> Iterator[str]:
    """The file as it was understood, so that its author can see a slip that is not an error."""
    mission, names = scenario.mission, [entry.name for entry in scenario.entries]
    terrain = (counted(count, type) for type, count in Counter(each.type for each in mission.terrain).items())
    rounds = counted(mission.rounds or scenario.system.last_round, "round")
    yield f"{scenario.title} can be played: {listed([f'at most {rounds}', *terrain])}."
    for side in scenario.sides:
        fleet = scenario.fleet(side)
        forces = (
            [f"{counted(len(fleet), 'ship')} of {fleet_points(scenario.system, fleet):.10g} points"] if fleet else []
        )
        forces += [f"{scenario.points[side]} points of its own"] if side in scenario.points else []
        yield f"{mission.side_name(side)} has {listed(forces)}."
        yield from (f"  {entry.name} arrives in round {entry.arrives}." for entry in fleet if entry.arrives > 1)
        yield from (f"  {aim}." for aim in side_aims(mission, side, names))


def list_scenarios() -> Output:
    scenarios = stock_scenarios()
    width = max(len(each.id) for each in scenarios)
    return Output(
        "\n".join(f"{each.id:{width}}  {each.about}" for each in scenarios),
        [{"id": each.id, "title": each.title, "about": each.about, "sides": len(each.sides)} for each in scenarios],
    )
