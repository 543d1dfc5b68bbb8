"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from discord import Embed, SelectOption

from bot.render.message import Button, Menu, Message
from bot.render.route import ControlId
from bot.render.text import CHOICES, NAVY, Item, clip, plain

T = TypeVar("T")

LINES = 12
_LINE = 320


@dataclass(frozen=True)
class Page:
    """`turn_to` gives the id of a button that asks for a page."""

    turn_to: Callable[[int], ControlId]
    asked: int
    length: int
    size: int = LINES

    @property
    def last(self) -> int:
        return max(self.length - 1, 0) // self.size

    @property
    def number(self) -> int:
        """The list may have shrunk since the button was made."""
        return min(max(self.asked, 0), self.last)

    def of(self, whole: Sequence[T]) -> Sequence[T]:
        return whole[self.number * self.size : (self.number + 1) * self.size]

    @property
    def footer(self) -> str | None:
        return f"Page {self.number + 1} of {self.last + 1}" if self.last else None

    def buttons(self) -> list[Button]:
        steps = {"Previous": self.number - 1, "Next": self.number + 1}
        steps |= {"Last": self.last} if self.last > self.number + 1 else {}
        steps = {"First": 0, **steps} if self.number > 1 else steps
        return [Button(label, self.turn_to(to)) for label, to in steps.items() if 0 <= to <= self.last]


def paged(title: str, page: Page, items: Sequence[Item], intro: str = "", *, public: bool = False) -> Message:
    """`items` are this page's, and `intro` is markdown."""
    lines = (f"**{plain(item.head)}** {clip(plain(item.rest), _LINE - 100)}" for item in items)
    embed = Embed(title=title, description="\n".join(filter(None, [intro, *lines])), colour=NAVY)
    return Message(embeds=[embed.set_footer(text=page.footer)], controls=page.buttons(), public=public, in_place=True)


def paged_menu(
    placeholder: str,
    pick_on: Callable[[int], ControlId],
    turn_to: Callable[[int], ControlId],
    asked: int,
    whole: Sequence[T],
    option: Callable[[T], SelectOption],
    *,
    many: bool = False,
) -> list[Menu | Button]:
    """One page of a menu, and buttons for its neighbours. `pick_on` gives the menu's id on a page."""
    page = Page(turn_to, asked, len(whole), CHOICES)
    if not whole:
        return []
    label = f"{placeholder} ({page.number + 1}/{page.last + 1})" if page.last else placeholder
    menu = Menu(label, pick_on(page.number), list(map(option, page.of(whole))), many)
    return [menu, *(button for button in page.buttons() if button.label in ("Previous", "Next"))]
