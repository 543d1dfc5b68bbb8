"""The lobby, and the private menus that lead into it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from discord import ButtonStyle, Embed, SelectOption

from bot.render import routes
from bot.render.campaign import calling
from bot.render.links import command
from bot.render.message import Button, Menu, Message
from bot.render.mission_brief import side_heading
from bot.render.pages import paged_menu
from bot.render.text import BRASS, CHOICE, CONTENT, DESCRIPTION, clip, first_that_fits, leading, names, plain
from bot.render.text import joined as joined_lines
from rules.battle.battle_setup import Entry, Pace, Player
from rules.battle.board import Side
from rules.battle.pacing import spell_length
from rules.battle.view import AnyView
from rules.campaign.fleet import FleetShip
from rules.library.fleets import is_within
from rules.library.muster import Difficulty
from rules.lobby import Lobby, NextMission, OpenLobby, ShipChoice, total_points
from rules.names import counted, listed
from rules.tabletop.mission_text import side_aims

PACES = {
    Pace.SWIFT: "everyone gives orders in secret, and they run when all are ready",
    Pace.TABLE: "ships act one at a time, and you see each before ordering the next",
}
DIFFICULTIES = {
    Difficulty.EASY: f"the enemy has {1 - Difficulty.EASY.factor:.0%} fewer points",
    Difficulty.EVEN: "a fair fight",
    Difficulty.HARD: f"the enemy has {Difficulty.HARD.factor - 1:.0%} more points",
    Difficulty.MIRROR: "the enemy is a copy of your fleet",
}
# What all the sides' lists may take up together, without objectives and with them,
# for the post to fit a phone's screen.
_SHIPS_ROOM = 360
_MISSION_ROOM = 540
_MOST_STAYING = 5
_BORROWING = "You bring no ship of your own, so you borrow a fleet."


def lobby(shown: OpenLobby) -> Message:
    state, terms, scenario = shown.lobby, shown.lobby.terms, shown.lobby.fought_as
    about = scenario.about or ("" if state.scenario else "Bring your own ships. The autopilot gets a fleet to match.")
    about += f" A side may bring {terms.points} points." if terms.points and not state.scenario else ""
    about += (
        f" It lasts {counted(scenario.mission.rounds, 'round')} at most."
        if scenario.mission.rounds and not state.referee
        else ""
    )
    deadline = "48 hours once two people play" if terms.deadline == "usual" else spell_length(terms.deadline)
    settings = [f"**{terms.pace.title()} pace:** {PACES[terms.pace]}.", f"**Deadline:** {deadline}."]
    if state.referee:
        settings.append(f"**Referee:** {plain(state.referee.name)}, who ends the battle and takes an empty side.")
    if any(rule.is_on for rule in shown.rules):
        settings.append(f"**Optional rules:** {_rules_on(shown)}.")
    if state.system.notice:
        settings.append(f"-# {plain(state.system.notice)}")
    sides = [_side(shown, side) for side in state.sides]
    if (
        scenario.stock_mission
        and terms.difficulty is Difficulty.EVEN
        and len({*map(round, shown.budgets.values())}) > 1
    ):
        sides.append("-# The side with the harder task gets more points.")
    parts = [plain(about.strip()), "\n".join(sides), "\n".join(settings)]
    embed = Embed(
        title=f"{plain(state.title)} · {state.system.name}",
        description=clip("\n\n".join(filter(None, parts)), DESCRIPTION),
        colour=BRASS,
    ).set_footer(text="Any player can begin. Empty sides go to the autopilot.")
    return Message(embeds=[embed], controls=list(_controls(shown)))


def _controls(shown: OpenLobby) -> Iterator[Button | Menu]:
    state, battle = shown.lobby, shown.battle
    yield Button("Join", routes.JOIN(battle), ButtonStyle.primary)
    if state.takes_own_ships:
        yield Button("Choose ships", routes.SHIP_PAGE(battle, 0))
    if not all(map(state.team, state.sides)):
        yield Button("Play the bot", routes.PLAY_BOT(battle))
    yield Button("Begin", routes.BEGIN(battle), ButtonStyle.success)
    yield Button("Leave", routes.LEAVE(battle))
    if state.scenario and (state.takes_own_ships or state.scenario.mission.objectives):
        sides = [SelectOption(label=_side_title(state, side), value=side) for side in state.scenario.possible_sides]
        yield Menu("Choose a side", routes.PICK_SIDE(battle), sides)
    if state.has_generated_enemy:
        levels = [
            SelectOption(
                label=f"Difficulty: {each}",
                value=each,
                description=how.capitalize(),
                default=each is state.terms.difficulty,
            )
            for each, how in DIFFICULTIES.items()
        ]
        yield Menu("Difficulty", routes.PICK_DIFFICULTY(battle), levels)
    options = [
        SelectOption(label=rule.name, value=rule.id, description=rule.about, default=rule.is_on) for rule in shown.rules
    ]
    if options:
        yield Menu("Optional rules", routes.PICK_RULES(battle), options, many=True)


def closed_lobby(state: Lobby) -> Message:
    return Message(f"The lobby for {plain(state.title)} has closed.")


def ship_menu(battle: int, choice: ShipChoice, page: int) -> Message:
    bringing = {ship.id for ship in choice.bringing}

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
            default=ship.id in bringing,
        )

    cost = total_points(choice.bringing)
    limit = f", for {cost:.10g} of your side's {choice.points:.10g} points" if choice.points else ""
    is_borrowing = choice.can_borrow and not choice.bringing
    lines = [
        _BORROWING if is_borrowing else f"You are bringing {counted(len(choice.bringing), 'ship')}{limit}.",
        *(f"-# {plain(why)}" for why in choice.why_not),
    ]
    pick_on, turn_to = partial(routes.PICK_SHIPS, battle), partial(routes.SHIP_PAGE, battle)
    menu = paged_menu("Ships to bring", pick_on, turn_to, page, choice.fit, option, many=True)
    if choice.can_borrow and choice.bringing:
        menu.append(Button("Borrow a fleet instead", routes.BORROW(battle)))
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
    ships = ""
    if state.fought_as.points_of(side) and player not in state.picks:
        otherwise = " With none, you borrow a fleet." if state.scenario else ""
        ships = f" You bring every ship that is fit, unless you press **Choose ships**.{otherwise}"
    mates = names(each for each in state.team(side) if each.id != player)
    team = f" You are with {mates}: {command('battle join')} with a side changes that." if mates else ""
    return Message(f"You are on side {side}.{team}{ships} Press **Begin** when everyone is in, or **Play the bot**.")


def next_mission(entered: NextMission, player: str) -> Message:
    """It is public if a GM has ships to approve."""
    state, kept = entered.lobby, entered.kept
    going, awaited = counted(len(state.picks[player]), "ship"), len(state.awaited[player])
    lines = [
        f"Next: **{plain(state.title)}**, on side {state.seated(player).side}.",
        f"Your fleet gains {counted(len(kept), 'survivor')}, repaired." if kept else "",
        f"You bring {going}." if state.picks[player] else "No survivor can go, so you borrow a fleet.",
        f"The {counted(awaited, 'survivor')} held back will come if fit when the battle begins." if awaited else "",
        "Press **Begin** in the lobby, or **Choose ships**.",
    ]
    staying = [f"-# {plain(why)}" for why in entered.staying[:_MOST_STAYING]]
    told = joined_lines(" ".join(filter(None, lines)), *staying)
    if kept and kept[0].is_waiting:
        return Message(told + calling(entered.game_masters), pings=entered.game_masters, public=True)
    return Message(told)


def left(state: Lobby) -> Message:
    return Message(
        "You have left the lobby." if state.players or state.referee else "You have left, so the lobby is closed."
    )


def rules_chosen(shown: OpenLobby) -> Message:
    return Message(f"Optional rules: {_rules_on(shown)}.")


def difficulty_chosen(shown: OpenLobby) -> Message:
    difficulty = shown.lobby.terms.difficulty
    return Message(f"The difficulty is {difficulty}: {DIFFICULTIES[difficulty]}.")


def begun(view: AnyView, misses: Sequence[str]) -> Message:
    if view.player:
        role = f"You command {listed(view.own_ships())} on side {view.viewer}."
    else:
        role = f"`/gm` has your tools, and {command('gm end')} calls the result."
    return Message(" ".join(["The battle has begun.", role, *misses]))


def _rules_on(shown: OpenLobby) -> str:
    return plain(listed(rule.name for rule in shown.rules if rule.is_on))


def _side_title(state: Lobby, side: Side) -> str:
    name = state.fought_as.mission.side_names.get(side)
    return f"Side {side}: {name}" if name else f"Side {side}"


def _side(shown: OpenLobby, side: Side) -> str:
    state, scenario = shown.lobby, shown.lobby.fought_as
    team, fleet = state.team(side), scenario.fleet(side)
    head = f"{side_heading(scenario.mission, side)} · {names(team) or '*Open*'}"
    lists = [_scenario_ships(fleet)] if fleet else []
    if side in shown.budgets:
        head += f" · {_points(shown, side)}"
        lists.append(_own_ships(shown, team))
    if aims := side_aims(scenario.mission, side, [ship.name for ship in scenario.entries]):
        lists.insert(0, iter([f"🎯 {'. '.join(aims)}", f"🎯 {counted(len(aims), 'objective')}"]))
    room = (_MISSION_ROOM if aims else _SHIPS_ROOM) // len(state.sides) // len(lists)
    return joined_lines(head, *(first_that_fits(room, map(plain, versions)) for versions in lists))


def _points(shown: OpenLobby, side: Side) -> str:
    state, budget, strength = shown.lobby, shown.budgets[side], shown.strengths[side]
    team = state.team(side)
    own = total_points([ship for player in team for ship in shown.brought[player.id]])
    if not team and state.terms.difficulty is Difficulty.MIRROR:
        return "a mirror"
    if not own:
        return "no ships yet" if team and not state.scenario else f"{budget:,.0f} points"
    if most := state.limit(side):
        return f"{own:,.10g} of {most:,.10g} points"
    damage = f", {strength:,.0f} after damage" if round(strength) < round(own) else ""
    is_short = state.scenario and not is_within(strength, budget)
    return f"{own:,.10g} points{damage}" + (f", of a fair {budget:,.0f}" if is_short else "")


def _scenario_ships(fleet: Sequence[Entry]) -> Iterator[str]:
    """Fullest first."""
    if len(fleet) <= 2:
        yield ", ".join(f"{ship.name} ({ship.design['name']})" for ship in fleet)
    classes = Counter(str(ship.design["name"]) for ship in fleet)
    count = counted(len(fleet), "ship")
    yield f"{count}: " + ", ".join(f"{name} ×{each}" if each > 1 else name for name, each in classes.items())
    yield count


def _own_ships(shown: OpenLobby, team: Sequence[Player]) -> Iterator[str]:
    """Fullest first."""
    state = shown.lobby

    def bringing(player: Player, named: bool) -> str:
        ships = shown.brought[player.id]
        awaited = {*state.awaited.get(player.id, ())}.difference(ship.id for ship in ships)
        if state.scenario and not ships:
            return f"{player.name} borrows a fleet" + (", unless a survivor is fit in time" if awaited else "")
        if not (state.scenario or player.id in state.picks):
            return f"{player.name}: every ship that is fit"
        told = listed(ship.name for ship in ships) if named else counted(len(ships), "ship")
        return f"{player.name}: {told}" + (f", and {len(awaited)} more if fit in time" if awaited else "")

    for named in (True, False):
        yield "\n".join(bringing(player, named) for player in team)
    yield f"{sum(player.id in state.picks for player in team)} of {len(team)} have chosen their ships"
