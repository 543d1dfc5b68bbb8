"""A round, step by step."""

from rules.battle.board import Phase
from rules.battle.steps import InTurn, Together
from rules.systems.slag.board import Space
from rules.systems.slag.orders import ATTACKS, CHORES, CLOSING, DECLARATIONS, MOVE, PICK_LISTS
from rules.systems.slag.steps import boarding, declaring, gunnery, impact, movement, upkeep

STEPS = (
    Together[Space]("declare", Phase.MOVE, declaring.declare, DECLARATIONS, secret=True),
    InTurn[Space]("move", Phase.MOVE, movement.move, movement.turns, (MOVE,), everyday=CLOSING),
    Together[Space]("close", Phase.MOVE, movement.close, ("engage",)),
    Together[Space]("missiles", Phase.MOVE, movement.fly_missiles),
    InTurn[Space]("fire", Phase.FIRE, gunnery.fire, gunnery.turns, ATTACKS, everyday=("ram", "board")),
    Together[Space]("impact", Phase.FIRE, impact.impact, PICK_LISTS),
    Together[Space]("board", Phase.FIRE, boarding.board),
    Together[Space]("end", Phase.FIRE, upkeep.end_round, CHORES),
)
