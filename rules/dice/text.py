"""Shows a roll: how it was read, then every die, then the total.

Here and in rolling.py, plain loops stand where comprehensions could: Python 3.11 makes a function call of
each comprehension, which is a measurable share of a small roll.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.dice.rolling import Roll, Throw, successes
from rules.dice.spelling import Reading, reading


class _Style(NamedTuple):
    code: str  # These two go on both sides of their text.
    bold: str
    dropped: str  # The rest are format strings for one die.
    rerolled: str
    success: str
    failure: str


_MARKDOWN = _Style("`", "**", "~~{}~~", "~~{}~~→{}", "**{}**✓", "{}✗")
_PLAIN = _Style("", "", "({})", "{}→{}", "{}✓", "{}✗")


def show(roll: Roll, *, markdown: bool, limit: int | None = None) -> str:
    """The roll as Discord markdown or plain text, in no more than `limit` characters."""
    style = _MARKDOWN if markdown else _PLAIN
    read = reading(roll.notation)
    text = _working(roll, read, style)
    if limit is None or len(text) <= limit:
        return text
    for shorter in _ever_shorter(roll, read, style):
        if len(shorter) <= limit:
            return shorter
    return ""


def _heading(read: Reading, style: _Style) -> str:
    spelling = f"{style.code}{read.spelling}{style.code}"
    return f"{spelling} ({read.words})" if read.words else spelling


def _working(roll: Roll, read: Reading, style: _Style, most_dice: int | None = None) -> str:
    lines = [_heading(read, style)]
    against = roll.notation.against
    for outcome in roll.outcomes:
        pools = []
        for throw in outcome.throws:
            pools.append(_dice(throw, style, most_dice))
        line = f"{read.arithmetic.format(*pools)} = {style.bold}{outcome.total}{style.bold}"
        lines.append(line if against is None else f"{line}: {_verdict(outcome.total - against, style)}")
    return "\n".join(lines)


def _verdict(margin: int, style: _Style) -> str:
    word = "success" if margin >= 0 else "failure"
    return f"{style.bold}{word}{style.bold}, margin {f'{margin:+}' if margin else 0}"


def _dice(throw: Throw, style: _Style, most_dice: int | None) -> str:
    marked = _marked(throw, style)
    if most_dice is not None and len(marked) > most_dice:
        marked[most_dice:] = [f"… {len(marked) - most_dice} more"]
    explode = throw.pool.explode
    if explode and not throw.chains:
        # Commas part the chains; within a chain there are only spaces.
        for place in range(len(marked) - 1):
            marked[place] += " " if throw.faces[place] in explode else ", "
        return f"[{''.join(marked)}]"
    return f"[{', '.join(marked)}]"


def _marked(throw: Throw, style: _Style) -> list[str]:
    pool, faces = throw.pool, throw.faces
    explode = pool.explode or ()
    marked = []
    if throw.chains:
        for first, *added in throw.chains:
            marked.append(f"{first}" + "".join(f"!{face:+}" for face in added))
    else:
        for face in faces:
            marked.append(f"{face}!" if face in explode else f"{face}")
    if pool.target is not None:
        for place in set(range(len(faces))).difference(throw.dropped):
            if worth := successes(pool, faces[place]):
                marked[place] = (style.success if worth > 0 else style.failure).format(marked[place])
    for place in throw.dropped:
        marked[place] = style.dropped.format(marked[place])
    for place, first_face in throw.rerolled.items():
        marked[place] = style.rerolled.format(first_face, marked[place])
    return marked


def _bare_total(total: int, against: int | None) -> str:
    if against is None:
        return str(total)
    return (_PLAIN.success if total >= against else _PLAIN.failure).format(total)


def _ever_shorter(roll: Roll, read: Reading, style: _Style) -> Iterator[str]:
    """Gives up the dice first, then the reading, and the totals last of all."""
    most_dice = max((len(throw.faces) for outcome in roll.outcomes for throw in outcome.throws), default=0)
    while most_dice := most_dice * 2 // 3:
        yield f"{_working(roll, read, style, most_dice)}\nSome dice left out."

    totals = [_bare_total(outcome.total, roll.notation.against) for outcome in roll.outcomes]
    all_totals = style.bold + ", ".join(totals) + style.bold
    spelling = _heading(read._replace(words=""), style)
    for heading in (f"{_heading(read, style)}\n", f"{spelling}\n", ""):
        yield f"{heading}{all_totals}\nDice left out."

    shown = len(totals)
    while shown := shown * 9 // 10:
        some_totals = style.bold + ", ".join(totals[:shown]) + style.bold
        yield f"{spelling}\n{some_totals}, …\nDice and {len(totals) - shown} more totals left out."
    yield all_totals
    yield "…"
