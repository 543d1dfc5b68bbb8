"""The private menus of `/battle start`: what to fight, and for a mission under which rules."""

from functools import partial

from discord import SelectOption

from bot.render import routes
from bot.render.message import Button, Menu, Message
from bot.render.pages import paged_menu
from bot.render.text import CHOICE, clip, plain
from rules.library.muster import Difficulty
from rules.library.scenarios import Scenario
from rules.library.stock import stock_scenarios
from rules.lobby import Terms
from rules.names import pick
from rules.systems import SYSTEMS


def missions() -> dict[str, Scenario]:
    """By name. They are the same in every system, so any system's will do to describe them."""
    return {each.stock_mission: each for each in stock_scenarios() if each.stock_mission}


def battles(terms: Terms, page: int) -> Message:
    """A scenario comes with its ships, so a points limit or a difficulty rules those out."""

    def option(each: Scenario) -> SelectOption:
        label = f"{each.system.name}: {each.title}"
        return SelectOption(label=label, value=each.id, description=clip(each.about, CHOICE))

    chooses_fleets = terms.points or terms.difficulty is not Difficulty.EVEN
    ready_made = [] if chooses_fleets else [each for each in stock_scenarios() if not each.stock_mission]
    pick_on, turn_to = partial(routes.PICK_SCENARIO, terms), partial(routes.SCENARIO_PAGE, terms)
    kinds = [
        SelectOption(label=each.title, value=name, description=clip(each.about, CHOICE))
        for name, each in missions().items()
    ]
    own = [SelectOption(label=system.name, value=system.id) for system in SYSTEMS.values()]
    controls = [
        *paged_menu("A scenario, with its ships", pick_on, turn_to, page, ready_made, option),
        Menu("A mission, with any ships", routes.PICK_MISSION(terms), kinds),
        Menu("Your own ships, in an open battle", routes.PICK_SYSTEM(terms), own),
    ]
    return Message("What will you fight?", controls=controls, in_place=True)


def systems_for(name: str, terms: Terms) -> Message:
    mission = pick(name, missions(), "mission")
    systems = [
        SelectOption(label=each.system.name, value=each.id) for each in stock_scenarios() if each.stock_mission == name
    ]
    controls: list[Menu | Button] = [
        Menu("Under which rules?", routes.PICK_SCENARIO(terms, 0), systems),
        Button("Back", routes.SCENARIO_PAGE(terms, 0)),
    ]
    return Message(f"**{plain(mission.title)}.** {plain(mission.about)}", controls=controls, in_place=True)
