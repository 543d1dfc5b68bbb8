"""`python -m tools.fuzz [--seconds N] [WORD...]` runs atheris on each parser whose name holds one of the words."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

from tools.fuzz.targets import TARGETS

parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description=__doc__)
parser.add_argument("--seconds", type=int, default=10, help="for each parser")
parser.add_argument("words", nargs="*", default=[""])
asked = parser.parse_args()

folder, failures = Path(mkdtemp(prefix="quarterdeck-fuzz-")), 0
for name in (name for name in TARGETS if any(word in name for word in asked.words)):
    corpus = folder / name
    corpus.mkdir()
    for number, sample in enumerate(TARGETS[name].samples):
        (corpus / str(number)).write_bytes(sample)
    # libFuzzer ends its process, so each parser has its own. An input that takes 10 seconds counts as a hang.
    options = [f"-max_total_time={asked.seconds}", "-timeout=10", "-seed=1", f"-artifact_prefix={corpus}-"]
    run = subprocess.run(
        [sys.executable, "-m", "tools.fuzz.worker", name, str(corpus), "-max_len=65536", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    print(f"{name:24}{run.stdout[-3000:] if run.returncode else run.stdout.splitlines()[-1]}", flush=True)
    failures += bool(run.returncode)
sys.exit(f"{failures} failed. The inputs are in {folder}" if failures else 0)
