"""The ways in which odds can fall short of exact. Each is one sentence, so that they merge without repeats."""

import re

from rules.dice.limits import MAX_DICE

ENDLESS = "Dice that roll again are followed until what is left is under one in a million."
FAR_TAILS = "Results rarer than one in a million billion may be left out."
ONE_REPEAT = "These are the odds of one repetition."
DICE_LIMIT = f"A roll is refused if it passes {MAX_DICE:,} dice, which these odds do not allow for."
ESTIMATED = "Estimated from"


def sampled(rolls: int) -> str:
    # Two standard errors of a chance of one half, which is the least certain.
    return (
        f"{ESTIMATED} {rolls:,} sample rolls, since exact odds would take too long: "
        f"chances may be out by about {100 / rolls**0.5:.1f} percentage points, and rare results are missed."
    )


def merged(*caveats: str) -> str:
    sentences = (sentence for caveat in dict.fromkeys(caveats) if caveat for sentence in re.split(r"(?<=\.) ", caveat))
    distinct = dict.fromkeys(sentences)
    if ENDLESS in distinct:
        distinct.pop(FAR_TAILS, None)  # The larger gap covers it.
    return " ".join(distinct)
