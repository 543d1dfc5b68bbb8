"""Times one dice engine, in a process of its own. Run as `python -m tools.benchmarks.dice_worker ENGINE`.

Each line of input is a JSON list of expressions; each line of output is the mean µs to parse, roll and
format one. Engines are imported late because neither is installed in the other's environment.
"""

import json
import sys
import time
from collections.abc import Callable


def _quarterdeck() -> Callable[[str], str]:
    from rules.dice.rolling import roll
    from rules.dice.source import SystemDice
    from rules.dice.text import show

    return lambda text: show(roll(text, SystemDice()), markdown=True)


def _d20() -> Callable[[str], str]:
    import d20

    return lambda text: str(d20.roll(text))


def main(engine: str) -> None:
    reply_to = {"quarterdeck": _quarterdeck, "d20": _d20}[engine]()
    reply_to("1d2")  # Building the parser is start-up, not rolling.
    for line in sys.stdin:
        expressions = json.loads(line)
        started = time.process_time()  # Processor time, so that other programs disturb it less.
        for expression in expressions:
            reply_to(expression)
        print((time.process_time() - started) / len(expressions) * 1e6, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
