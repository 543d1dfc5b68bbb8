"""Small Slag! battles with every ship exactly where a test wants it."""

from rules.battle.battle_setup import BattleSetup, Entry, Pace, Player
from rules.systems import SYSTEMS
from rules.systems.slag.design_file import stock_classes
from tests.skirmish import Skirmish

SLAG = SYSTEMS["slag"]


def design(size, fore, aft, **fields):
    return SLAG.shipyard.read_design({"name": "Own", "size": size, "fore": fore, "aft": aft, **fields}, {})


def refit(name, old, new, **changes):
    """A stock design with one box changed, whether or not the formulas would allow it."""
    stock = stock_classes()[name]
    boxes = list(stock.fore + stock.aft)
    boxes[boxes.index(old)] = new
    return stock.but(fore=tuple(boxes[: len(stock.fore)]), aft=tuple(boxes[len(stock.fore) :]), **changes)


class Arena(Skirmish):
    """Each ship is (side, design, place), perhaps with its setup. Codes follow the order given."""

    def __init__(self, *ships, pace=Pace.SWIFT, fog=False, **options):
        entries = []
        for number, (side, built, _, *more) in enumerate(ships):
            setup = dict(*more)
            own = {field: setup.pop(field) for field in ("battles", "bonus", "damage", "commander") if field in setup}
            stored = stock_classes().get(built, built).model_dump(mode="json")
            fields = {"battles": 4, "commander": side.lower(), "setup": setup} | own
            entries.append(Entry(side=side, name=f"Ship {number}", design=stored, **fields))
        seats = sorted({(entry.side, entry.commander) for entry in entries})
        players = [Player(id=who, name=who.upper(), side=side) for side, who in seats]
        battle_setup = BattleSetup(
            system="slag", title="", pace=pace, players=players, entries=entries, options={"fog": False, **options}
        )
        super().__init__(SLAG, battle_setup)
        for ship in self.battle.board.ships.values():
            brought = ship if ship.entry is not None else self[ship.carrier]
            self.edit(ship.code, at=ships[brought.entry][2], revealed=not fog)
        self.edit_board(draw=tuple(self.battle.board.ships))

    def play(self, **orders):
        """One whole round with these orders, and all that was told of it."""
        for code, line in orders.items():
            self.order(code, line)
        return " ".join(self.finish_round())

    def to_fire(self, **orders):
        for code, line in orders.items():
            self.order(code, line)
        return " ".join(self.ready())

    def lost(self, code):
        return sorted(self[code].design.boxes[number].code for number in self[code].lost)

    def wound(self, code, *boxes):
        lost = list(self[code].lost)
        for wanted in boxes:
            lost.append(next(b.number for b in self[code].design.boxes if b.code == wanted and b.number not in lost))
        self.edit(code, lost=tuple(sorted(lost)))

    def margins(self):
        return [event.working.margin for event in self.events("fired")]

    def expected(self, code, line):
        (checked,) = self.order(code, line).accepted[code]
        return self.view(self[code].commander).expect(code, checked.order.text, False)

    def score(self):
        return SLAG.victory.objective(self.view().sight).split("Score: ")[1].split(". ")[0].rstrip(".")
