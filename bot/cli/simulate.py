"""`quarterdeck simulate`."""

import secrets
from dataclasses import asdict
from pathlib import Path

from rich.console import Console
from rich.progress import track

from bot.cli.library import own_scenario, read_file
from bot.cli.output import Output
from rules.battle.muster import autopilot
from rules.battle.pilots import PILOTS
from rules.battle.simulation import simulate, tally
from rules.library.stock import scenario_named
from rules.names import counted, pick
from rules.refusal import Refusal


def simulate_scenario(name: str, battles: int, seed: int | None, typed_pilots: str, quiet: bool) -> Output:
    path = Path(name)
    scenario = own_scenario(path, read_file(path)) if path.suffix else scenario_named(name)
    pilots = [pick(typed, {pilot: pilot for pilot in PILOTS}, "pilot") for typed in typed_pilots.split(",")]
    if len(pilots) == 1:
        pilots *= len(scenario.sides)
    if len(pilots) != len(scenario.sides):
        raise Refusal(f"{scenario.id} has {len(scenario.sides)} sides. Name a pilot for each, or one for all.")
    by_side = dict(zip(scenario.sides, pilots, strict=True))
    muster = scenario.muster([autopilot(side, pilot) for side, pilot in by_side.items()])

    seed = secrets.randbelow(10**6) if seed is None else seed
    console = Console(stderr=True)
    numbers = track(
        range(battles), "Fighting", console=console, transient=True, disable=quiet or not console.is_terminal
    )
    found = tally(scenario.sides, [simulate(scenario.system, muster, f"{seed}/{number}") for number in numbers])
    lines = [
        f"{scenario.id}: {counted(battles, 'battle')}, seed {seed}",
        *(f"Side {side} ({by_side[side]}) won {wins} ({wins / battles:.0%})" for side, wins in found.wins.items()),
        f"{found.draws} drawn, {found.timeouts} reached the round limit, median {found.median_rounds:g} rounds",
    ]
    return Output("\n".join(lines), {**asdict(found), "seed": seed})
