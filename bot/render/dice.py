"""The answer to `/roll`."""

from bot.render.message import Message
from bot.render.text import CONTENT, plain, size, text_file
from rules.dice.rolling import Roll
from rules.dice.text import show


def rolled(roll: Roll, label: str | None, private: bool) -> Message:
    heading = f"**{plain(' '.join(label.split()))}**\n" if label and label.strip() else ""
    text = heading + show(roll, markdown=True)
    if size(text) <= CONTENT:
        return Message(text, public=not private)
    shortened = show(roll, markdown=True, limit=CONTENT - size(heading))
    return Message(heading + shortened, files=[text_file("roll.txt", [show(roll, markdown=False)])], public=not private)
