"""Who wins the initiative, and the alternation of sides that follows from it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rules.battle.board import Side
from rules.battle.steps import Table
from rules.dice.source import Dice
from rules.systems.fullthrust.board import Space, Unit
from rules.systems.fullthrust.events import Initiative
from rules.tabletop.initiative import roll_off


def roll_initiative(table: Table[Space]) -> None:
    flagships = {ship.side: ship for ship in sorted(table.board.vessels(), key=lambda s: (s.design.mass, s.step))}
    told = contest({side: flagships[side].step for side in sorted(flagships)}, table.dice)
    table.board = table.board.but(initiative=told.order)
    if len(told.order) > 1:
        table.tell(told)


def contest(bonuses: Mapping[Side, int], dice: Dice) -> Initiative:
    rolls = dict(roll_off(list(bonuses), 6, dice, lambda side, face: -face - bonuses[side]))
    return Initiative(order=list(rolls), rolls={side: rolls[side] for side in bonuses if rolls[side]}, bonuses=bonuses)


def alternately(
    table: Table[Space], sides: Sequence[Side], queue: Sequence[Unit], counts: Callable[[Unit], bool] = bool
) -> Iterator[str]:
    """One from each side in turn. A piece whose go `counts` for nothing leaves the turn with its side."""
    waiting = {
        side: [each.code for each in queue if each.side == side and each.code not in table.acted] for side in sides
    }
    while any(waiting.values()):
        acted = (table.board.ships.get(code) for code in reversed(table.acted))
        last = next((piece.side for piece in acted if piece and counts(piece)), None)
        start = sides.index(last) + 1 if last in sides else 0
        yield next(waiting[side] for side in (*sides[start:], *sides[:start]) if waiting[side]).pop(0)
