"""A turn, step by step."""

from rules.battle.board import Phase
from rules.battle.steps import InTurn, Together
from rules.systems.fullthrust.board import Space
from rules.systems.fullthrust.orders import Defend, Launch, Mission, Power, Repair, Salvos
from rules.systems.fullthrust.plots import Plot
from rules.systems.fullthrust.steps import fighters, gunnery, initiative, plotting, raids, repairs, salvos
from rules.tabletop.orders import Fire

STEPS = (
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
