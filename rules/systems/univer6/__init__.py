"""Univer6: the Slot System of spacecraft combat, from the Pulp RPG."""

from rules.battle.board import Phase, Viewer
from rules.battle.shipyard import Figure
from rules.battle.steps import InTurn
from rules.battle.system import System
from rules.ranks import Rank
from rules.systems.univer6 import checks, choices, corrections, deployment, design, display, pilots, shipyard, victory
from rules.systems.univer6.board import Options, Space
from rules.systems.univer6.design import LEAST_SKILL, MOST_SKILL, Craft
from rules.systems.univer6.events import EVENTS
from rules.systems.univer6.orders import Fire, Path
from rules.systems.univer6.procedures import PROCEDURES
from rules.systems.univer6.steps import gunnery, movement


class Univer6(System[Craft, Space, Space]):
    id = "univer6"
    name = "Univer6"
    version = 2
    primer = (
        "Ships move one after another, then fire one after another.\n"
        "Each hex forward (F) and each turn (L or R) costs 1 Move: “F2 L F”. Or say what you want: "
        "“close B1”, “keep 7 B1”, “evade”, “flee”.\n"
        "A shot hits if d100 is under your Eye and the target fails to roll under its Ace. "
        "“fire B1”, “fire best”, or split with “fire B1 3, B2 4”.\n"
        "Hits wear down Reinforcing, then destroy one cell each. Lost cells cut Move, shots and range. "
        "A ship is disabled once it has lost two cells for each Life Support cell that it has left."
    )
    design_model = Craft
    options_model = Options
    board_model = Space
    stations = {Phase.MOVE: Figure("Ace", LEAST_SKILL, MOST_SKILL), Phase.FIRE: Figure("Eye", LEAST_SKILL, MOST_SKILL)}
    events = EVENTS
    procedures = PROCEDURES
    steps = (
        InTurn[Space]("move", Phase.MOVE, movement.move, lambda table: table.board.initiative, (Path.kind,)),
        InTurn[Space]("fire", Phase.FIRE, gunnery.fire, lambda table: table.board.initiative, (Fire.kind,)),
    )

    read_design = staticmethod(design.read_design)
    outline = staticmethod(display.outline_of)
    audit = staticmethod(shipyard.audit)
    condition = staticmethod(shipyard.condition)
    damage = staticmethod(shipyard.carried)
    deploy = staticmethod(deployment.deploy)
    result = staticmethod(victory.result)
    result_on_time = staticmethod(victory.result_on_time)
    figures = staticmethod(corrections.figures)
    edit = staticmethod(corrections.edit)
    place = staticmethod(corrections.place)
    has_choice = staticmethod(checks.has_choice)
    check = staticmethod(checks.check)
    expect = staticmethod(checks.expect)
    aim = staticmethod(checks.aim)
    idle_shot = staticmethod(choices.idle_shot)
    leaves_map = staticmethod(checks.leaves_map)
    targets = staticmethod(choices.targets)
    choices = staticmethod(choices.choices)
    expert = staticmethod(pilots.expert)
    charge = staticmethod(pilots.charge)
    objective = staticmethod(display.objective)
    tally = staticmethod(display.tally)
    summary = staticmethod(display.summary)
    sheet = staticmethod(display.sheet)
    scene = staticmethod(display.scene)

    def see(self, board: Space, viewer: Viewer) -> Space:
        return board

    def rank_effect(self, rank: Rank) -> str:
        return f"Eye and Ace {deployment.skill_bonus(rank):+}" if rank.step else "Eye and Ace as designed"
