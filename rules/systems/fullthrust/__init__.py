"""Full Thrust, by Jon Tuffley, with Tom McCarthy's Sa'vasku."""

from rules.battle.system import Lessons, System
from rules.systems.fullthrust import catalogue
from rules.systems.fullthrust.board import Space
from rules.systems.fullthrust.chart import FullThrustChart
from rules.systems.fullthrust.checks import FullThrustChecks
from rules.systems.fullthrust.choices import FullThrustChoices
from rules.systems.fullthrust.corrections import FullThrustCorrections
from rules.systems.fullthrust.deployment import FullThrustDeployment
from rules.systems.fullthrust.designer import DESIGNER
from rules.systems.fullthrust.display import FullThrustDisplay
from rules.systems.fullthrust.events import EVENTS
from rules.systems.fullthrust.forecast import FullThrustForecast
from rules.systems.fullthrust.notation import LANGUAGE
from rules.systems.fullthrust.options import Options, Setup
from rules.systems.fullthrust.pilots import FullThrustPilots
from rules.systems.fullthrust.procedures import PROCEDURES
from rules.systems.fullthrust.shipyard import FullThrustShipyard
from rules.systems.fullthrust.steps.sequence import STEPS
from rules.systems.fullthrust.victory import FullThrustVictory

SYSTEM = System(
    id="fullthrust",
    name="Full Thrust",
    version=2,
    primer=(
        "Everyone plots in secret, all ships move at once, then sides take turns to fire one ship each.\n"
        "A ship keeps its velocity, which is how far it moves. Thrust changes that, or turns the ship by hours of a "
        "clock face: “+2” speeds up, “P1” turns 30° to port (left), and “S2” 60° to starboard (right). "
        "Or say what you want: “close B1”, “keep 20 B1”, “go 36, 24”, “evade”, “flee”.\n"
        "Beams hit on 4 to 6, lose a die for every 12 of range, and cannot fire behind. Screens weaken them. "
        "“fire best”, “fire B1”, or split with “fire B1 beams, B2 torpedoes”. Each target takes one fire control.\n"
        "Damage wears down armour, then hull. Each lost row of hull may knock out systems.\n"
        "Missiles and fighters go with the move: “salvo B1”, “launch”. Point defence and repairs see to themselves.\n"
        "A Sa'vasku is a living ship, which shares out its energy each turn: "
        "“power thrust 2 screens 2 attacks rest”, or “power auto”."
    ),
    board_model=Space,
    options_model=Options,
    setup_model=Setup,
    deployment=FullThrustDeployment(),
    steps=STEPS,
    events=EVENTS,
    victory=FullThrustVictory(),
    corrections=FullThrustCorrections(),
    language=LANGUAGE,
    checks=FullThrustChecks(),
    forecast=FullThrustForecast(),
    choices=FullThrustChoices(),
    pilots=FullThrustPilots(),
    display=FullThrustDisplay(),
    chart=FullThrustChart(),
    lessons=Lessons(
        move=(
            "A ship keeps its speed from round to round, so leave room to brake. Thrust changes speed or turns it. "
            "Course 12 is up the map, and 3 is to the right."
        ),
        fire=(
            "A weapon fires only into its arcs. Beams roll a die fewer for each 12 MU of range, so close in to hurt. "
            "An MU is one unit on the map's edges."
        ),
        damage=(
            "A ship is destroyed when its hull is gone. The hull has up to four rows, and each row lost may knock out"
            " weapons and drives."
        ),
    ),
    shipyard=FullThrustShipyard(),
    designer=DESIGNER,
    procedures=PROCEDURES,
    catalogue=catalogue.entries,
)
