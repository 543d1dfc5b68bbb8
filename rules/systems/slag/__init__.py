"""Slag!: Greg Porter's diceless space combat, reconstructed round a fan page's optional rules and ships."""

from rules.battle.board import Phase
from rules.battle.shipyard import Shipyard
from rules.battle.steps import InTurn, Together
from rules.battle.whole import from_whole
from rules.systems.slag import (
    catalogue,
    chart,
    checks,
    choices,
    corrections,
    crew,
    deployment,
    design_file,
    display,
    forecast,
    launchers,
    pilots,
    shipyard,
    slips,
    victory,
)
from rules.systems.slag.board import Space
from rules.systems.slag.design import ShipClass
from rules.systems.slag.events import EVENTS
from rules.systems.slag.options import Options, Setup
from rules.systems.slag.orders import ATTACKS, CHORES, CLOSING, DECLARATIONS, LANGUAGE, MOVE, PICK_LISTS
from rules.systems.slag.procedures import PROCEDURES
from rules.systems.slag.steps import boarding, declaring, gunnery, impact, movement, upkeep


class Slag(Shipyard[ShipClass]):
    id = "slag"
    name = "Slag!"
    primer = (
        "There are no dice. An attack hits if your Sensors + its Sig − its Evasion − the range is 0 or more.\n"
        "Move up to your Thrust by compass, “E2 NE1”, or say what you want: “close B1”, “keep 3 B1”, “evade”. "
        "Closing with a ship no faster than yours is +4 to hit.\n"
        "“fire best” uses whatever would hurt, missiles included. Lasers that hold their fire shoot down missiles.\n"
        "You and the enemy pick lost boxes in turn, and a ship with no hull is gone. “aim engines” or “aim guns” "
        "cripples instead, and “board B1” takes a prize, worth double.\n"
        "A ship is unidentified until it fires or is hit. Bluff with “thrust 5” and “ecm off”."
    )
    notice = (
        "The published Slag! rulebook was not available to us. The ships and optional rules come from a fan page, "
        "and the base game is our own reconstruction, not the official one."
    )
    version = 3
    design_model = ShipClass
    options_model = Options
    setup_model = Setup
    board_model = Space
    events = EVENTS
    procedures = PROCEDURES
    steps = (
        Together[Space]("declare", Phase.MOVE, declaring.declare, DECLARATIONS, secret=True),
        InTurn[Space]("move", Phase.MOVE, movement.move, movement.turns, (MOVE,), everyday=CLOSING),
        Together[Space]("close", Phase.MOVE, movement.close, ("engage",)),
        Together[Space]("missiles", Phase.MOVE, launchers.fly),
        InTurn[Space]("fire", Phase.FIRE, gunnery.fire, gunnery.turns, ATTACKS, everyday=("ram", "board")),
        Together[Space]("impact", Phase.FIRE, impact.impact, PICK_LISTS),
        Together[Space]("board", Phase.FIRE, boarding.board),
        Together[Space]("end", Phase.FIRE, upkeep.end_round, CHORES),
    )

    read_design = staticmethod(design_file.read_design)
    outline = staticmethod(display.outline)
    points = staticmethod(crew.price)
    damage = staticmethod(shipyard.carried)
    audit = staticmethod(shipyard.audit)
    condition = staticmethod(shipyard.condition)
    ladder = staticmethod(crew.ladder)
    rank_effect = staticmethod(crew.rank_effect)
    bonuses = staticmethod(crew.bonuses)
    nearest_bonus = staticmethod(crew.nearest_bonus)
    deploy = staticmethod(deployment.deploy)
    result = staticmethod(victory.result)
    result_on_time = staticmethod(victory.result_on_time)
    figures = staticmethod(corrections.figures)
    edit = staticmethod(corrections.edit)
    place = staticmethod(corrections.place)
    has_choice = staticmethod(choices.has_choice)
    check = staticmethod(checks.check)
    aim = staticmethod(checks.aim)
    expect = staticmethod(forecast.expect)
    targets = staticmethod(choices.targets)
    weapons = staticmethod(choices.weapons)
    choices = staticmethod(choices.choices)
    idle_shot = staticmethod(slips.idle_shot)
    leaves_map = staticmethod(slips.leaves_map)
    expert = staticmethod(pilots.expert)
    charge = staticmethod(pilots.charge)
    objective = staticmethod(display.objective)
    tally = staticmethod(display.tally)
    summary = staticmethod(display.summary)
    sheet = staticmethod(display.sheet)
    failed_orders = staticmethod(display.failed_orders)
    scene = staticmethod(chart.scene)
    catalogue = staticmethod(catalogue.entries)


SYSTEM = from_whole(Slag(), LANGUAGE)
