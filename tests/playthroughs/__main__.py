"""Records the playthroughs again with the orders that they hold, so that `git diff` shows what the rules now do."""

import argparse
from pathlib import Path

from tests.playthroughs.director import record
from tests.playthroughs.transcript import file_of, openings, replay

parser = argparse.ArgumentParser(prog="python -m tests.playthroughs", description=__doc__)
parser.add_argument("prefix", nargs="?", default="", help="only those whose names start so, as in slag/duel")
mode = parser.add_mutually_exclusive_group()
mode.add_argument("--afresh", action="store_true", help="make up new orders, as for a scenario with no recording")
mode.add_argument("--in-full", type=Path, metavar="FOLDER", help="write copies there, with what the digests stand for")
arguments = parser.parse_args()

for name, opening in openings().items():
    if not name.startswith(arguments.prefix):
        continue
    file = file_of(name)
    recorded = record(opening) if arguments.afresh or not file.exists() else file.read_text(encoding="utf-8")
    target = arguments.in_full / f"{name}.txt" if arguments.in_full else file
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(replay(recorded, in_full=bool(arguments.in_full)), encoding="utf-8", newline="\n")
