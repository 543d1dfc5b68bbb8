"""The `quarterdeck` command. Each subcommand imports what it needs when it runs, so that `roll` starts fast."""

import json
import sys
from pathlib import Path

import click

from bot.cli.output import Output
from rules.refusal import Refusal

_as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value and nothing else.")
_seed = click.option("--seed", type=int, help="Get the same dice every time.")


@click.group()
def app() -> None:
    """A Discord game master for ship wargames."""


@app.command("run")
def _run() -> None:
    """Run the bot. Reads DISCORD_TOKEN and DATABASE_URL from the environment or .env."""
    from bot.cli.run import run_bot

    run_bot()


@app.command("demo")
@click.argument("scenario", required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: any free port.")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
def _demo(scenario: str | None, port: int, browser: bool) -> None:
    """Play on a simulated Discord in your browser, with no token. SCENARIO is a duel unless given."""
    try:
        from bot.cli.demo import run_demo
    except ModuleNotFoundError as error:
        raise Refusal(f"The demo needs {error.name}. In the project's folder, run: pip install '.[demo]'") from None
    run_demo(scenario, port, browser)


@app.command("roll", context_settings={"ignore_unknown_options": True})
@click.argument("expression", nargs=-1, required=True)
@_seed
@_as_json
def _roll(expression: tuple[str, ...], seed: int | None, as_json: bool) -> None:
    """Roll any dice, such as 2d6+3 or 4d6kh3."""
    from rules.dice import rolling, source, text

    rolled = rolling.roll(" ".join(expression), source.SystemDice() if seed is None else source.SeededDice(seed))
    _show(Output(text.show(rolled, markdown=False), {"total": rolled.total, "dice": rolled.dice}), as_json)


@app.command("check")
@click.argument("file", type=Path)
@_as_json
def _check(file: Path, as_json: bool) -> None:
    """Check a design, fleet or scenario file."""
    from bot.cli.library import check_file

    _show(check_file(file), as_json)


@app.command("scenarios")
@_as_json
def _scenarios(as_json: bool) -> None:
    """List the stock scenarios."""
    from bot.cli.library import list_scenarios

    _show(list_scenarios(), as_json)


@app.command("simulate")
@click.argument("scenario")
@click.option("--battles", type=click.IntRange(1, 1_000_000), default=100, show_default=True)
@_seed
@click.option("--pilots", default="expert", help="In side order: expert, charge or random. One serves all.")
@_as_json
def _simulate(scenario: str, battles: int, seed: int | None, pilots: str, as_json: bool) -> None:
    """Have pilots fight a stock scenario, or a scenario file, many times."""
    from bot.cli.simulate import simulate_scenario

    _show(simulate_scenario(scenario, battles, seed, pilots, quiet=as_json), as_json)


def main() -> None:
    try:
        app()
    except Refusal as refusal:
        click.echo(refusal, err=True)
        sys.exit(2)


def _show(output: Output, as_json: bool) -> None:
    click.echo(json.dumps(output.value) if as_json else output.text)
    if output.failed:
        sys.exit(2)
