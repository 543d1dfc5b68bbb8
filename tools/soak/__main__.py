"""`python -m tools.soak`."""

import asyncio
import shutil
from pathlib import Path
from tempfile import mkdtemp

import click

from tools.soak.killing import soak


@click.command()
@click.option("--kills", default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(kills: int, seed: int) -> None:
    """Kill the bot at random points in play, and check that nothing was lost or doubled."""
    folder = Path(mkdtemp(prefix="quarterdeck-soak-"))
    counted, problems = asyncio.run(soak(folder, kills, seed))
    for name, number in counted.items():
        click.echo(f"{number:8,} {name}")
    if problems:
        raise click.ClickException("\n".join([*problems, f"The database and the log are in {folder}"]))
    shutil.rmtree(folder)
    click.echo("Nothing was lost or doubled.")


main()
