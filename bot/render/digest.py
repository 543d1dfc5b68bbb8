"""A digest in words: losses and turning points, then each side's ships that changed, in whatever room there is."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from bot.render.pictures.style import SIDE_SYMBOLS
from bot.render.room import Room
from bot.render.text import bar, clip, joined, names, paragraphs, plain
from rules.battle.board import Fate, Side
from rules.battle.events import Weight
from rules.battle.sheet import Gauge
from rules.battle.view import AnyView
from rules.names import counted, key, listed
from rules.tabletop.digest import Cause, Change, Digest, Lost, Named, Note

_LONGEST_NOTE = 500
_LONGEST_PLAYERS = 40
_MOST_PARTS = 3
_LOSSES_SHARE = 0.6

_SIGNS = {Fate.DESTROYED: "💥", Fate.DISABLED: "💥", Fate.WITHDRAWN: "💨", Fate.SURRENDERED: "🏳️", "captured": "🏴"}
_VERBS: Mapping[str, str] = {Fate.WITHDRAWN: "leaves the battle", Fate.SURRENDERED: "surrenders"}


def digest_text(view: AnyView, told: Digest, limit: int) -> str:
    """At most `limit` characters as they are shown, with the reader's side first."""
    return fitted(view, told, Room(limit))


def fitted(view: AnyView, told: Digest, room: Room) -> str:
    losses = room.share(_LOSSES_SHARE).first(loss_lists(told.losses))
    # Each of these is told before any of the next. A change comes up twice: for its line, then for its cause.
    wanted: list[Note | Change | Named] = [
        *(note for note in told.notes if note.weight > Weight.SETBACK),
        *told.changes,
        *(note for note in told.notes if note.weight is Weight.SETBACK),
        *told.changes,
        *told.identified,
        *(note for note in told.notes if note.weight < Weight.SETBACK),
    ]

    def version(count: int) -> str:
        notes = [each for each in wanted[:count] if isinstance(each, Note)]
        changes = sum(isinstance(each, Change) for each in wanted[:count])
        classes = sum(isinstance(each, Named) for each in wanted[:count])
        untold = len(told.notes) - len(notes)
        first = joined(
            *(_note(note) for note in notes if note.weight is Weight.RULING),
            losses,
            *(_note(note) for note in notes if note.weight is Weight.TURNING_POINT),
            _no_damage(told),
        )
        last = joined(
            *(_note(note) for note in notes if note.weight < Weight.TURNING_POINT),
            identified(told.identified, classes),
            f"*…and {counted(untold, 'more event')}*" if untold else "",
        )
        return paragraphs(first, joined(*_sides(view, told.changes, changes)), last)

    return room.fullest(version, len(wanted))


def loss_lists(losses: Sequence[Lost]) -> Iterator[str]:
    """Ways to name every loss, from the fullest to the shortest."""
    yield "\n".join(_loss(each, called(each.by) if each.by else "") for each in losses)
    yield "\n".join(_loss(each, each.by.code if each.by else "") for each in losses)
    yield from losses_by_fate(losses)


def losses_by_fate(losses: Sequence[Lost]) -> Iterator[str]:
    """With classes and victors, then with classes, then with names, and then by code alone."""
    spellings: list[Callable[[Lost], str]] = [
        lambda lost: introduced(lost.ship) + (f" by\u00a0{lost.by.code}" if lost.by else ""),
        lambda lost: introduced(lost.ship),
        lambda lost: called(lost.ship),
        lambda lost: lost.ship.code,
    ]
    fates = {lost.how: [each for each in losses if each.how == lost.how] for lost in losses}
    for spell in spellings:
        yield joined(*(f"{_SIGNS[how]} {how.title()}: {', '.join(map(spell, lost))}" for how, lost in fates.items()))


def called(ship: Named) -> str:
    return plain(f"{ship.code}\u00a0{ship.name}" if ship.name not in ("", ship.code) else ship.code)


def introduced(ship: Named) -> str:
    """With its class, unless its name says that."""
    is_news = key(ship.design) not in key(ship.name)
    return f"**{called(ship)}** ({plain(ship.design)})" if is_news else f"**{called(ship)}**"


def side_heading(view: AnyView, side: Side) -> str:
    players = [player for player in view.players.values() if player.side == side]
    is_short = sum(len(player.name) + 2 for player in players) <= _LONGEST_PLAYERS
    return f"**{SIDE_SYMBOLS[side]} {names(players) if players and is_short else f'Side {side}'}**"


