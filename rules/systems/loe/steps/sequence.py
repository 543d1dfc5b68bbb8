"""A round, step by step."""

from rules.battle.board import Phase
from rules.battle.steps import InTurn, Together
from rules.systems.loe.board import Sea
from rules.systems.loe.steps import gunnery, movement

STEPS = (
    Together[Sea]("initiative", Phase.MOVE, movement.roll_initiative),
    InTurn[Sea]("move", Phase.MOVE, movement.move, movement.turns, ("move",)),
    Together[Sea]("fire", Phase.FIRE, gunnery.fire, ("fire",), secret=True),
)
