"""A round, step by step."""

from rules.battle.board import Phase
from rules.battle.steps import InTurn
from rules.systems.univer6.board import Space
from rules.systems.univer6.steps import gunnery, movement

STEPS = (
    InTurn[Space]("move", Phase.MOVE, movement.move, lambda table: table.board.initiative, ("move",)),
    InTurn[Space]("fire", Phase.FIRE, gunnery.fire, lambda table: table.board.initiative, ("fire",)),
)
