"""The lobby, and the private menus that lead into it."""

from collections.abc import Iterator
from functools import partial

from discord import ButtonStyle, Embed, SelectOption

from bot.render import routes
from bot.render.links import command
from bot.render.message import Button, Menu, Message
from bot.render.pages import paged_menu
from bot.render.status import side_name
from bot.render.text import BRASS, CHOICE, CONTENT, clip, first_that_fits, leading, names, plain
from rules.battle.battle_setup import Pace
from rules.battle.board import Side
from rules.battle.pacing import spell_length
from rules.battle.view import AnyView
from rules.campaign.fleet import FleetShip
from rules.library.scenarios import Scenario
from rules.library.stock import stock_scenarios
from rules.lobby import Lobby, ShipChoice, Terms, total_points
from rules.names import counted, listed
from rules.systems import SYSTEMS

PACES = {
    Pace.SWIFT: "everyone gives orders in secret, and they run when all are ready",
    Pace.TABLE: "ships act one at a time, and you see each before ordering the next",
}
_FIELD = 1024


def lobby(state: Lobby, battle: int) -> Message:
    about = state.scenario.about if state.scenario else "Bring your own ships. The autopilot mirrors the largest fleet."
    about += f" A side may bring {state.terms.points} points." if state.terms.points else ""
    embed = Embed(
        title=f"{plain(state.title)} · {state.system.name}",
        description=f"{plain(about)}\n**{state.terms.pace.title()} pace:** {PACES[state.terms.pace]}.",
        colour=BRASS,
    ).set_footer(text="Any player can begin. Empty sides go to the autopilot.")
    deadline = (
        "48 hours once two people play" if state.terms.deadline == "usual" else spell_length(state.terms.deadline)
    )
    embed.description = f"{embed.description}\n**Deadline:** {deadline}."
    if state.referee:
        embed.description += f"\n**Referee:** {plain(state.referee.name)}, who ends the battle and takes an empty side."
    for side in state.sides:
        embed.add_field(name=side_name(side), value=_side(state, side))
    if state.system.notice:
        embed.add_field(name="About these rules", value=plain(state.system.notice), inline=False)
    rules = state.optional_rules
    if rules:
        embed.add_field(
            name="Optional rules", value=plain(listed(rule.name for rule in rules if rule.is_on)), inline=False
        )
    return Message(embeds=[embed], controls=list(_controls(state, battle)))


def _controls(state: Lobby, battle: int) -> Iterator[Button | Menu]:
    yield Button("Join", routes.JOIN(battle), ButtonStyle.primary)
    if state.scenario is None:
        yield Button("Choose ships", routes.SHIP_PAGE(battle, 0))
    if not all(map(state.team, state.sides)):
        yield Button("Play the bot", routes.PLAY_BOT(battle))
    yield Button("Begin", routes.BEGIN(battle), ButtonStyle.success)
    yield Button("Leave", routes.LEAVE(battle))
    options = [
        SelectOption(label=rule.name, value=rule.id, description=rule.about, default=rule.is_on)
        for rule in state.optional_rules
    ]
    if options:
        yield Menu("Optional rules", routes.PICK_RULES(battle), options, many=True)


def closed_lobby(state: Lobby) -> Message:
    return Message(f"The lobby for {plain(state.title)} has closed.")


def scenario_menu(terms: Terms, page: int) -> Message:
    """One menu for ready-made battles and one for players' own ships. A points limit suits only the second."""

    def ready_made(each: Scenario) -> SelectOption:
        return SelectOption(
            label=f"{each.system.name}: {each.title}", value=each.id, description=clip(each.about, CHOICE)
        )

    own = [SelectOption(label=system.name, value=system.id) for system in SYSTEMS.values()]
    pick_on, turn_to = partial(routes.PICK_SCENARIO, terms), partial(routes.SCENARIO_PAGE, terms)
    scenarios = paged_menu("A scenario", pick_on, turn_to, page, [] if terms.points else stock_scenarios(), ready_made)
    controls = [*scenarios, Menu("Your own ships", routes.PICK_SYSTEM(terms), own)]
    return Message("What will you fight?", controls=controls, in_place=True)


