"""Every ship of a battle, by side: its class, what it has left, and where it is."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from math import inf

from discord import Embed

from bot.render.status import goal, moment, side_name, verdict
from bot.render.text import DESCRIPTION, NAVY, bar, clip, first_that_fits, names, plain
from rules.battle.board import Fate, Ship, Side
from rules.battle.sheet import Gauge, Summary
from rules.battle.view import AnyView
from rules.names import key, listed

Style = Callable[[Ship, Summary], str]

_MOST_CODES_IN_LEGEND = 6
_LONGEST_TEAM = 200


def roster_embed(view: AnyView, limit: int = DESCRIPTION) -> Embed:
    """The reader's side comes first. The more ships there are, the less is said of each."""
    summaries = {code: view.system.display.summary(view.sight, code) for code in view.sight.ships}
    afloat = sum(1 for _ in view.sight.afloat())
    sides = sorted(view.sight.sides(), key=lambda side: side != view.viewer)

    def versions() -> Iterator[str]:
        for style, most_ships in _STYLES.items():
            if afloat <= most_ships:
                parts = [plain(goal(view)), *(_side(view, side, summaries, style) for side in sides)]
                legend = "" if style in (_full, _two_lines) else _legend(view, summaries)
                yield "\n\n".join(filter(None, [*parts, legend]))

    return Embed(
        title=f"{plain(view.title)} · {verdict(view) if view.result else moment(view)}",
        description=first_that_fits(limit, versions()),
        colour=NAVY,
    )


def _side(view: AnyView, side: Side, summaries: Mapping[str, Summary], style: Style) -> str:
    players = names(player for player in view.players.values() if player.side == side)
    ships = [ship for ship in view.sight.ships.values() if ship.side == side]
    afloat = [style(ship, summaries[ship.code]) for ship in ships if not ship.fate]
    players = clip(players, _LONGEST_TEAM) if style is _bare else players
    lines = [f"**{side_name(side)}** · {players}", ("  " if style is _bare else "\n").join(afloat)]
    if style in (_full, _two_lines):
        lines += [_out(ship, summaries[ship.code]) for ship in ships if ship.fate]
    else:
        codes = {fate: " ".join(ship.code for ship in ships if ship.fate is fate) for fate in Fate}
        lines += [f"`{out}` {fate}" for fate, out in codes.items() if out]
    return "\n".join(filter(None, lines))


def _full(ship: Ship, summary: Summary) -> str:
    if not summary.gauges:
        return _two_lines(ship, summary)
    gauges = " · ".join(map(_gauge, summary.gauges[:2]))
    details = ". ".join(filter(None, [_where(summary), summary.figures]))
    return f"{_heading(ship, summary)}\n{gauges}\n-# {plain(details)}"


def _two_lines(ship: Ship, summary: Summary) -> str:
    if not summary.gauges:
        return f"{_heading(ship, summary)} {plain(_where(summary))}"
    return f"{_heading(ship, summary)}\n-# {_gauge(summary.gauges[0])} · {plain(_where(summary))}"


def _one_line(ship: Ship, summary: Summary) -> str:
    return f"{_bare(ship, summary)} {_called(ship, summary)}" if summary.gauges else _two_lines(ship, summary)


def _class_only(ship: Ship, summary: Summary) -> str:
    return f"{_bare(ship, summary)} {plain(summary.design)}".strip()


def _bare(ship: Ship, summary: Summary) -> str:
    life = bar(summary.gauges[0].left, summary.gauges[0].full) if summary.gauges else "unidentified"
    return f"`{ship.code}`\u00a0{life}"


# Each with the most ships that it suits on a phone.
_STYLES: Mapping[Style, float] = {_full: 4, _two_lines: 24, _one_line: inf, _class_only: inf, _bare: inf}


def _out(ship: Ship, summary: Summary) -> str:
    return f"`{ship.code}` {' · '.join(filter(None, [_called(ship, summary), f'*{plain(summary.place)}*']))}"


def _heading(ship: Ship, summary: Summary) -> str:
    return f"`{ship.code}` {_called(ship, summary)}".strip()


def _called(ship: Ship, summary: Summary) -> str:
    """Its name, and its class unless the name says that. A contact has neither."""
    name = f"**{plain(ship.name)}**" if ship.name else ""
    design = "" if key(summary.design) in key(ship.name) else plain(summary.design)
    return " · ".join(filter(None, [name, design]))


def _where(summary: Summary) -> str:
    return f"at {summary.place}" if summary.place.startswith("(") else summary.place


def _gauge(gauge: Gauge) -> str:
    text = f"{bar(gauge.left, gauge.full)} {plain(_name(gauge))} {gauge.left:,}/{gauge.full:,}"
    return text.replace(" ", "\u00a0")


def _name(gauge: Gauge) -> str:
    return gauge.name if gauge.name.isupper() else gauge.name.lower()


def _legend(view: AnyView, summaries: Mapping[str, Summary]) -> str:
    """For bars that have no name beside them. Not every kind of ship has the same gauge."""
    codes: dict[str, list[str]] = defaultdict(list)
    for ship in view.sight.afloat():
        for gauge in summaries[ship.code].gauges[:1]:
            codes[_name(gauge)].append(ship.code)
    if not codes:
        return ""
    usual, *others = sorted(codes, key=lambda name: -len(codes[name]))
    meanings = [f"A bar is the {usual} that a ship has left."]
    for name in others:
        classes = dict.fromkeys(summaries[code].design for code in codes[name])
        which = codes[name] if len(codes[name]) <= _MOST_CODES_IN_LEGEND else classes
        meanings.append(f"For {listed(which)} it is {name}.")
    return f"-# {plain(' '.join(meanings))}"
