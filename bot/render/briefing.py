"""`/status`: what is wanted of the reader, and then the ships."""

from discord import ButtonStyle

from bot.render import routes
from bot.render.links import command
from bot.render.message import Button, Message
from bot.render.roster import roster_embed
from bot.render.status import roll_call
from rules.battle.view import AnyView, BattleStatus
from rules.names import counted, listed

_MOST_CODES = 6


def briefing(seen: BattleStatus) -> Message:
    view = seen.view
    now = "\n".join(filter(None, [roll_call(seen), _wanted(view)]))
    can_order = view.own_ships() and not view.result
    return Message(
        now,
        [roster_embed(view)],
        controls=[Button("Orders", routes.ORDERS(), ButtonStyle.primary)] if can_order else [],
        pings=view.people,
    )


def _wanted(view: AnyView) -> str:
    if view.result or not view.own_ships():
        return ""
    if view.player not in view.waiting:
        return "Nothing is wanted of you now."
    if view.turn:
        return f"**Your turn:** press **Orders** for {view.turn}."
    codes = view.unordered()
    if not codes:
        return f"**Your turn:** your orders are in, so say {command('ready')}."
    ships = listed(codes) if len(codes) <= _MOST_CODES else counted(len(codes), "ship")
    has = "has" if len(codes) == 1 else "have"
    return f"**Your turn:** {ships} {has} no {view.phase} order. Press **Orders**, then **Ready**."
