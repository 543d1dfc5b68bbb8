"""`quarterdeck war`."""

import secrets
from dataclasses import asdict

from rich.console import Console
from rich.progress import track

from bot.cli.output import Output
from rules.names import counted
from rules.systems import system_named
from rules.war.simulation import simulate_war, tally_wars


def simulate_wars(name: str, wars: int, factions: int, seed: int | None, quiet: bool) -> Output:
    system = system_named(name)
    seed = secrets.randbelow(10**6) if seed is None else seed
    console = Console(stderr=True)
    numbers = track(range(wars), "At war", console=console, transient=True, disable=quiet or not console.is_terminal)
    found = tally_wars([simulate_war(system, factions, f"{seed}/{number}") for number in numbers])
    lines = [
        f"{system.name}: {counted(wars, 'war')} of {factions} factions, seed {seed}",
        *(f"Faction {letter} won {wins} ({wins / wars:.0%})" for letter, wins in found.wins.items()),
        f"{found.draws} drawn, {found.battles:g} battles a war",
    ]
    if found.halfway_leader_won is not None:
        lines.append(f"The leader at half time won {found.halfway_leader_won:.0%}")
    return Output("\n".join(lines), {**asdict(found), "seed": seed})
