"""How a battle stands: the status embed, and who is waited on."""

from collections.abc import Callable, Iterator

from discord import Embed

from bot.render.links import command
from bot.render.pictures.style import SIDE_SYMBOLS
from bot.render.text import DESCRIPTION, NAVY, bar, first_that_fits, mention, names, plain
from rules.battle.board import Fate, Ship, Side
from rules.battle.sheet import Gauge, Summary
from rules.battle.view import AnyView, BattleStatus

# Past this many ships, four lines for each would push the map off a phone's screen.
_ROOMY = 4
_PHONE_LINE = 36


def side_name(side: Side) -> str:
    return f"{SIDE_SYMBOLS[side]} Side {side}"


def moment(view: AnyView) -> str:
    return f"Round {view.round}, {view.phase} phase"


def verdict(view: AnyView) -> str:
    assert view.result
    if view.result.called_off:
        return "Called off"
    return f"Side {view.result.winner} wins" if view.result.winner else "A draw"


def status_embed(view: AnyView, limit: int = DESCRIPTION) -> Embed:
    summaries = {code: view.system.display.summary(view.sight, code) for code in view.sight.ships}
    aim = plain(goal(view))
    styles = [_full, _one_line, _brief, _bare] if len(summaries) <= _ROOMY else [_one_line, _brief, _bare]

    def versions() -> Iterator[str]:
        for style in styles:
            yield "\n\n".join([aim, *(_side(view, side, summaries, style) for side in view.sight.sides())])

    embed = Embed(
        title=f"{plain(view.title)} · {verdict(view) if view.result else moment(view)}",
        description=first_that_fits(limit, versions()),
        colour=NAVY,
    )
    if len(summaries) > _ROOMY:
        bars = dict.fromkeys(gauge.name for summary in summaries.values() for gauge in summary.gauges[:2])
        embed.set_footer(text=f"Bars: {', '.join(bars)}. /status with a ship shows its sheet." if bars else None)
    return embed


def goal(view: AnyView) -> str:
    if view.result:
        return view.result.reason
    if view.referee:
        return f"The referee calls the result. {view.system.victory.tally(view.sight)}".strip()
    return view.system.victory.objective(view.sight)


def roll_call(seen: BattleStatus) -> str:
    """Who is waited on and who is ready, which is all that the channel learns of anyone's orders."""
    view = seen.view
    if view.result:
        return ""
    waiting = ", ".join(mention(view.players[player]) for player in view.waiting)
    ready = ", ".join(mention(view.players[player]) for player in view.ready)
    wanted = f"{view.decision} order" if view.decision else "order"
    turn = f" to give {view.turn} its {wanted}" if view.turn else ""
    lines = [f"**{moment(view)}.** Waiting for {waiting or 'the referee'}{turn}."]
    if seen.paused or seen.due_at:
        due = f"Due <t:{seen.due_at}:R>, <t:{seen.due_at}:f>."
        lines.append(f"Paused until {command('battle resume')}." if seen.paused else due)
    if ready:
        lines.append(f"Ready: {ready}.")
    return "\n".join(lines)


def _side(view: AnyView, side: Side, summaries: dict[str, Summary], style: Callable[[Ship, Summary], str]) -> str:
    players = names(player for player in view.players.values() if player.side == side)
    ships = [ship for ship in view.sight.ships.values() if ship.side == side]
    listed = (style(ship, summaries[ship.code]) for ship in ships if style is _full or not ship.fate)
    lines = [f"**{side_name(side)}** · {players}", ("  " if style is _bare else "\n").join(listed)]
    for fate in () if style is _full else Fate:
        if out := " ".join(ship.code for ship in ships if ship.fate is fate):
            lines.append(f"`{out}` {fate}")
    return "\n".join(filter(None, lines))


def _full(ship: Ship, summary: Summary) -> str:
    head = f"`{ship.code}` **{plain(ship.name or ship.code)}** · {plain(summary.place)}"
    figures = f"*{plain(summary.figures)}*" if summary.figures else ""
    return "\n".join(filter(None, [head, *map(_gauge, summary.gauges[:2]), figures]))


def _one_line(ship: Ship, summary: Summary) -> str:
    # On a phone a place takes a second line, and reads better if it goes there whole.
    place = summary.place.replace(" ", "\u00a0") if len(summary.place) <= _PHONE_LINE else summary.place
    return f"`{ship.code}` {_bars(summary, 2)}{plain(' · '.join(filter(None, [ship.name, place])))}"


def _brief(ship: Ship, summary: Summary) -> str:
    return f"`{ship.code}` {_bars(summary, 2)}{plain(summary.place)}"


def _bare(ship: Ship, summary: Summary) -> str:
    return f"`{ship.code}`\u00a0{_bars(summary, 1).strip() or '?'}"


def _bars(summary: Summary, most: int) -> str:
    return "".join(f"{bar(gauge.left, gauge.full)} " for gauge in summary.gauges[:most])


def _gauge(gauge: Gauge) -> str:
    return f"{bar(gauge.left, gauge.full)} {plain(gauge.name)} {gauge.left}/{gauge.full}"
