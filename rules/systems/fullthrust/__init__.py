"""Full Thrust, by Jon Tuffley, with Tom McCarthy's Sa'vasku."""

from rules.battle.board import Phase
from rules.battle.shipyard import Shipyard
from rules.battle.steps import InTurn, Together
from rules.battle.whole import from_whole
from rules.ranks import Rank
from rules.systems.fullthrust import (
    builder,
    catalogue,
    chart,
    checks,
    choices,
    corrections,
    deployment,
    display,
    forecast,
    pilots,
    shipyard,
    slips,
    victory,
)
from rules.systems.fullthrust.board import Space
from rules.systems.fullthrust.checks import fire
from rules.systems.fullthrust.design import ShipClass
from rules.systems.fullthrust.events import EVENTS
from rules.systems.fullthrust.notation import LANGUAGE
from rules.systems.fullthrust.options import Options, Setup
from rules.systems.fullthrust.orders import Defend, Launch, Mission, Power, Repair, Salvos
from rules.systems.fullthrust.plots import Plot
from rules.systems.fullthrust.procedures import PROCEDURES
from rules.systems.fullthrust.steps import fighters, gunnery, initiative, plotting, raids, repairs, salvos
from rules.tabletop.orders import Fire


class FullThrust(Shipyard[ShipClass]):
    id = "fullthrust"
    name = "Full Thrust"
    primer = (
        "Everyone plots in secret, all ships move at once, then sides take turns to fire one ship each.\n"
        "A ship keeps its velocity. Thrust changes it, or turns the ship on a clock face: “+2”, “P1 -2”, “S2”. "
        "Or say what you want: “close B1”, “keep 20 B1”, “evade”, “flee”.\n"
        "Beams lose a die every 12 MU, and cannot fire aft. “fire best”, “fire B1”, or split with "
        "“fire B1 beams, B2 torpedoes”. Each lost row of hull may knock out systems.\n"
        "Missiles and fighters go with the move: “salvo B1”, “launch”. Point defence and repairs see to themselves.\n"
        "A Sa'vasku splits its energy each turn: “power thrust 2 screens 2 attacks rest”, or “power auto”."
    )
    version = 2
    design_model = ShipClass
    options_model = Options
    setup_model = Setup
    board_model = Space
    events = EVENTS
    procedures = PROCEDURES
    luck_in = "damage"
    previewed = (Plot.kind, Mission.kind, Salvos.kind)
    steps = (
        Together[Space]("plot", Phase.MOVE, plotting.plot, (Plot.kind, Power.kind, Launch.kind), secret=True),
        Together[Space]("initiative", Phase.MOVE, initiative.roll_initiative),
        InTurn[Space](
            "fighters", Phase.MOVE, fighters.fly, fighters.flying_order, (Mission.kind,), everyday=(Mission.kind,)
        ),
        InTurn[Space]("salvos", Phase.MOVE, salvos.place_salvos, salvos.placing_order, (Salvos.kind,)),
        Together[Space]("move", Phase.MOVE, plotting.move_ships),
        Together[Space]("engage", Phase.MOVE, fighters.engage),
        Together[Space]("home", Phase.MOVE, salvos.home),
        Together[Space](
            "raids",
            Phase.FIRE,
            raids.raid,
            (Defend.kind, raids.STRIKE),
            secret=True,
            concerns=raids.concerns,
            everyday=(raids.STRIKE,),
        ),
        InTurn[Space]("fire", Phase.FIRE, gunnery.fire, gunnery.firing_order, (Fire.kind,)),
        Together[Space]("repairs", Phase.FIRE, repairs.end_turn, (Repair.kind,)),
    )

    read_design = staticmethod(shipyard.read_design)
    foreign_ships = staticmethod(builder.foreign_ships)
    outline = staticmethod(shipyard.outline)
    condition = staticmethod(shipyard.condition)
    audit = staticmethod(shipyard.audit)
    damage = staticmethod(shipyard.carried)
    deploy = staticmethod(deployment.deploy)
    result = staticmethod(victory.result)
    result_on_time = staticmethod(victory.result_on_time)
    figures = staticmethod(corrections.figures)
    edit = staticmethod(corrections.edit)
    place = staticmethod(corrections.place)
    has_choice = staticmethod(checks.has_choice)
    check = staticmethod(checks.check)
    expect = staticmethod(forecast.expect)
    aim = staticmethod(fire.aim)
    targets = staticmethod(choices.targets)
    weapons = staticmethod(choices.weapons)
    choices = staticmethod(choices.choices)
    idle_shot = staticmethod(slips.idle_shot)
    leaves_map = staticmethod(slips.leaves_map)
    expert = staticmethod(pilots.expert)
    charge = staticmethod(pilots.charge)
    objective = staticmethod(victory.objective)
    tally = staticmethod(victory.tally)
    summary = staticmethod(display.summary)
    sheet = staticmethod(display.sheet)
    scene = staticmethod(chart.scene)
    preview = staticmethod(chart.preview)
    catalogue = staticmethod(catalogue.entries)

    def points(self, design: ShipClass, rank: Rank) -> int:
        return design.points

    def rank_effect(self, rank: Rank) -> str:
        if not rank.step:
            return "Repair parties as designed"
        return f"Repair parties {rank.step:+}, and initiative {rank.step:+} if it is its side's heaviest ship"


SYSTEM = from_whole(FullThrust(), LANGUAGE)
