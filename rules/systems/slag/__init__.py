"""Slag!: Greg Porter's diceless space combat, reconstructed round a fan page's optional rules and ships."""

from rules.battle.system import Lessons, System
from rules.systems.slag import catalogue
from rules.systems.slag.board import Space
from rules.systems.slag.chart import SlagChart
from rules.systems.slag.checks import SlagChecks
from rules.systems.slag.choices import SlagChoices
from rules.systems.slag.corrections import SlagCorrections
from rules.systems.slag.deployment import SlagDeployment
from rules.systems.slag.designer import DESIGNER
from rules.systems.slag.display import SlagDisplay
from rules.systems.slag.events import EVENTS
from rules.systems.slag.forecast import SlagForecast
from rules.systems.slag.options import Options, Setup
from rules.systems.slag.orders import LANGUAGE
from rules.systems.slag.pilots import SlagPilots
from rules.systems.slag.procedures import PROCEDURES
from rules.systems.slag.shipyard import SHIPYARD
from rules.systems.slag.steps.sequence import STEPS
from rules.systems.slag.victory import SlagVictory

SYSTEM = System(
    id="slag",
    name="Slag!",
    version=4,
    primer=(
        "There are no dice. An attack hits if its Margin is 0 or more: your Sensors, plus the target's signature "
        "(Sig, which grows with its size), less its Evasion (its speed) and the range.\n"
        "Move as many sectors as your Thrust: “E2 NE1” is two east and one north-east. "
        "Or say what you want: “close B1”, “keep 3 B1”, “go 3, -2”, “evade”. "
        "Closing with a ship no faster than yours is Close Combat, for +4 to hit.\n"
        "“fire best” uses whatever would hurt, missiles included. Lasers that hold their fire shoot down missiles.\n"
        "A ship is built of boxes, such as engines, guns and hull. Hits stronger than its armour destroy them. "
        "You and the enemy pick lost boxes in turn, and a ship with no hull is gone. “aim engines” or “aim guns” "
        "cripples instead, and “board B1” takes a prize, worth double.\n"
        "A ship is unidentified until it fires or is hit. Bluff with “thrust 5” and “ecm off”."
    ),
    notice=(
        "The published Slag! rulebook was not available to us. The ships and optional rules come from a fan page, "
        "and the base game is our own reconstruction, not the official one."
    ),
    board_model=Space,
    options_model=Options,
    setup_model=Setup,
    deployment=SlagDeployment(),
    steps=STEPS,
    events=EVENTS,
    victory=SlagVictory(),
    corrections=SlagCorrections(),
    language=LANGUAGE,
    checks=SlagChecks(),
    forecast=SlagForecast(),
    choices=SlagChoices(),
    pilots=SlagPilots(),
    display=SlagDisplay(),
    chart=SlagChart(),
    lessons=Lessons(
        move=(
            "A ship moves up to its Thrust in sectors, the map's hexes. Sig is how easily it is seen. In fog, an "
            "enemy is only a contact until it fires or is hit."
        ),
        fire=(
            "Slag! has no dice. A shot hits if your Sensors plus the target's Sig, less its Evasion and the range, "
            "come to 0 or more. That figure is the Margin."
        ),
        damage=(
            "A ship is a set of boxes, such as engines, guns and hull. Hits cross boxes off, and a ship with no hull "
            "box left is destroyed."
        ),
    ),
    shipyard=SHIPYARD,
    designer=DESIGNER,
    procedures=PROCEDURES,
    catalogue=catalogue.entries,
)
