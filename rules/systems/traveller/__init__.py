"""Traveller: Roger Myhre's 1991 proposals for starship combat, on MegaTraveller's tasks."""

from rules.battle.board import Phase
from rules.battle.shipyard import Shipyard, Skill
from rules.battle.steps import Together
from rules.battle.whole import from_whole
from rules.ranks import Ladder, Rank
from rules.systems.traveller import (
    built_ship,
    catalogue,
    chart,
    checks,
    choices,
    corrections,
    deployment,
    design_file,
    display,
    forecast,
    pilots,
    victory,
)
from rules.systems.traveller.board import Options, Space
from rules.systems.traveller.crews import LADDER, MOST_SKILL, skill_of
from rules.systems.traveller.design import ShipClass
from rules.systems.traveller.events import EVENTS
from rules.systems.traveller.orders import LANGUAGE, Flicker, Helm, Repair, Tactics
from rules.systems.traveller.procedures import PROCEDURES
from rules.systems.traveller.steps import gunnery, movement, repairs, sensors
from rules.tabletop.orders import Fire


class Traveller(Shipyard[ShipClass]):
    id = "traveller"
    name = "Traveller"
    version = 2
    primer = (
        "All ships move at once, then all fire at once.\n"
        "A move is a turn in degrees and a change of speed, and speed carries over: “L30 +2”. Or say what you want: "
        "“close B1”, “broadside B1”, “keep 40 B1”, “evade”, “flee”.\n"
        "Sensors then roll by themselves. A ship fires only at enemies that it has pinpointed, and best within 50.\n"
        "Only some batteries bear in each arc: a needle or wedge has most on its sides. "
        "“fire best”, “fire B1”, or split with “fire B1 2 missile, B2”. Defences work by themselves.\n"
        "Hits to power or fuel cut G and energy weapons. "
        "A ship is out when its hull, crew, power, fuel, sensors or weapons give out."
    )
    design_model = ShipClass
    options_model = Options
    setup_model = deployment.Setup
    board_model = Space
    stations = {Phase.MOVE: Skill("Sensor Ops", 0, MOST_SKILL), Phase.FIRE: Skill("Gunnery", 0, MOST_SKILL)}
    events = EVENTS
    procedures = PROCEDURES
    previewed = (Helm.kind,)
    steps = (
        Together[Space]("move", Phase.MOVE, movement.move, (Helm.kind, Flicker.kind), secret=True),
        Together[Space]("sensors", Phase.MOVE, sensors.scan),
        Together[Space]("fire", Phase.FIRE, gunnery.fire, (Fire.kind, Tactics.kind), secret=True),
        Together[Space]("repairs", Phase.FIRE, repairs.repair, (Repair.kind,)),
    )

    read_design = staticmethod(design_file.read_design)
    audit = staticmethod(design_file.audit)
    outline = staticmethod(display.outline)
    condition = staticmethod(built_ship.condition)
    damage = staticmethod(built_ship.carried)
    deploy = staticmethod(deployment.deploy)
    result = staticmethod(victory.result)
    result_on_time = staticmethod(victory.result_on_time)
    figures = staticmethod(corrections.figures)
    edit = staticmethod(corrections.edit)
    place = staticmethod(corrections.place)
    has_choice = staticmethod(checks.has_choice)
    check = staticmethod(checks.check)
    aim = staticmethod(checks.aim)
    expect = staticmethod(forecast.expect)
    idle_shot = staticmethod(forecast.idle_shot)
    leaves_map = staticmethod(forecast.leaves_map)
    targets = staticmethod(choices.targets)
    weapons = staticmethod(choices.weapons)
    choices = staticmethod(choices.choices)
    expert = staticmethod(pilots.expert)
    charge = staticmethod(pilots.charge)
    summary = staticmethod(display.summary)
    sheet = staticmethod(display.sheet)
    scene = staticmethod(chart.scene)
    preview = staticmethod(chart.preview)
    catalogue = staticmethod(catalogue.entries)

    def objective(self, sight: Space) -> str:
        return "The last side with a ship in action wins."

    def ladder(self, design: ShipClass | None) -> Ladder:
        return LADDER

    def rank_effect(self, rank: Rank) -> str:
        return f"Skill {skill_of(rank)} in every task"


SYSTEM = from_whole(Traveller(), LANGUAGE)
