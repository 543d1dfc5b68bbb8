"""`quarterdeck resolve`, whose subcommands are built from each system's procedures."""

from collections.abc import Callable
from typing import Any

import click

from bot.cli.output import Output, as_json_option, seed_option, show
from rules.dice.odds_text import brief
from rules.dice.source import SeededDice, SystemDice
from rules.reference.procedure import Procedure, Rolled
from rules.reference.resolving import Parameter, parameters, read_procedure, resolve
from rules.systems import SYSTEMS


def resolve_group() -> click.Group:
    group = click.Group("resolve", help="Settle one rule, with its working and odds.")
    for system in SYSTEMS.values():
        group.add_command(click.Group(system.id, list(map(_command, system.procedures)), help=system.name))
    return group


def _command(procedure: type[Procedure]) -> click.Command:
    def run(as_json: bool, seed: int | None = None, rolled: str | None = None, **given: object) -> None:
        done = resolve(read_procedure(procedure, given), SystemDice() if seed is None else SeededDice(seed), rolled)
        resolution = done.resolution
        lines = [*resolution.working, resolution.verdict]
        value: dict[str, object] = {"result": resolution.result, "working": list(lines)}
        if isinstance(done.procedure, Rolled) and done.odds and isinstance(resolution.result, int):
            lines.append(brief(done.odds, resolution.result, done.procedure.measure))
            value["mean"] = done.odds.mean
        show(Output("\n".join(lines), value), as_json)

    options = [*map(_option, parameters(procedure)), as_json_option]
    if issubclass(procedure, Rolled):
        options += [click.option("--rolled", help="Dice thrown by hand, in order, such as 4,6,2."), seed_option]
    callback: Callable[..., Any] = run
    for option in reversed(options):
        callback = option(callback)
    return click.command(procedure.name, help=procedure.about)(callback)


def _option(parameter: Parameter) -> Callable[[Any], Any]:
    flag = f"--{parameter.name.replace('_', '-')}"
    if parameter.type is bool:
        return click.option(f"{flag}/--no-{flag[2:]}", default=parameter.default or False, help=parameter.about)
    return click.option(flag, type=parameter.type, required=parameter.required, help=parameter.about)
