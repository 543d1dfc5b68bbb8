"""The form for a block of orders, and the lines that come back from it to be mended.

Those lines are kept nowhere but in the private message that shows them, so they outlast a restart.
"""

from collections.abc import Sequence

from discord import Embed

from bot.render import routes
from bot.render.message import Box, Form, Message
from bot.render.text import BRASS, clip, plain
from rules.battle import blocks
from rules.battle.blocks import LONGEST_BLOCK
from rules.battle.view import BattleStatus

_TO_MEND = "Not taken. Press Type or paste to mend it"
_OPEN, _CLOSE = "```\n", "\n```"
_BACKTICK, _LOOKALIKE = "`", "ˋ"


def form(seen: BattleStatus, to_mend: str) -> Message:
    text, shown = blocks.prefilled(seen.view, to_mend)
    id = routes.PASTED_OVER(seen.battle, seen.view.wait, shown.ships, shown.checksum)
    label = "One line a ship. Delete an order to cancel it"
    return Message("That took too long to open. Press it again.", form=Form("Your orders", [Box(label, text)], id))


def to_mend_embed(lines: str, title: str = _TO_MEND) -> Embed:
    text = clip(lines.replace(_BACKTICK, _LOOKALIKE), LONGEST_BLOCK)
    return Embed(title=title, description=f"{_OPEN}{text}{_CLOSE}", colour=BRASS)


def to_mend_in(embeds: Sequence[Embed]) -> str:
    shown = next((embed.description or "" for embed in embeds if embed.title == _TO_MEND), "")
    return shown.removeprefix(_OPEN).removesuffix(_CLOSE).replace(_LOOKALIKE, _BACKTICK)


def handed_back(why: str, block: str) -> Message:
    """For a player who no longer has a panel."""
    return Message(plain(why), [to_mend_embed(block, "Not taken")])
