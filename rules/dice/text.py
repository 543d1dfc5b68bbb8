"""Shows a roll: how it was read, then every die, then the total."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.dice.rolling import Roll, Throw, successes
from rules.dice.spelling import Reading, reading


class _Style(NamedTuple):
    """A format string for each thing that is marked."""

    spelling: str
    total: str
    dropped: str
    rerolled: str
    success: str
    failure: str


_MARKDOWN = _Style("`{}`", "**{}**", "~~{}~~", "~~{}~~→{}", "**{}**✓", "{}✗")
_PLAIN = _Style("{}", "{}", "({})", "{}→{}", "{}✓", "{}✗")


def show(roll: Roll, *, markdown: bool, limit: int | None = None) -> str:
    """The roll as Discord markdown or plain text, in no more than `limit` characters."""
    style = _MARKDOWN if markdown else _PLAIN
    read = reading(roll.notation)
    text = _working(roll, read, style)
    if limit is None or len(text) <= limit:
        return text
    return next((text for text in _ever_shorter(roll, read, style) if len(text) <= limit), "")


def _heading(read: Reading, style: _Style) -> str:
    spelling = style.spelling.format(read.spelling)
    return f"{spelling} ({read.words})" if read.words else spelling


def _working(roll: Roll, read: Reading, style: _Style, most_dice: int | None = None) -> str:
    lines = [_heading(read, style)]
    for total, throws in roll.outcomes:
        arithmetic = read.arithmetic.format(*[_dice(throw, style, most_dice) for throw in throws])
        lines.append(f"{arithmetic} = {style.total.format(total)}")
    return "\n".join(lines)


def _dice(throw: Throw, style: _Style, most_dice: int | None) -> str:
    marked = _marked(throw, style)
    if most_dice is not None and len(marked) > most_dice:
        marked[most_dice:] = [f"… {len(marked) - most_dice} more"]
    if explode := throw.pool.explode:
        # Commas part the chains; within a chain there are only spaces.
        for place in range(len(marked) - 1):
            marked[place] += " " if throw.faces[place] in explode else ", "
        return f"[{''.join(marked)}]"
    return f"[{', '.join(marked)}]"


def _marked(throw: Throw, style: _Style) -> list[str]:
    pool, faces, rerolled, dropped = throw
    if pool.explode:
        marked = [f"{face}!" if face in pool.explode else str(face) for face in faces]
    else:
        marked = list(map(str, faces))
    if pool.target is not None:
        for place in set(range(len(faces))).difference(dropped):
            if worth := successes(pool, faces[place]):
                marked[place] = (style.success if worth > 0 else style.failure).format(marked[place])
    for place in dropped:
        marked[place] = style.dropped.format(marked[place])
    for place, first_face in rerolled.items():
        marked[place] = style.rerolled.format(first_face, marked[place])
    return marked


def _ever_shorter(roll: Roll, read: Reading, style: _Style) -> Iterator[str]:
    """Gives up the dice first, then the reading, and the totals last of all."""
    most_dice = max((len(throw.faces) for outcome in roll.outcomes for throw in outcome.throws), default=0)
    while most_dice := most_dice * 2 // 3:
        yield f"{_working(roll, read, style, most_dice)}\nSome dice left out."

    totals = [str(outcome.total) for outcome in roll.outcomes]
    all_totals = style.total.format(", ".join(totals))
    spelling = style.spelling.format(read.spelling)
    for heading in (f"{_heading(read, style)}\n", f"{spelling}\n", ""):
        yield f"{heading}{all_totals}\nDice left out."

    shown = len(totals)
    while shown := shown * 9 // 10:
        some_totals = style.total.format(", ".join(totals[:shown]))
        yield f"{spelling}\n{some_totals}, …\nDice and {len(totals) - shown} more totals left out."
    yield all_totals
    yield "…"
