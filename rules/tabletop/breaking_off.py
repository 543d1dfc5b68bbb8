"""When a side is beaten, and leaves before it is wiped out."""

from math import fsum

from rules.battle.board import Side
from rules.tabletop.scoring import Scorecard

# A side is beaten below these shares of the strength that it began with, and of its strongest enemy's.
IN_A_PLAIN_FIGHT = 1 / 3, 1 / 2
WITH_OBJECTIVES = 1 / 2, 2 / 3


def beaten(card: Scorecard) -> list[Side]:
    """The sides that must break off at the end of this round."""
    strengths = {side: strength(card, side) for side in card.contenders}
    of_its_own, of_its_enemys = WITH_OBJECTIVES if card.mission.objectives else IN_A_PLAIN_FIGHT
    found = []
    for side, left in strengths.items():
        fleet = [each.strength for each in card.progress.roll if each.side == side]
        enemys = max((theirs for other, theirs in strengths.items() if other != side), default=0)
        is_weak = len(fleet) > 1 and left < of_its_own * fsum(fleet) and left < of_its_enemys * enemys
        if is_weak and not _has_cause_to_stay(card, side):
            found.append(side)
    return found


def strength(card: Scorecard, side: Side) -> float:
    """Its armed ships' points, less their damage. Ships still to come count, and so do those that took an exit."""
    roll = card.progress.roll
    fighting = (
        ship.strength(roll[index].points)
        for index, ship in card.ships.items()
        if index < len(roll) and ship.side == side and (not ship.fate or index in card.away)
    )
    return fsum([*fighting, *(roll[index].strength for index in card.awaited if roll[index].side == side)])


def _has_cause_to_stay(card: Scorecard, side: Side) -> bool:
    if any(each.entry.side == side for each in card.progress.awaited):
        return True
    if not any(ship.side == side and ship.vitals.is_ship for ship in card.board.afloat()):
        return True
    return _has_a_convoy(card, side)


def _has_a_convoy(card: Scorecard, side: Side) -> bool:
    """Whether getting its ships away by its exits could still put it ahead. They need no guns for that."""
    goals = card.mission.objectives
    runs = [
        (number, [index for index in left if card.ships[index].vitals.pace])
        for number, left in card.within_reach(side)
        if goals[number].type == "exit"
    ]
    hoped = card.crediting(*runs).score(side)
    return hoped > card.score(side) and all(hoped > card.score(other) for other in card.contenders if other != side)
