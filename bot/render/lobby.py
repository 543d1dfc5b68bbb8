"""The lobby, and the private menus that lead into it."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed, SelectOption

from bot.render.message import Action, Button, Menu, Message
from bot.render.status import side_name
from bot.render.text import BRASS, CHOICE, CHOICES, clip, first_that_fits, names, plain
from rules.battle.board import Side
from rules.battle.muster import Pace
from rules.battle.view import AnyView
from rules.campaign.fleet import FleetShip
from rules.library.stock import stock_scenarios
from rules.lobby import Lobby
from rules.names import counted, listed
from rules.systems import SYSTEMS

PACES = {
    Pace.SWIFT: "everyone gives orders in secret, and they run when all are ready",
    Pace.TABLE: "ships act one at a time, and you see each before ordering the next",
}
_FIELD = 1024


def lobby(state: Lobby, battle: int) -> Message:
    about = state.scenario.about if state.scenario else "Bring your own ships. The autopilot mirrors the largest fleet."
    embed = Embed(
        title=f"{plain(state.title)} · {state.system.name}",
        description=f"{plain(about)}\n**{state.pace.title()} pace:** {PACES[state.pace]}.",
        colour=BRASS,
    ).set_footer(text="Any player can begin. Empty sides go to the autopilot.")
    for side in state.sides:
        embed.add_field(name=side_name(side), value=_side(state, side))
    buttons = [
        Button("Join", Action.JOIN, (battle,), ButtonStyle.primary),
        *[Button("Choose ships", Action.SHIPS, (battle,))] * (state.scenario is None),
        *[Button("Play the bot", Action.BOT, (battle,))] * (not all(map(state.team, state.sides))),
        Button("Begin", Action.BEGIN, (battle,), ButtonStyle.success),
        Button("Leave", Action.LEAVE, (battle,)),
    ]
    if state.system.notice:
        embed.add_field(name="About these rules", value=plain(state.system.notice), inline=False)
    rules = state.optional_rules
    if rules:
        embed.add_field(
            name="Optional rules", value=plain(listed(rule.name for rule in rules if rule.is_on)), inline=False
        )
    options = [
        SelectOption(label=rule.name, value=rule.id, description=rule.about, default=rule.is_on) for rule in rules
    ]
    return Message(
        embeds=[embed], controls=[*buttons, *_menus("Optional rules", Action.RULES, battle, options, many=True)]
    )


def closed_lobby(state: Lobby) -> Message:
    return Message(f"The lobby for {plain(state.title)} has closed.")


def scenario_menu(pace: Pace) -> Message:
    options = [
        SelectOption(label=f"{each.system.name}: {each.title}", value=each.id, description=clip(each.about, CHOICE))
        for each in stock_scenarios()
    ]
    options += [SelectOption(label=f"{system.name}: your own ships", value=system.id) for system in SYSTEMS.values()]
    return Message("What will you fight?", controls=_menus("Choose a scenario", Action.START, pace, options))


def ship_menu(battle: int, eligible: Sequence[FleetShip], bringing: Sequence[FleetShip]) -> Message:
    options = [
        SelectOption(
            label=clip(ship.name, CHOICE),
            value=str(ship.id),
            description=clip(f"{ship.design_name}, {ship.rank.name} crew", CHOICE),
            default=ship in bringing,
        )
        for ship in eligible
    ]
    return Message("Tick the ships to bring.", controls=_menus("Your ships", Action.PICK, battle, options, many=True))


def busy(why: str, wanted: Lobby) -> Message:
    thread = Button("Start in a new thread", Action.THREAD, (wanted.scenario_id or wanted.system_id, wanted.pace))
    return Message(
        f"{plain(why)} A channel holds one battle at a time, but yours can have a thread.", controls=[thread]
    )


def joined(state: Lobby, player: str) -> Message:
    side = state.seated(player).side
    ships = "" if state.scenario else " You bring every ship that is free, unless you press **Choose ships**."
    return Message(f"You are on side {side}.{ships} Press **Begin** when everyone is in, or **Play the bot**.")


def left(state: Lobby) -> Message:
    return Message("You have left the lobby." if state.players else "You have left, so the lobby is closed.")


def chosen(ships: Sequence[str]) -> Message:
    return Message(
        first_that_fits(1900, [f"You are bringing {plain(listed(ships))}.", f"You are bringing {len(ships)} ships."])
    )


def rules_chosen(state: Lobby) -> Message:
    return Message(f"Optional rules: {plain(listed(rule.name for rule in state.optional_rules if rule.is_on))}.")


def begun(view: AnyView) -> Message:
    return Message(f"The battle has begun. You command {listed(view.own_ships())} on side {view.viewer}.")


def _side(state: Lobby, side: Side) -> str:
    team = state.team(side)
    if state.scenario:
        fleet = state.scenario.fleet(side)
        players = names(team) or "*Open*"
        ships = "\n".join(plain(f"{ship.name} ({ship.design['name']})") for ship in fleet)
        return f"{players}\n{ships if len(fleet) <= 8 else counted(len(fleet), 'ship')}"

    def bringing(player: str, named: bool) -> str:
        if (picks := state.picks.get(player)) is None:
            return "every ship that is free"
        return plain(listed(picks.values())) if named else counted(len(picks), "ship")

    versions = (
        "\n".join(f"{plain(each.name)}: {bringing(each.id, named)}" for each in team) for named in (True, False)
    )
    return first_that_fits(_FIELD, versions) or "*Open*"


def _menus(
    placeholder: str, action: Action, argument: object, options: Sequence[SelectOption], many: bool = False
) -> list[Menu]:
    starts = range(0, len(options), CHOICES)
    return [Menu(placeholder, action, (argument, start), options[start : start + CHOICES], many) for start in starts]
