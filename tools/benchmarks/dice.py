"""Parse + roll + format, against the d20 library."""

import itertools
import json
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
D20_VERSION = "1.1.2"
ROUNDS = 15
BATCH = 100
LARGE_BATCH = 10  # d20 takes milliseconds over each large pool.

# Each expression in our notation and in d20's. It has no per-die count, so none is compared.
CASES = {
    "one die": ("1d20", "1d20"),
    "attack": ("1d20+7", "1d20+7"),
    "advantage": ("2d20kh1+4", "2d20kh1+4"),
    "reroll": ("2d6ro<=2+3", "2d6ro<3+3"),
    "explode": ("7d10!", "7d10e10"),
    "arithmetic": ("(3d8+2)*2-1d4/2", "(3d8+2)*2-1d4/2"),
    "many terms": ("1d4+2d6+3d8+4d10+5d12+6d20+1d100-9",) * 2,
    "large pool": ("500d6", "500d6"),
    "large keep": ("200d20kh50", "200d20kh50"),
    "large mixed": ("120d8ro<=2!kl40", "120d8ro<3e8kl40"),
}


def compare() -> list[tuple[str, float, float]]:
    """Each case's name, our median µs and d20's, with the two engines taking turns."""
    results = []
    unseen = itertools.count(1)
    with _timer(Path(sys.executable), "quarterdeck") as ours, _timer(_d20_python(), "d20") as theirs:
        for kind, (name, (our_text, their_text)) in itertools.product(("repeated", "new"), CASES.items()):
            batch = LARGE_BATCH if name.startswith("large") else BATCH
            our_times, their_times = [], []
            for _ in range(ROUNDS):
                # Adding a number never used before defeats every cache on both sides.
                endings = [f"+{next(unseen)}" if kind == "new" else "" for _ in range(batch)]
                our_times.append(ours([our_text + ending for ending in endings]))
                their_times.append(theirs([their_text + ending for ending in endings]))
            results.append((f"{kind}: {name}", statistics.median(our_times), statistics.median(their_times)))
    return results


@contextmanager
def _timer(python: Path, engine: str) -> Iterator[Callable[[list[str]], float]]:
    command = [str(python), "-m", "tools.benchmarks.dice_worker", engine]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as worker:

        def time_batch(expressions: list[str]) -> float:
            assert worker.stdin is not None
            assert worker.stdout is not None
            print(json.dumps(expressions), file=worker.stdin, flush=True)
            if not (answer := worker.stdout.readline()):
                raise RuntimeError(f"the {engine} worker stopped; its error is above")
            return float(answer)

        yield time_batch


def _d20_python() -> Path:
    """d20 pins an old parser that overwrites the `lark` package, so it gets an environment of its own."""
    environment = ROOT / ".venv-d20"
    python = environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    if subprocess.run([python, "-c", "import d20"], capture_output=True).returncode:
        install = ["pip", "install", "--quiet", f"d20=={D20_VERSION}"]
        subprocess.run([python, "-m", *install], check=True, stdout=sys.stderr)
    return python