def ship_menu(battle: int, choice: ShipChoice, page: int) -> Message:
    def option(ship: FleetShip) -> SelectOption:
        notes = filter(
            None,
            [
                ship.design_name,
                ship.rank.name,
                ship.points and f"{ship.points:g} points",
                ship.record.damage and "damaged",
            ],
        )
        return SelectOption(
            label=clip(ship.name, CHOICE),
            value=str(ship.id),
            description=clip(", ".join(map(str, notes)), CHOICE),
            default=ship in choice.bringing,
        )

    cost = total_points(choice.bringing)
    limit = f", for {cost:.10g} of your side's {choice.points} points" if choice.points else ""
    lines = [
        f"You are bringing {counted(len(choice.bringing), 'ship')}{limit}.",
        *(f"-# {plain(why)}" for why in choice.why_not),
    ]
    pick_on, turn_to = partial(routes.PICK_SHIPS, battle), partial(routes.SHIP_PAGE, battle)
    menu = paged_menu("Ships to bring", pick_on, turn_to, page, choice.fit, option, many=True)
    return Message("\n".join(leading(lines, CONTENT)), controls=menu, in_place=True)


def busy(why: str, wanted: Lobby) -> Message:
    told = f"{plain(why)} A channel holds one battle at a time, but yours can have a thread"
    if not (id := wanted.scenario.id if wanted.scenario else wanted.system_id):
        return Message(f"{told}: open one, and start it there.")
    return Message(f"{told}.", controls=[Button("Start in a new thread", routes.START_IN_THREAD(id, wanted.terms))])


def joined(state: Lobby, player: str) -> Message:
    if not state.seat_of(player):
        return Message("You are the referee. Press **Begin** when the players are in.")
    side = state.seated(player).side
    ships = "" if state.scenario else " You bring every ship that is fit, unless you press **Choose ships**."
    mates = names(each for each in state.team(side) if each.id != player)
    team = f" You are with {mates}: {command('battle join')} with a side changes that." if mates else ""
    return Message(f"You are on side {side}.{team}{ships} Press **Begin** when everyone is in, or **Play the bot**.")


def left(state: Lobby) -> Message:
    return Message(
        "You have left the lobby." if state.players or state.referee else "You have left, so the lobby is closed."
    )


def rules_chosen(state: Lobby) -> Message:
    return Message(f"Optional rules: {plain(listed(rule.name for rule in state.optional_rules if rule.is_on))}.")


def begun(view: AnyView) -> Message:
    if not view.player:
        return Message(f"The battle has begun. `/gm` has your tools, and {command('gm end')} calls the result.")
    return Message(f"The battle has begun. You command {listed(view.own_ships())} on side {view.viewer}.")


def _side(state: Lobby, side: Side) -> str:
    team = state.team(side)
    if state.scenario:
        fleet = state.scenario.fleet(side)
        players = names(team) or "*Open*"
        ships = "\n".join(plain(f"{ship.name} ({ship.design['name']})") for ship in fleet)
        count = counted(len(fleet), "ship")
        fleets = [ships, count] if len(fleet) <= 8 else [count]
        return first_that_fits(_FIELD, (f"{players}\n{each}" for each in fleets))

    def bringing(player: str, named: bool) -> str:
        if (picks := state.picks.get(player)) is None:
            return "every ship that is fit"
        return plain(listed(picks.values())) if named else counted(len(picks), "ship")

    versions = (
        "\n".join(f"{plain(each.name)}: {bringing(each.id, named)}" for each in team) for named in (True, False)
    )
    return first_that_fits(_FIELD, versions) or "*Open*"
