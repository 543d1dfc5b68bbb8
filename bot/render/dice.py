"""The answer to `/roll`."""

from bot.render.message import Message
from bot.render.text import CONTENT, plain, size, text_file
from rules.dice.odds import Odds
from rules.dice.odds_text import success
from rules.dice.rolling import Roll
from rules.dice.text import show


def rolled(roll: Roll, label: str | None, private: bool, odds: Odds | None = None) -> Message:
    """`odds` are those of the total, for a roll that is a test."""
    heading = f"**{plain(' '.join(label.split()))}**\n" if label and label.strip() else ""
    against = roll.notation.against
    chance = f"\n{plain(success(odds, against))}" if odds and against is not None else ""
    text = heading + show(roll, markdown=True) + chance
    if size(text) <= CONTENT:
        return Message(text, public=not private)
    shortened = show(roll, markdown=True, limit=CONTENT - size(heading + chance))
    whole = text_file("roll.txt", [show(roll, markdown=False)])
    return Message(heading + shortened + chance, files=[whole], public=not private)
