"""What happened: the report of each phase, and the log."""

from collections.abc import Collection, Iterator, Sequence

from discord import ButtonStyle, Embed

from bot.render import routes
from bot.render.maps import map_file
from bot.render.message import Button, File, Message
from bot.render.status import roll_call, status_embed
from bot.render.text import ALL_EMBEDS, BRASS, DESCRIPTION, clip, code, leading, plain, size, text_file
from rules.battle.board import Phase
from rules.battle.events import Event, Line
from rules.battle.record import Report
from rules.battle.state import Readiness
from rules.battle.view import AnyView, BattleStatus

_LONGEST_DICE = 500
_LONGEST_NOTICE = 1000
_STATUS_SHARE = 3200
_TITLES_AND_HINTS = 700


def report(seen: BattleStatus, told: Report[Event], is_current: bool) -> Message:
    """A report that the battle has already moved past asks nothing, and leaves the list of ships to the next."""
    view = seen.view
    asking = is_current and not view.result
    picture = map_file(view)
    standing = [status_embed(view, _STATUS_SHARE)] if is_current else []
    if asking:
        standing[0].add_field(name="What now", value=_what_now(view))

    room = min(DESCRIPTION, ALL_EMBEDS - _TITLES_AND_HINTS - sum(size(each.description or "") for each in standing))
    lines = [event.line() for event in told.events] or [
        Line("Nothing happens." if told.round else "The fleets are in place.", ())
    ]
    if told.phase is Phase.MOVE and 0 < told.round < view.round:
        lines.append(Line("No shots are fired.", ()))
    story, files = _story([(_heading(told), lines)], room - 200, f"round-{told.round}-{told.phase}.txt", titled=False)
    if not told.round:
        story += f"\n\nThe dice are sealed. The SHA-256 of their seed is `{view.commitment}`."
    embeds = [Embed(title=_heading(told), description=story, colour=BRASS), *standing]
    embeds[-1].set_image(url=picture.url)
    return Message(
        content=roll_call(seen) if asking else "",
        embeds=embeds,
        files=[picture, *files],
        controls=_buttons(seen.battle, view.wait) if asking else (),
        pings=[player for player in view.waiting if asking and not view.players[player].pilot],
    )


def log(view: AnyView, reports: Sequence[Report[Event]], standing: Collection[int], ship: str | None) -> Message:
    parts = []
    for told in reports:
        lines = (event.line() for event in told.events)
        if about := [line for line in lines if ship is None or ship in line.ships]:
            undone = "" if told.wait in standing else " (undone)"
            parts.append((_heading(told) + undone, about))
    story, files = _story(parts, DESCRIPTION, "log.txt", titled=True)
    title = f"{plain(view.title)} · Log{f' of {ship}' if ship else ''}"
    return Message(embeds=[Embed(title=title, description=story or "Nothing has happened.", colour=BRASS)], files=files)


def _heading(told: Report[Event]) -> str:
    return f"Round {told.round} · {told.phase.title()}" if told.round else "The battle begins"


def _story(parts: Sequence[tuple[str, list[Line]]], limit: int, filename: str, titled: bool) -> tuple[str, list[File]]:
    """Everything with its dice if that fits. If not, as much as does, and everything in a file."""

    def markdown(*, dice: bool = False, only_headlines: bool = False) -> Iterator[str]:
        for heading, lines in parts:
            shown = [line for line in lines if line.headline or not only_headlines]
            if titled and shown:
                yield f"__{heading}__"
            for line in shown:
                yield f"**{plain(line.text)}**" if line.headline else plain(line.text)
                if dice and line.dice:
                    yield code(line.dice)

    note = "*The attached file has all of it, with the dice.*"
    room = limit - size(note) - 1
    headings = len(parts) if titled else 0
    lines = [line for _, some in parts for line in some]
    whole = headings + sum(1 + bool(line.dice) for line in lines)
    if (
        all(len(line.dice) <= _LONGEST_DICE for line in lines)
        and len(shown := leading(markdown(dice=True), limit)) == whole
    ):
        return "\n".join(shown), []
    if len(shown := leading(markdown(), room)) < headings + len(lines):
        shown = leading(markdown(only_headlines=True), room) or shown
    return "\n".join([*shown, note]), [text_file(filename, _as_text(parts))]


def _as_text(parts: Sequence[tuple[str, list[Line]]]) -> Iterator[str]:
    for heading, lines in parts:
        yield heading
        for line in lines:
            yield f"  {line.text}\n      {line.dice}" if line.dice else f"  {line.text}"


def _what_now(view: AnyView) -> str:
    command = "`/move`" if view.phase is Phase.MOVE else "`/fire`"
    passing = "**Ready** passes the rest of your phase."
    if view.turn:
        return f"{view.turn} acts as soon as it has an order: press **Orders**. {passing}"
    if view.in_turns:
        return f"It is a contact's turn. Press **Orders**, and order all your ships first: {passing}"
    return f"Press **Orders**, or type {command}. Then press **Ready**."


def _buttons(battle: int, wait: int) -> list[Button]:
    return [
        Button("Orders", routes.ORDERS(), ButtonStyle.primary),
        Button("Ready", routes.READY(battle, wait, Readiness.PHASE), ButtonStyle.success),
        Button("Map", routes.MAP()),
    ]


def settled(asked: str, outcome: str) -> Message:
    return Message(f"{clip(plain(asked), _LONGEST_NOTICE)}\n**{plain(outcome)}**")


def announcement(text: str, pings: Sequence[str], due_at: int | None, proposal: tuple[int, int] | None) -> Message:
    """`proposal` is its battle and its number."""
    pinged = list(dict.fromkeys(pings))  # Discord refuses a post that lists a user twice.
    parts = [
        clip(plain(text), _LONGEST_NOTICE),
        f"Due <t:{due_at}:R>." if due_at else "",
        *(f"<@{player}>" for player in pinged),
    ]
    buttons = []
    if proposal:
        buttons = [
            Button("Agree", routes.CONSENT(*proposal, "yes"), ButtonStyle.success),
            Button("Object", routes.CONSENT(*proposal, "no"), ButtonStyle.danger),
            Button("Withdraw", routes.CONSENT(*proposal, "withdraw")),
        ]
    return Message(" ".join(filter(None, parts)), controls=buttons, pings=pinged)
