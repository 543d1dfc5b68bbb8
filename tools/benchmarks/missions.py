"""How each stock scenario and mission plays between autopilots, against its targets.

`python -m tools.benchmarks.missions --battles 50 loe/ /escort` plays fewer battles of fewer of them.
"""

import argparse
from collections.abc import Mapping, Sequence

from rules.battle.battle_setup import autopilot
from rules.battle.board import SIDES, Side
from rules.battle.simulation import Tally, simulate, tally
from rules.library.fleets import generate_fleet
from rules.library.muster import Muster
from rules.library.scenarios import Scenario
from rules.library.stock import stock_scenarios

BATTLES = 200
_HEADER = f"{'* is a miss':26}{'Rounds':>8}{'1st shot':>10}{'Home':>7}{'v brawler':>11}  Wins by side"


def print_table(scenarios: Sequence[Scenario], battles: int = BATTLES, seed: str = "", rivalry: bool = True) -> None:
    """With `rivalry`, each mission is played half as often again against a pilot that ignores its objectives."""
    print(f"\n{_HEADER}")
    won = lost = 0
    for scenario in scenarios:
        against = ""
        if scenario.stock_mission and rivalry:
            wins, losses = _against_brawler(scenario, battles // 2, seed)
            won, lost, against = won + wins, lost + losses, f"{wins / (wins + losses):.0%} "
        for count in range(len(scenario.sides), len(scenario.possible_sides) + 1):
            played = play(scenario, dict.fromkeys(SIDES[:count], "expert"), battles, seed)
            is_usual = count == len(scenario.sides)
            name = scenario.id if is_usual else f"  with {count} sides"
            print(row(name, scenario, played, against if is_usual else ""), flush=True)
    if won + lost:
        share = won / (won + lost)
        print(f"Against the brawler, over these missions: {_marked(f'{share:.1%}', share >= 0.65)}")


def print_sizes(scenarios: Sequence[Scenario], sizes: Sequence[float], battles: int, seed: str) -> None:
    print(f"\n{'Wins of side A, by its size':30}" + "".join(f"{size:>7g} " for size in sizes))
    for scenario in (each for each in scenarios if each.stock_mission):
        tallies = (play(scenario, dict.fromkeys(scenario.sides, "expert"), battles, seed, size) for size in sizes)
        shares = (each.wins["A"] / (battles - each.draws or 1) for each in tallies)
        cells = (_marked(f"{share:7.0%}", 0.3 <= share <= 0.7) for share in shares)
        print(f"{scenario.id:30}{''.join(cells)}", flush=True)


def play(scenario: Scenario, pilots: Mapping[Side, str], battles: int, seed: str, size: float = 0) -> Tally:
    """Each battle has its own dice, and its own fleets where they are generated."""
    players = [autopilot(side, pilot) for side, pilot in pilots.items()]
    seeds = [f"{seed}{number}" for number in range(battles)]
    setups = (scenario.battle_setup(players, muster=_muster(scenario, each, size)) for each in seeds)
    outcomes = [simulate(scenario.system, setup, each) for setup, each in zip(setups, seeds, strict=True)]
    return tally(list(pilots), outcomes)


def _muster(scenario: Scenario, seed: str, size: float) -> Muster:
    """With a size, side A brings that share of its usual points, as a player brings a fleet."""
    own = generate_fleet(scenario.system, "A", size * scenario.points["A"], seed) if size else []
    return Muster(own=[ship.but(commander=autopilot("A").id) for ship in own], seed=seed)


def row(name: str, scenario: Scenario, played: Tally, against: str = "") -> str:
    """Only a mission is held to the targets for wins and crews. Shares are of the battles that had a winner."""
    is_mission = bool(scenario.stock_mission)
    is_duel = len(scenario.entries) == 2
    rounds = _marked(f"{played.median_rounds:g}", played.median_rounds <= (6 if is_duel else 8))
    first = played.first_shot_round
    shot = _marked(f"{first:g}", first <= 2) if first else "none*"
    home = played.losers_home or 0
    crews = _marked(f"{home:.0%}", home >= 0.5 or not is_mission)
    leeway = 0.2 if len(played.wins) == 2 else 0.15
    shares = [wins / (played.battles - played.draws or 1) for wins in played.wins.values()]
    is_fair = all(round(abs(share - 1 / len(shares)), 6) <= leeway for share in shares)
    wins = _marked(" / ".join(f"{share:.0%}" for share in shares), is_fair or not is_mission)
    draws = f" ({played.draws} drawn)" if played.draws else ""
    return f"{name:26}{rounds:>8}{shot:>10}{crews:>7}{against:>11}  {wins}{draws}"


def _against_brawler(scenario: Scenario, battles: int, seed: str) -> tuple[int, int]:
    """The expert's wins and losses. It takes each side in turn, with the same fleets."""
    as_a = play(scenario, {"A": "expert", "B": "brawler"}, battles // 2, seed).wins
    as_b = play(scenario, {"A": "brawler", "B": "expert"}, battles // 2, seed).wins
    return as_a["A"] + as_b["B"], as_a["B"] + as_b["A"]


def _marked(figure: str, is_met: bool) -> str:
    return figure + (" " if is_met else "*")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", default=[""], help="parts of the ids of the scenarios to play")
    parser.add_argument("--battles", type=int, default=BATTLES)
    parser.add_argument("--seed", default="")
    parser.add_argument("--no-brawler", action="store_true")
    parser.add_argument("--sizes", type=float, nargs="+", help="only side A's wins, with these shares of its points")
    asked = parser.parse_args()
    chosen = [each for each in stock_scenarios() if any(part in each.id for part in asked.ids)]
    if asked.sizes:
        print_sizes(chosen, asked.sizes, asked.battles, asked.seed)
    else:
        print_table(chosen, asked.battles, asked.seed, rivalry=not asked.no_brawler)
