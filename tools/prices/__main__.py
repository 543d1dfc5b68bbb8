"""`python -m tools.prices [--steps STEP...] [SYSTEM...]`: docs/prices.md describes the steps."""

import argparse
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

from rules.systems import SYSTEMS
from tools.prices.battles import Record
from tools.prices.check import is_even, pairing_scores, score_against_stock
from tools.prices.fit import FORMULAS, fit, gather
from tools.prices.search import best_buys

STEPS = ("gather", "fit", "check", "search")
FINALISTS, FINAL_BATTLES = 3, 50

parser = argparse.ArgumentParser(prog="python -m tools.prices", description=__doc__)
parser.add_argument("systems", nargs="*", default=list(SYSTEMS))
parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
parser.add_argument("--folder", type=Path, default=Path(".prices"), help="where battles are kept for the fit")
parser.add_argument("--seed", default="1")
parser.add_argument("--gather", type=int, default=5000, help="how many battles the fit should have")
parser.add_argument("--pairings", type=int, default=60, help="for the check")
parser.add_argument("--battles", type=int, default=20, help="for each of those pairings")
parser.add_argument("--designs", type=int, default=120, help="for the search to try")
asked = parser.parse_args()
if unknown := set(asked.systems) - set(SYSTEMS):
    parser.error(f"there is no system {unknown.pop()}. Choose from {', '.join(SYSTEMS)}.")

asked.folder.mkdir(parents=True, exist_ok=True)
for system in map(SYSTEMS.__getitem__, asked.systems):
    print(system.name, flush=True)
    record = Record(system, asked.folder / f"{system.id}.jsonl")
    if "gather" in asked.steps and system.id in FORMULAS:
        kept = len(list(record))
        gather(record, max(asked.gather - kept, 0), Random(f"gather {asked.seed} {kept}"))
    if "fit" in asked.steps and system.id in FORMULAS:
        print(f"  In use: {FORMULAS[system.id].WEIGHTS}\n  Fitted: {fit(record)}", flush=True)
    if "check" in asked.steps:
        scores = list(islice(pairing_scores(system, asked.battles, Random(f"check {asked.seed}")), asked.pairings))
        print(f"  {sum(map(is_even, scores))} of {len(scores)} pairings are within 30 to 70%.")
        print(f"  In the median one the better fleet takes {median(max(s, 1 - s) for s in scores):.0%}.", flush=True)
    if "search" in asked.steps:
        random = Random(f"search {asked.seed}")
        for ship in best_buys(record, asked.designs, random)[:FINALISTS]:
            # Fresh battles, since the search's own scores flatter whatever was lucky.
            if (score := score_against_stock(ship, FINAL_BATTLES, random)) is not None:
                print(f"  Takes {score:.0%} from stock fleets: {ship}", flush=True)
