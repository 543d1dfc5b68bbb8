"""The lobby, and the private menus that lead into it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from discord import ButtonStyle, Embed, SelectOption

from bot.render import routes
from bot.render.links import command
from bot.render.message import Button, Menu, Message
from bot.render.pages import paged_menu
from bot.render.status import side_name
from bot.render.text import BRASS, CHOICE, CONTENT, DESCRIPTION, clip, first_that_fits, leading, names, plain
from rules.battle.battle_setup import Entry, Pace, Player
from rules.battle.board import Side
from rules.battle.pacing import spell_length
from rules.battle.view import AnyView
from rules.campaign.fleet import FleetShip
from rules.library.scenarios import Scenario
from rules.library.stock import stock_scenarios
from rules.lobby import Lobby, OpenLobby, ShipChoice, Terms, total_points
from rules.names import counted, listed
from rules.systems import SYSTEMS

PACES = {
    Pace.SWIFT: "everyone gives orders in secret, and they run when all are ready",
    Pace.TABLE: "ships act one at a time, and you see each before ordering the next",
}
# What all the sides' lists of ships may take up together, for the post to fit a phone's screen.
_SHIPS_ROOM = 360


def lobby(shown: OpenLobby) -> Message:
    state, terms = shown.lobby, shown.lobby.terms
    about = state.scenario.about if state.scenario else "Bring your own ships. The autopilot mirrors the largest fleet."
    about += f" A side may bring {terms.points} points." if terms.points else ""
    deadline = "48 hours once two people play" if terms.deadline == "usual" else spell_length(terms.deadline)
    settings = [f"**{terms.pace.title()} pace:** {PACES[terms.pace]}.", f"**Deadline:** {deadline}."]
    if state.referee:
        settings.append(f"**Referee:** {plain(state.referee.name)}, who ends the battle and takes an empty side.")
    if any(rule.is_on for rule in shown.rules):
        settings.append(f"**Optional rules:** {_rules_on(shown)}.")
    if state.system.notice:
        settings.append(f"-# {plain(state.system.notice)}")
    parts = [plain(about), "\n".join(_side(state, side) for side in state.sides), "\n".join(settings)]
    embed = Embed(
        title=f"{plain(state.title)} · {state.system.name}",
        description=clip("\n\n".join(filter(None, parts)), DESCRIPTION),
        colour=BRASS,
    ).set_footer(text="Any player can begin. Empty sides go to the autopilot.")
    return Message(embeds=[embed], controls=list(_controls(shown)))


def _controls(shown: OpenLobby) -> Iterator[Button | Menu]:
    state, battle = shown.lobby, shown.battle
    yield Button("Join", routes.JOIN(battle), ButtonStyle.primary)
    if state.scenario is None:
        yield Button("Choose ships", routes.SHIP_PAGE(battle, 0))
    if not all(map(state.team, state.sides)):
        yield Button("Play the bot", routes.PLAY_BOT(battle))
    yield Button("Begin", routes.BEGIN(battle), ButtonStyle.success)
    yield Button("Leave", routes.LEAVE(battle))
    options = [
        SelectOption(label=rule.name, value=rule.id, description=rule.about, default=rule.is_on) for rule in shown.rules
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


def rules_chosen(shown: OpenLobby) -> Message:
    return Message(f"Optional rules: {_rules_on(shown)}.")


def begun(view: AnyView) -> Message:
    if not view.player:
        return Message(f"The battle has begun. `/gm` has your tools, and {command('gm end')} calls the result.")
    return Message(f"The battle has begun. You command {listed(view.own_ships())} on side {view.viewer}.")


def _rules_on(shown: OpenLobby) -> str:
    return plain(listed(rule.name for rule in shown.rules if rule.is_on))


def _side(state: Lobby, side: Side) -> str:
    team = state.team(side)
    head = f"**{side_name(side)}** · {names(team) or '*Open*'}"
    versions = _scenario_ships(state.scenario.fleet(side)) if state.scenario else _own_ships(state, team)
    return f"{head}\n{first_that_fits(_SHIPS_ROOM // len(state.sides), map(plain, versions))}".strip()


def _scenario_ships(fleet: Sequence[Entry]) -> Iterator[str]:
    """Fullest first."""
    if len(fleet) <= 2:
        yield ", ".join(f"{ship.name} ({ship.design['name']})" for ship in fleet)
    classes = Counter(str(ship.design["name"]) for ship in fleet)
    count = counted(len(fleet), "ship")
    yield f"{count}: " + ", ".join(f"{name} ×{each}" if each > 1 else name for name, each in classes.items())
    yield count


def _own_ships(state: Lobby, team: Sequence[Player]) -> Iterator[str]:
    """Fullest first."""

    def bringing(player: Player, named: bool) -> str:
        if (picks := state.picks.get(player.id)) is None:
            return f"{player.name}: every ship that is fit"
        return f"{player.name}: {listed(picks.values()) if named else counted(len(picks), 'ship')}"

    for named in (True, False):
        yield "\n".join(bringing(player, named) for player in team)
    yield f"{sum(player.id in state.picks for player in team)} of {len(team)} have chosen their ships"
