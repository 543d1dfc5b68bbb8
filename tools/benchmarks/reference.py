"""Every procedure through its slash command, at an ordinary size and at its limits."""

from rules.systems import SYSTEMS
from tools.benchmarks.examples import at_limits, ordinary
from tools.benchmarks.stopwatch import FLOOR, Stopwatch
from tools.benchmarks.table import Table, simulated_server

ODDS = {"ordinary": "4d6kh3+2", "at its limits": "100d20kh50"}


async def time_procedures(system: str, repeats: int = 5) -> dict[str, dict[str, float]]:
    async with simulated_server() as (env, _):
        tables = {size: Table(env, Stopwatch()) for size in ODDS}
        for _repeat in range(repeats):
            for (size, table), examples in zip(tables.items(), (ordinary, at_limits), strict=True):
                who = table.players[0]
                await table.slash(who, FLOOR, FLOOR)
                await table.slash(who, "odds", dice=ODDS[size])
                await table.suggest(who, "rules", "topic", "dam", system=system)
                await table.slash(who, "rules", system=system, topic="damage")
                for procedure in SYSTEMS[system].procedures:
                    answer = await table.slash(who, f"resolve-{system} {procedure.name}", **examples(procedure))
                    if answer.components:
                        await table.press(who, "Roll again", answer)
    return {size: table.watch.medians() for size, table in tables.items()}
