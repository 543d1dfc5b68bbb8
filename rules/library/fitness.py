"""How fit a ship is to fight, which shows only once it is on a table."""

from statistics import mean

from rules.battle.battle_setup import BattleSetup, Entry, enlisted
from rules.battle.board import Board, Design, Ship
from rules.battle.shipyard import BadDesign
from rules.battle.system import AnySystem
from rules.dice.source import SeededDice
from rules.ranks import REGULAR
from rules.tabletop.deployment import Arrival, Deployment

_LEAST_SOUND = 0.25


def soundness(system: AnySystem, entry: Entry) -> float:
    """From 1 down. Half is its main measure of life, and half its other gauges together, such as armour and systems."""
    if not entry.damage:
        return 1
    board, ship = _launched(system, entry)
    life, *others = system.display.summary(board.seen_by(ship.side), ship.code).gauges
    shares = [life.left / life.full]
    if full := sum(gauge.full for gauge in others):
        shares.append(sum(gauge.left for gauge in others) / full)
    return max(mean(shares), _LEAST_SOUND)


def is_warship(system: AnySystem, design: Design) -> bool:
    """Whether it is armed, moves, and could be built today."""
    try:
        system.shipyard.check_new(design)
    except BadDesign:
        return False
    entry = Entry(side="A", name=design.name, design=design.model_dump(mode="json"), battles=REGULAR.battles)
    _, ship = _launched(system, entry)
    return ship.vitals.is_armed and ship.vitals.pace > 0


def _launched(system: AnySystem, entry: Entry) -> tuple[Board[Ship], Ship]:
    """Alone, and without the checks of a battle's start, which would refuse a table with no enemy."""
    deployment = system.deployment
    assert isinstance(deployment, Deployment)
    board = deployment.empty(BattleSetup(system=system.id, title="", players=(), entries=[entry]))
    ship = deployment.launch(board, Arrival(entry, enlisted(entry, 0, 1), (0, 0), 0, SeededDice(0)))
    return board.with_ship(ship), ship
