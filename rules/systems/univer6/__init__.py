"""Univer6: the Slot System of spacecraft combat, from the Pulp RPG."""

from rules.battle.system import Lessons, System
from rules.systems.univer6 import price
from rules.systems.univer6.board import Options, Space
from rules.systems.univer6.chart import Univer6Chart
from rules.systems.univer6.checks import Univer6Checks
from rules.systems.univer6.choices import Univer6Choices
from rules.systems.univer6.corrections import Univer6Corrections
from rules.systems.univer6.deployment import Univer6Deployment
from rules.systems.univer6.designer import DESIGNER
from rules.systems.univer6.display import Univer6Display
from rules.systems.univer6.events import EVENTS
from rules.systems.univer6.forecast import Univer6Forecast
from rules.systems.univer6.orders import LANGUAGE
from rules.systems.univer6.pilots import Univer6Pilots
from rules.systems.univer6.procedures import PROCEDURES
from rules.systems.univer6.shipyard import Univer6Shipyard
from rules.systems.univer6.steps.sequence import STEPS
from rules.systems.univer6.victory import VICTORY

SYSTEM = System(
    id="univer6",
    name="Univer6",
    version=2,
    primer=(
        "Ships move one after another, then fire one after another.\n"
        "Each hex forward (F) and each turn (L or R) costs 1 Move: “F2 L F”. Or say what you want: "
        "“close B1”, “keep 7 B1”, “go 3, -2”, “evade”, “flee”.\n"
        "Eye is a gunner's skill and Ace a pilot's. A shot is on target if a d100 (1 to 100) is under your Eye, "
        "and the target dodges by rolling under its Ace. "
        "“fire B1”, “fire best”, or split with “fire B1 3, B2 4”.\n"
        "A ship is 100 cells behind its Reinforcing, which is armour. Hits wear that down, then destroy one cell each. "
        "Lost cells cut Move, shots and range. "
        "A ship is disabled once it has lost two cells for each Life Support cell that it has left."
    ),
    board_model=Space,
    options_model=Options,
    deployment=Univer6Deployment(),
    steps=STEPS,
    events=EVENTS,
    victory=VICTORY,
    corrections=Univer6Corrections(),
    language=LANGUAGE,
    checks=Univer6Checks(),
    forecast=Univer6Forecast(),
    choices=Univer6Choices(),
    pilots=Univer6Pilots(),
    display=Univer6Display(),
    chart=Univer6Chart(),
    lessons=Lessons(
        move=(
            "Each hex forward and each turn costs 1 of a ship's Move. Ships move one after another, so the enemy may "
            "have gone when yours arrives."
        ),
        fire=(
            "Each shot rolls 1 to 100, and is on target if it is under your crew's Eye. The target then dodges it by "
            "rolling under its Ace."
        ),
        damage=(
            "Hits wear down Reinforcing first, and then destroy cells, which cuts Move and guns. A ship is disabled "
            "when its life support runs out."
        ),
    ),
    shipyard=Univer6Shipyard(),
    designer=DESIGNER,
    procedures=PROCEDURES,
    catalogue=price.entries,
)
