"""Lords of Ether: ships built from hulls and fits, from galleys to superlasers, after the LOE Ship Test Rules."""

from rules.battle.system import Lessons, System
from rules.systems.loe import catalogue
from rules.systems.loe.board import Sea
from rules.systems.loe.chart import LoeChart
from rules.systems.loe.checks import LoeChecks
from rules.systems.loe.choices import LoeChoices
from rules.systems.loe.corrections import LoeCorrections
from rules.systems.loe.deployment import LoeDeployment
from rules.systems.loe.designer import DESIGNER
from rules.systems.loe.display import LoeDisplay
from rules.systems.loe.events import EVENTS
from rules.systems.loe.forecast import LoeForecast
from rules.systems.loe.orders import LANGUAGE
from rules.systems.loe.pilots import LoePilots
from rules.systems.loe.procedures import PROCEDURES
from rules.systems.loe.shipyard import LoeShipyard
from rules.systems.loe.steps.sequence import STEPS
from rules.systems.loe.victory import LoeVictory

SYSTEM = System(
    id="loe",
    name="Lords of Ether",
    version=2,
    primer=(
        "Each round the side that rolls lower on a d10 (a ten-sided die) moves first. Then all fire at once.\n"
        "Ships have no facing. Move by the compass, up to your Move: "
        "“E2 NE” is two hexes east and one north-east. Or say what you want: "
        "“close B1”, “keep 7 B1”, “go 3, -2”, “evade”, “flee”.\n"
        "“fire best” or “fire B1” fires every weapon in range. Split with “fire B1 with 2 torpedo, B2”. "
        "“fire best, hold flak” keeps an anti-air (AA) weapon back to shoot down missiles.\n"
        "A shot is on target if a d10 reaches its weapon's number. Interception, evasion, a shield, armour and damage "
        "control may each stop it. If none does, it costs 1 hull (the game's MDP), and a ship with none left sinks. "
        "Pierce weakens armour, and Break weakens shields."
    ),
    board_model=Sea,
    deployment=LoeDeployment(),
    steps=STEPS,
    events=EVENTS,
    victory=LoeVictory(),
    corrections=LoeCorrections(),
    language=LANGUAGE,
    checks=LoeChecks(),
    forecast=LoeForecast(),
    choices=LoeChoices(),
    pilots=LoePilots(),
    display=LoeDisplay(),
    chart=LoeChart(),
    lessons=Lessons(
        move=(
            "A ship goes up to its Move in hexes each round, in any direction. It has no facing, so only range matters."
        ),
        fire=(
            "Everyone fires at once. Each shot rolls a ten-sided die, a d10, and then speed, shields or armour may "
            "still stop it."
        ),
        damage="Each hit that nothing stops costs 1 of the hull, which the rules call MDP. With none, a ship sinks.",
    ),
    shipyard=LoeShipyard(),
    designer=DESIGNER,
    procedures=PROCEDURES,
    catalogue=catalogue.entries,
)
