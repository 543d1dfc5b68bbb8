"""Says why the grammar stopped, and what to type instead.

Several of these forms work on other bots, but not alike, so a guess could give a wrong total unnoticed.
"""

import re
import string

from rules.refusal import quoted

_EXAMPLES = "Try 2d6+3, 4d6kh3 or 6d6t4."


def explain(read: str, rest: str) -> str:
    """`read` is the text that the grammar accepted, and `rest` starts where it stopped."""
    read_so_far = read.rstrip()
    if not rest:
        return _unfinished(read_so_far)
    for character in rest:
        if character.isnumeric() and not character.isascii():
            return f"{quoted(character)} is not a digit that a roll can use. Type 0 to 9."
        if not character.isprintable():
            return f"The roll holds an invisible character (U+{ord(character):04X}). Type it again by hand."
    if rest.startswith("vs") or "vs" in read:
        return (
            "A test ends the roll, and takes one whole number, as in 2d6+1 vs 8. "
            "To set two rolls against each other, subtract, as in 2d6-(2d6+1) vs 0."
        )
    if re.match(r"d ?($|[-+*/()])", rest):
        return "A number must follow “d”: the sides of a die, as in 2d6, or the dice to drop, as in 4d6d1."
    # A number or a bracket takes no modifiers; dice do.
    if re.search(r"(^|[-+*/(#x]) ?[0-9]+$|\)$", read_so_far):
        advice = _after_number(read_so_far, rest)
    elif re.search(r"d[^-+*/(#x]*$", read_so_far):
        advice = _after_dice(read_so_far, rest)
    else:
        advice = None
    return advice or _left_over(read, rest)


def _unfinished(read: str) -> str:
    if not read:
        return f"There is nothing to roll. {_EXAMPLES}"
    if read.count("(") > read.count(")"):
        return "A bracket is left open. Close it, as in (2d6+3)×2."
    return f"The roll stops short: a number or dice must follow {quoted(read[-20:])}. {_EXAMPLES}"


def _after_number(read: str, rest: str) -> str | None:
    if found := re.match(r"([<>=]+) ?([0-9]{1,7})", rest):
        return (
            f"{quoted(rest)} could test the total or count each die, and dice bots disagree. "
            f"Write {_as_test(read, found[1], int(found[2]))}, "
            "or put the target straight after the dice that it counts, as in 1d20>=10 or 6d6t4+1."
        )
    if re.match(r"!|(k[hl]?|d[hl]|ro|t|f) ?([0-9<>=]|$)", rest):
        return f"{quoted(rest)} must come straight after the dice that it changes, as in 4d6kh3+2."
    return None


def _as_test(read: str, comparison: str, number: int) -> str:
    least = number + 1 if comparison in (">", "<=") else number
    meaning = f"fails on a total under {least}" if "<" in comparison else f"tests for a total of {least} or more"
    return f"{read} vs {least}, which {meaning}"


def _after_dice(read: str, rest: str) -> str | None:
    if rest.startswith(("<", "=")) and not read.endswith("ro"):
        counting = "Dice are counted, and explode, from a number upwards, as in 6d6>=4 or 3d6!>=5."
        found = re.match(r"([<=]+) ?([0-9]{1,7})", rest)
        return f"{counting} For the total, write {_as_test(read, found[1], int(found[2]))}." if found else counting
    if found := re.match(r"([<>]) ?([0-9]{1,7})", rest):
        return _strict_comparison(read, found[1], int(found[2]))
    if read.endswith("!") and (found := re.match(r"([0-9]+)(?![0-9]| ?d)", rest)):
        sign, face = "!!" if read.endswith("!!") else "!", found[1]
        return (
            f"Dice bots disagree about {quoted(sign + face)}. Write {sign}>={face} to explode on {face} or more, "
            f"or {sign}t{face} to explode on the top face and count dice of {face} or more."
        )
    if found := re.match(r"e ?([0-9]+)", rest):
        return (
            f"Dice bots disagree about {quoted(found[0])}. "
            f"Write !>={found[1]} to explode on {found[1]} or more, or ! to explode on the top face."
        )
    if found := re.match(r"r ?(?:[<>]?=|[<>])? ?([0-9]+)", rest):
        return (
            f"Dice bots disagree about {quoted(found[0])}. Write ro<={found[1]} to reroll "
            f"{found[1]} or less once, or ro={found[1]} to reroll only that face once."
        )
    if found := re.match(r"d ?([0-9]+)", rest):
        return (
            f"{quoted(found[0])} after a space could add a die or drop dice, and dice bots disagree. "
            f"Write {read}+d{found[1]} to add a die, or dl{found[1]} to drop the lowest {found[1]}."
        )
    return None


def _strict_comparison(read: str, sign: str, face: int) -> str:
    modifier = next((letters for letters in ("!!", "!", "ro") if read.endswith(letters)), "")
    beyond = face + 1 if sign == ">" else face - 1
    total = "" if modifier else f" Those count dice: for a total over {face}, write {read} vs {beyond}."
    return (
        f"Dice bots disagree about whether “{sign}{face}” includes {face}. "
        f"Write {modifier}{sign}={face} to include it, or {modifier}{sign}={beyond} to leave it out.{total}"
    )


def _left_over(read: str, rest: str) -> str:
    if rest[0] == ")" and read.count("(") <= read.count(")"):
        return "A bracket is closed that was never opened. Pair them, as in (2d6+3)×2."
    if re.match(r"[x#] ?(d?[0-9]|\()", rest):
        return "A repeat goes once, at the very start, as in 3#2d6 or 3x 2d6. To multiply, write 2d6×3."
    if re.match(r"[0-9(]|d ?[0-9%]|df\b", rest) and re.search(r"[0-9)%!f] ?$", read):
        return f"A sign is missing before {quoted(rest)}. Join terms with +, -, × or /, as in 2d6+1d4."
    if rest[0] in "+*/)":
        return f"A number or dice must come before {quoted(rest)}. {_EXAMPLES}"
    if re.match(r"[.,][0-9]", rest):
        return "A roll takes whole numbers in plain digits. For a fraction, divide, as in 2d6×3/2."
    # The grammar takes the "f" of "2d6 fire" for a modifier, so go back to the start of the word.
    start = len(read.rstrip(string.ascii_lowercase))
    return f"{quoted(read[start:] + rest)} is not dice notation. Leave out any words. {_EXAMPLES}"
