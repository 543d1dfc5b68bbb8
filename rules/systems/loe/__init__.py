"""Lords of Ether: ships built from hulls and fits, from galleys to superlasers, after the LOE Ship Test Rules."""

from rules.battle.board import Phase
from rules.battle.shipyard import Shipyard, Skill
from rules.battle.steps import InTurn, Together
from rules.battle.whole import from_whole
from rules.frozen import Frozen
from rules.ranks import Rank
from rules.systems.loe import (
    aiming,
    catalogue,
    chart,
    checks,
    choices,
    corrections,
    damage,
    deployment,
    design_file,
    display,
    forecast,
    part_files,
    pilots,
    survey,
    victory,
)
from rules.systems.loe.board import Sea
from rules.systems.loe.deployment import LEAST_BONUS, MOST_BONUS
from rules.systems.loe.design import ShipClass
from rules.systems.loe.events import EVENTS
from rules.systems.loe.orders import LANGUAGE
from rules.systems.loe.procedures import PROCEDURES
from rules.systems.loe.steps import gunnery, movement
from rules.tabletop.orders import Fire, Legs


class LordsOfEther(Shipyard[ShipClass]):
    id = "loe"
    name = "Lords of Ether"
    version = 2
    primer = (
        "Each round the side with the lower d10 moves first, and then everyone fires at once.\n"
        "Ships have no facing. Move by the compass, up to your Move: “E2 NE”. Or say what you want: "
        "“close B1”, “keep 7 B1”, “evade”, “flee”.\n"
        "“fire best” or “fire B1” fires every weapon in range. Split with “fire B1 with 2 torpedo, B2”. "
        "“fire best, hold flak” keeps an AA weapon back to shoot down missiles.\n"
        "A shot hits if a d10 reaches its Attack number. Interception, speed, a shield, armour and damage control "
        "may each stop it. If none does, it costs 1 MDP, and a ship with none left sinks."
    )
    design_model = ShipClass
    options_model = Frozen
    board_model = Sea
    part_kinds = (part_files.HULLS, part_files.FITS)
    stations = {
        Phase.MOVE: Skill("Helm bonus", LEAST_BONUS, MOST_BONUS),
        Phase.FIRE: Skill("Gunnery bonus", LEAST_BONUS, MOST_BONUS),
    }
    events = EVENTS
    procedures = PROCEDURES
    luck_in = "hits past the armour"
    steps = (
        Together[Sea]("initiative", Phase.MOVE, movement.roll_initiative),
        InTurn[Sea]("move", Phase.MOVE, movement.move, movement.turns, (Legs.kind,)),
        Together[Sea]("fire", Phase.FIRE, gunnery.fire, (Fire.kind,), secret=True),
    )

    read_design = staticmethod(design_file.read_design)
    read_part = staticmethod(part_files.read_part)
    research = staticmethod(design_file.research)
    outline = staticmethod(display.outline)
    condition = staticmethod(damage.condition)
    damage = staticmethod(damage.carried)
    audit = staticmethod(survey.audit)
    deploy = staticmethod(deployment.deploy)
    result = staticmethod(victory.result)
    result_on_time = staticmethod(victory.result_on_time)
    figures = staticmethod(corrections.figures)
    edit = staticmethod(corrections.edit)
    place = staticmethod(corrections.place)
    has_choice = staticmethod(checks.has_choice)
    check = staticmethod(checks.check)
    expect = staticmethod(forecast.expect)
    aim = staticmethod(aiming.aim)
    idle_shot = staticmethod(choices.idle_shot)
    targets = staticmethod(choices.targets)
    weapons = staticmethod(choices.weapons)
    choices = staticmethod(choices.choices)
    expert = staticmethod(pilots.expert)
    charge = staticmethod(pilots.charge)
    objective = staticmethod(chart.objective)
    scene = staticmethod(chart.scene)
    summary = staticmethod(display.summary)
    sheet = staticmethod(display.sheet)
    catalogue = staticmethod(catalogue.parts)

    def rank_effect(self, rank: Rank) -> str:
        bonus = deployment.crew_bonus(rank)
        return f"{bonus:+} to attack, interception and speed rolls" if bonus else "No bonus or penalty to its rolls"


SYSTEM = from_whole(LordsOfEther(), LANGUAGE)
