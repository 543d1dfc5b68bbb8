"""How the cost of a round grows. The two sides of each ratio are played turn about, over loopback."""

import asyncio
from io import BytesIO
from statistics import median
from time import perf_counter

from PIL import Image

from rules.battle.board import MOST_SHIPS_A_SIDE
from tools.benchmarks.stored import hosting
from tools.soak.party import Party
from tools.soak.standin import StandIn

BATTLES, ROUNDS, LATE_ROUND = 3, 5, 30


async def time_round(party: Party, *, with_orders: bool = True) -> float:
    """Milliseconds from each Ready that resolves a phase until its report has arrived, over one round."""
    taken, round = 0.0, party.channel.round
    while party.channel.round == round:
        if party.channel.round is None:
            raise RuntimeError("The battle ended before the round that was to be timed.")
        if not (asked := party.asked()):
            raise RuntimeError("The battle asks nothing of either player, so the round would never end.")
        for who in asked if with_orders else ():
            await party.press(who, "Suggest orders", (await party.slash(who, "orders")).answer or {})
        for who in asked:
            await asyncio.sleep(0.02)  # Lets the edits to the last report finish.
            reports, start = len(party.channel.reports), perf_counter()
            if "report follows" in (await party.slash(who, "ready", anyway=True)).text:
                await party.reported(reports + 1)
                taken += perf_counter() - start
                break
    return 1000 * taken


async def against_pillow(system: str) -> tuple[float, float]:
    rounds, encodings = [], []
    async with hosting(1, system) as host:
        for _ in range(BATTLES):
            party = await _fleet_action(host.discord, system)
            for _round in range(ROUNDS):
                if party.channel.round:
                    rounds.append(await time_round(party))
                    encodings.append(_time_pillow(party.channel.picture))
    return median(rounds), median(encodings)


async def late_against_early(system: str) -> tuple[float, float]:
    """Every ship evades, so that all last, and a referee lets the battle outlast its round limit.

    Times are for each report, since fleets that have drawn out of range skip the fire phase.
    """
    late: list[float] = []
    early: list[float] = []
    async with hosting(1, system) as host:
        for _ in range(BATTLES):
            old = await _stand_off(host.discord, system)
            for _round in range(LATE_ROUND - 1):
                await time_round(old, with_orders=False)
            new = await _stand_off(host.discord, system)
            for party, times in (old, late), (new, early):
                reports = len(party.channel.reports)
                times.append(await time_round(party, with_orders=False) / (len(party.channel.reports) - reports))
    return median(late), median(early)


async def many_campaigns_against_few(system: str) -> tuple[float, float]:
    async with hosting(10_000, system) as many, hosting(1_000, system) as few:
        return await _turn_about(system, (many.discord, 6), (few.discord, 6))


async def many_ships_against_few(system: str) -> tuple[float, float]:
    async with hosting(1, system) as host:
        return await _turn_about(system, (host.discord, MOST_SHIPS_A_SIDE), (host.discord, MOST_SHIPS_A_SIDE // 10))


async def print_ratios(system: str) -> None:
    print(f"\n{system + ': a round':52}{'ms':>8}{'against':>9}{'ratio':>8}{'target':>8}")
    for name, (measure, target) in RATIOS.items():
        ours, base = await measure(system)
        print(f"  {name:50}{ours:8.1f}{base:9.1f}{ours / base:7.2f}x{target:7g}x", flush=True)


async def _turn_about(system: str, *sides: tuple[StandIn, int]) -> tuple[float, float]:
    times: tuple[list[float], list[float]] = [], []
    for _ in range(BATTLES):
        parties = [Party(discord) for discord, _ in sides]
        for party, (_, ships) in zip(parties, sides, strict=True):
            await party.begin_battle(system, ships)
            await party.reported(1)
        for _round in range(ROUNDS):
            if all(party.channel.round for party in parties):
                for party, taken in zip(parties, times, strict=True):
                    taken.append(await time_round(party))
    return median(times[0]), median(times[1])


async def _fleet_action(discord: StandIn, system: str, *, refereed: bool = False) -> Party:
    party = Party(discord)
    await party.begin(f"{system}/fleet", refereed=refereed)
    await party.reported(1)
    return party


async def _stand_off(discord: StandIn, system: str) -> Party:
    party = await _fleet_action(discord, system, refereed=True)
    for who in party.players:
        await party.slash(who, "act", ship="all", order="evade", standing=True)
    return party


def _time_pillow(png: bytes) -> float:
    picture = Image.open(BytesIO(png)).convert("RGB").resize((1600, 1200), Image.Resampling.NEAREST)
    start = perf_counter()
    picture.save(BytesIO(), "PNG")
    return 1000 * (perf_counter() - start)


RATIOS = {
    "of `fleet`, against Pillow's PNG of 1600x1200": (against_pillow, 2),
    f"round {LATE_ROUND}, against round 1, a report": (late_against_early, 1.2),
    "with 10,000 campaigns stored, against 1,000": (many_campaigns_against_few, 1.2),
    "with ten times the ships": (many_ships_against_few, 15),
}
