"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from discord import Embed, SelectOption

from bot.render.message import Action, Button, Menu, Message
from bot.render.text import CHOICES, NAVY, Item, clip, plain

T = TypeVar("T")

LINES = 12
_LINE = 320


@dataclass(frozen=True)
class Page:
    """`route` is what a button needs to ask for another page: its action, and the arguments before the number."""

    route: tuple[Action, *tuple[object, ...]]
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
        action, *arguments = self.route
        steps = {"Previous": self.number - 1, "Next": self.number + 1}
        steps |= {"Last": self.last} if self.last > self.number + 1 else {}
        steps = {"First": 0, **steps} if self.number > 1 else steps
        return [Button(label, action, (*arguments, to)) for label, to in steps.items() if 0 <= to <= self.last]


def paged(title: str, page: Page, items: Sequence[Item], intro: str = "", *, public: bool = False) -> Message:
    """`items` are this page's, and `intro` is markdown."""
    lines = (f"**{plain(item.head)}** {clip(plain(item.rest), _LINE - 100)}" for item in items)
    embed = Embed(title=title, description="\n".join(filter(None, [intro, *lines])), colour=NAVY)
    return Message(embeds=[embed.set_footer(text=page.footer)], controls=page.buttons(), public=public, in_place=True)


def paged_menu(
    placeholder: str,
    route: tuple[Action, *tuple[object, ...]],
    asked: int,
    whole: Sequence[T],
    option: Callable[[T], SelectOption],
    *,
    many: bool = False,
) -> list[Menu | Button]:
    """A menu whose answer, and whose buttons for other pages, both come back by the same route."""
    page = Page(route, asked, len(whole), CHOICES)
    if not whole:
        return []
    label = f"{placeholder} ({page.number + 1}/{page.last + 1})" if page.last else placeholder
    menu = Menu(label, route[0], (*route[1:], page.number), list(map(option, page.of(whole))), many)
    return [menu, *(button for button in page.buttons() if button.label in ("Previous", "Next"))]
