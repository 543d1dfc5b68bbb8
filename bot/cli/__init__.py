"""The `quarterdeck` command. Each subcommand imports what it needs when it runs, so that `roll` starts fast."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import Output
from rules.refusal import Refusal

app = typer.Typer(
    help="A Discord game master for ship wargames.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with locals could show the token.
    pretty_exceptions_enable=False,
)

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Seed = Annotated[int | None, typer.Option(help="Get the same dice every time.")]


@app.command()
def run() -> None:
    """Run the bot. Reads DISCORD_TOKEN and DATABASE_URL from the environment or .env."""
    from bot.cli.run import run_bot

    run_bot()


@app.command()
def demo(
    scenario: Annotated[str | None, typer.Argument(help="The battle to have ready. Default: a duel.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play with the same bot on a simulated Discord in your browser. No token is needed."""
    try:
        from bot.cli.demo import run_demo
    except ModuleNotFoundError as error:
        raise Refusal(f"The demo needs {error.name}. In the project's folder, run: pip install '.[demo]'") from None
    run_demo(scenario, port, browser)


@app.command(context_settings={"ignore_unknown_options": True})
def roll(
    expression: Annotated[list[str], typer.Argument(help="Such as 2d6+3 or 4d6kh3.")],
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Roll any dice."""
    from rules.dice import rolling, source, text

    rolled = rolling.roll(" ".join(expression), source.SystemDice() if seed is None else source.SeededDice(seed))
    _show(Output(text.show(rolled, markdown=False), {"total": rolled.total, "dice": rolled.dice}), as_json)


@app.command()
def check(file: Path, as_json: Json = False) -> None:
    """Check a design, fleet or scenario file."""
    from bot.cli.library import check_file

    _show(check_file(file), as_json)


@app.command()
def scenarios(as_json: Json = False) -> None:
    """List the stock scenarios."""
    from bot.cli.library import list_scenarios

    _show(list_scenarios(), as_json)


@app.command()
def simulate(
    scenario: Annotated[str, typer.Argument(help="One of `quarterdeck scenarios`, or a scenario file.")],
    battles: Annotated[int, typer.Option(min=1, max=1_000_000)] = 100,
    seed: Seed = None,
    pilots: Annotated[str, typer.Option(help="In side order: expert, charge or random. One serves all.")] = "expert",
    as_json: Json = False,
) -> None:
    """Have pilots fight a scenario many times."""
    from bot.cli.simulate import simulate_scenario

    _show(simulate_scenario(scenario, battles, seed, pilots, quiet=as_json), as_json)


def main() -> None:
    try:
        app()
    except Refusal as refusal:
        typer.echo(refusal, err=True)
        sys.exit(2)


def _show(output: Output, as_json: bool) -> None:
    typer.echo(json.dumps(output.value) if as_json else output.text)
    if output.failed:
        raise typer.Exit(2)