def change_line(change: Change, *, in_full: bool = False) -> str:
    """In full, it has a second line in small print, with the cause and the parts."""
    gauge = change.gauge
    has_moved = change.was not in (None, gauge.left)
    figures = f"{change.was:,} → {gauge.left:,}" if has_moved else f"{gauge.left:,} of {gauge.full:,}"
    text = f"{gauge.name.lower()} {figures}"
    parts = change.lost or change.repaired
    if parts and not in_full and change.was == gauge.left:
        text = f"{'lost' if change.lost else 'repaired'} {counted(sum(parts.values()), 'part')}"
    line = f"{bar(change.life.left, change.life.full)} **{called(change.ship)}** {plain(text)}"
    details = " ".join(_details(change)) if in_full else ""
    return f"{line}\n-# {plain(details)}" if details else line


def _details(change: Change) -> Iterator[str]:
    if change.cause:
        yield _cause(change.cause)
    is_told = change.gauge != change.life
    if lost := {name: count for name, count in change.lost.items() if not (is_told and _is_of(name, change.gauge))}:
        yield f"Lost {_parts(lost)}."
    if change.repaired:
        yield f"Repaired {_parts(change.repaired)}."


def _is_of(part: str, gauge: Gauge) -> bool:
    """Whether the gauge counts just such parts, as armour counts armour boxes."""
    return part.lower().rpartition(" ")[0] == gauge.name.lower()


def _loss(lost: Lost, by: str) -> str:
    verb = _VERBS.get(lost.how, f"is {lost.how}")
    return f"{_SIGNS[lost.how]} {introduced(lost.ship)} {verb}{f' by {by}' if by else ''}"


def _note(note: Note) -> str:
    text = plain(clip(note.line.text.strip(), _LONGEST_NOTE))
    return f"**{text}**" if note.weight > Weight.SETBACK else text


def identified(ships: Sequence[Named], with_class: int) -> str:
    if not ships:
        return ""
    told = [plain(f"{ship.code} {ship.design}") for ship in ships[:with_class]]
    if rest := len(ships) - with_class:
        told.append(f"{rest} more" if told else counted(rest, "contact"))
    return f"🔎 Identified: {', '.join(told)}"


def _no_damage(told: Digest) -> str:
    is_harmless = told.attacks and not (told.losses or told.changes or told.notes)
    return f"{counted(told.attacks, 'attack')}, and no damage." if is_harmless else ""


def _sides(view: AnyView, changes: Sequence[Change], detail: int) -> Iterator[str]:
    """The first `detail` changes get a line each. Whatever is left of it gives the first of them their causes."""
    for side in sorted({each.side for each in changes}, key=lambda side: (side != view.viewer, side)):
        ours = [(rank, each) for rank, each in enumerate(changes) if each.side == side]
        lines = [change_line(each, in_full=rank < detail - len(changes)) for rank, each in ours if rank < detail]
        yield side_heading(view, side) + _strength(view, side)
        yield from lines
        if rest := [each for _, each in ours[len(lines) :]]:
            yield _summed_up(rest, "more " if lines else "")


def _strength(view: AnyView, side: Side) -> str:
    pieces = [ship for ship in view.sight.ships.values() if ship.side == side]
    fleet = [ship for ship in pieces if ship.entry is not None]
    out = sum(bool(ship.fate) for ship in fleet)
    # A contact may be a ship, or a craft that one has launched.
    if len(fleet) == 1 or not all(ship.commander for ship in pieces):
        return f" · {counted(out, 'ship')} out" if out else ""
    return f" · {len(fleet) - out} of {counted(len(fleet), 'ship')} left"


def _summed_up(changes: Sequence[Change], more: str) -> str:
    mended = sum(each.severity <= (0, 0, 0) and not each.cause for each in changes)
    counts = {"hit": len(changes) - mended, "repaired": mended}
    return f"*{listed(f'{count} {more}{how}' for how, count in counts.items() if count)}*"


def _cause(cause: Cause) -> str:
    who = f"{cause.by}'s {cause.weapon}" if cause.weapon else cause.by
    if not cause.others:
        return f"Hit by {who}."
    return f"Hit mostly by {who}." if cause.share > 0.5 else f"Hit by {cause.by} and {counted(cause.others, 'other')}."


def _parts(parts: Mapping[str, int]) -> str:
    commonest = sorted(parts.items(), key=lambda each: -each[1])
    if len(commonest) <= _MOST_PARTS + 1:
        return listed(counted(count, name) for name, count in commonest)
    told = [counted(count, name) for name, count in commonest[:_MOST_PARTS]]
    return listed([*told, f"{sum(count for _, count in commonest[_MOST_PARTS:])} more parts"])
