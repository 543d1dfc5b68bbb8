"""Ships built to order, placed by hand, and fought with scripted dice."""

from rules.battle.battle_setup import BattleSetup, Entry, Pace, Player
from rules.battle.steps import Table
from rules.library.stock_designs import stock_designs
from rules.systems import SYSTEMS
from rules.systems.loe.steps import gunnery
from tests.scripted import ScriptedDice
from tests.skirmish import Skirmish

LOE = SYSTEMS["loe"]


def build(hull="Battleship", parts=None, **fields):
    return LOE.shipyard.read_design({"name": "Test", "hull": hull, **fields}, parts or {})


def armed(*weapons, hull="Battleship", **fields):
    return build(hull, **{"tl": 5, "weapon": list(weapons), **fields})


def stock(name):
    return next(each.design for each in stock_designs("loe") if each.design.name == name)


def battle_setup(*fleets, pace=Pace.SWIFT, **entry):
    """Each fleet is a design, a stock design's name, or a list of them. `entry` applies to side A."""
    entries = [
        Entry(
            **{
                "side": side,
                "name": f"Ship {side}{number}",
                "design": (stock(ship) if isinstance(ship, str) else ship).model_dump(mode="json"),
                "battles": 4,
                "commander": side.lower(),
                **(entry if side == "A" else {}),
            }
        )
        for side, fleet in zip("ABCD", fleets, strict=False)
        for number, ship in enumerate(fleet if isinstance(fleet, list) else [fleet], 1)
    ]
    players = [Player(id=side.lower(), name=side, side=side) for side in "ABCD"[: len(fleets)]]
    return BattleSetup(system="loe", title="Test", pace=pace, players=players, entries=entries)


class Seafight(Skirmish):
    def __init__(self, *fleets, seed="seed", **options):
        super().__init__(LOE, battle_setup(*fleets, **options), seed)

    def place(self, **places):
        for code, at in places.items():
            self.edit(code, at=at)
        return self

    def shoot(self, *faces, **orders):
        """Runs a firing phase by itself, which must use exactly these faces. Returns what was told."""
        for code, line in orders.items():
            self.order(code, line)
        table = Table(self.battle, self.system.language)
        table.dice = ScriptedDice(*faces)
        gunnery.fire(table)
        assert not table.dice.left
        self.battle = self.battle.but(board=table.board, orders={})
        self.told = table.events
        self.lines = [event.line() for event in table.events]
        return [line.text for line in self.lines]


def engaged(a, b, gap=1, **options):
    """Side A's first ship is at the middle, and side B's is `gap` hexes east of it."""
    return Seafight(a, b, **options).place(A1=(0, 0), B1=(gap, 0))
