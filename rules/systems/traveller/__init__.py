"""Traveller: Roger Myhre's 1991 proposals for starship combat, on MegaTraveller's tasks."""

from rules.battle.system import Lessons, System
from rules.systems.traveller import catalogue
from rules.systems.traveller.board import Options, Space
from rules.systems.traveller.chart import TravellerChart
from rules.systems.traveller.checks import TravellerChecks
from rules.systems.traveller.choices import TravellerChoices
from rules.systems.traveller.corrections import TravellerCorrections
from rules.systems.traveller.deployment import Setup, TravellerDeployment
from rules.systems.traveller.designer import DESIGNER
from rules.systems.traveller.display import TravellerDisplay
from rules.systems.traveller.events import EVENTS
from rules.systems.traveller.forecast import TravellerForecast
from rules.systems.traveller.orders import LANGUAGE
from rules.systems.traveller.pilots import TravellerPilots
from rules.systems.traveller.procedures import PROCEDURES
from rules.systems.traveller.shipyard import TravellerShipyard
from rules.systems.traveller.steps.sequence import STEPS
from rules.systems.traveller.victory import TravellerVictory

SYSTEM = System(
    id="traveller",
    name="Traveller",
    version=2,
    primer=(
        "All ships move at once, then all fire at once.\n"
        "A move is a turn in degrees and a change of speed, and speed carries over: "
        "“L30 +2” turns 30° left and speeds up by 2. Heading 0° is east, and 90° north. Or say what you want: "
        "“close B1”, “broadside B1”, “keep 40 B1”, “go 30, -20”, “evade”, “flee”.\n"
        "Sensors then roll by themselves. A ship fires only at enemies that it has pinpointed, "
        "and best within range 50.\n"
        "A battery is a set of guns that fires one shot, and its factor is its strength. "
        "Only some can fire in each direction: a needle or wedge hull has most on its sides. "
        "“fire best”, “fire B1”, or split with “fire B1 2 missile, B2”. Defences work by themselves.\n"
        "Hits to power or fuel cut thrust (G) and energy weapons. "
        "A ship is out when its hull, crew, power, fuel, sensors or weapons give out."
    ),
    board_model=Space,
    options_model=Options,
    setup_model=Setup,
    deployment=TravellerDeployment(),
    steps=STEPS,
    events=EVENTS,
    victory=TravellerVictory(),
    corrections=TravellerCorrections(),
    language=LANGUAGE,
    checks=TravellerChecks(),
    forecast=TravellerForecast(),
    choices=TravellerChoices(),
    pilots=TravellerPilots(),
    display=TravellerDisplay(),
    chart=TravellerChart(),
    lessons=Lessons(
        move=(
            "A ship keeps its speed from round to round. It turns by degrees, and changes speed by up to its G. Most "
            "ships have the most guns on their sides."
        ),
        fire=(
            "A ship can fire only at an enemy that its sensors have pinpointed, which they try by themselves. Shots "
            "hit far more often within range 50."
        ),
        damage=(
            "Damage that gets through armour is shared among hull, crew and systems. A ship is out when its hull, "
            "crew, power, fuel, sensors or weapons give out."
        ),
    ),
    shipyard=TravellerShipyard(),
    designer=DESIGNER,
    procedures=PROCEDURES,
    catalogue=catalogue.entries,
)
