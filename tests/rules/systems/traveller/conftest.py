import pytest

from rules.battle.battle_setup import BattleSetup, Entry, Pace, Player
from rules.battle.steps import Table
from rules.library.stock_designs import stock_designs
from rules.systems import SYSTEMS
from tests.scripted import ScriptedDice
from tests.skirmish import Skirmish

TRAVELLER = SYSTEMS["traveller"]
# It has nothing to stop a laser with, so that a script needs few dice.
PLAIN = {
    "name": "Plain",
    "tons": 3000,
    "shape": "sphere",
    "armour": 40,
    "g": 4,
    "agility": 2,
    "jump": 2,
    "computer": 4,
    "sensors": 6,
    "crew": 60,
    "batteries": [{"weapon": "beam laser-8", "factor": 6}],
}


class Range(Skirmish):
    """A battle whose ships can be placed, and whose steps can be run on scripted dice."""

    def line_up(self, **places):
        """Goes to the fire phase with everyone pinpointed. A1 lies at (0, 0) and B1 at (20, 0), bow to bow."""
        ships = self.battle.board.ships
        for code, (x, y, heading) in {"A1": (0, 0, 0), "B1": (20, 0, 180), **places}.items():
            self.edit(code, at=(x, y), heading=heading)
        for code, ship in ships.items():
            self.edit(code, pinpointed=tuple(other for other in ships if ships[other].side != ship.side))
        self.battle = self.battle.but(step="fire")
        return self

    def run(self, step, *faces):
        """Runs one step on exactly these dice or, given none, the battle's own. Returns what was told."""
        table = Table(self.battle, self.system.language)
        if faces:
            table.dice = ScriptedDice(*faces)
        TRAVELLER.steps[TRAVELLER.step_number(step)].run(table)
        assert not (faces and table.dice.left)
        self.battle, self.told = self.battle.but(board=table.board), table.events
        return [event.line().text for event in table.events]

    def fired(self):
        """The last step's shots, by target and weapon."""
        volleys = (event for event in self.told if event.kind == "volley")
        return {(volley.target, salvo.weapon): salvo.shots for volley in volleys for salvo in volley.salvos}


@pytest.fixture
def design():
    """A stock design by name, or the plain one with changes. Batteries are (count, weapon, factor)."""

    def design(stock=None, /, *, batteries=None, **changes):
        if stock:
            return next(each.design for each in stock_designs("traveller") if each.design.name == stock)
        if batteries is not None:
            changes["batteries"] = [dict(zip(("count", "weapon", "factor"), each, strict=True)) for each in batteries]
        return TRAVELLER.shipyard.read_design({**PLAIN, **changes}, {})

    return design


@pytest.fixture
def battle():
    """Takes each side's design, or a list of them. A design may come paired with more fields for its entry."""

    def battle(*sides, pace=Pace.SWIFT, **options):
        players = [Player(id=side.lower(), name=side, side=side) for side in "ABCD"[: len(sides)]]
        entries = []
        for player, ships in zip(players, sides, strict=True):
            for ship in ships if isinstance(ships, list) else [ships]:
                design, more = ship if isinstance(ship, tuple) else (ship, {})
                fields = {"name": design.name, "design": design.model_dump(mode="json"), "battles": 4, **more}
                entries.append(Entry(side=player.side, commander=player.id, **fields))
        battle_setup = BattleSetup(
            system="traveller", title="", pace=pace, options=options, players=players, entries=entries
        )
        return Range(TRAVELLER, battle_setup)

    return battle
