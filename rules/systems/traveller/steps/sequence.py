"""A round, step by step."""

from rules.battle.board import Phase
from rules.battle.steps import Together
from rules.systems.traveller.board import Space
from rules.systems.traveller.orders import Flicker, Helm, Repair, Tactics
from rules.systems.traveller.steps import gunnery, movement, repairs, sensors
from rules.tabletop.orders import Fire

STEPS = (
    Together[Space]("move", Phase.MOVE, movement.move, (Helm.kind, Flicker.kind), secret=True),
    Together[Space]("sensors", Phase.MOVE, sensors.scan),
    Together[Space]("fire", Phase.FIRE, gunnery.fire, (Fire.kind, Tactics.kind), secret=True),
    Together[Space]("repairs", Phase.FIRE, repairs.repair, (Repair.kind,)),
)
