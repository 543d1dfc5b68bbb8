"""The playthroughs' only way into the rules. Text goes in and lines of text come out.

When the rules are rearranged, this file follows them and the recordings stay as they are.
"""

import json
from random import Random

from rules.battle import blocks, engine, offers, pilots, rulings, shortcuts
from rules.battle.battle_setup import Pace, Player
from rules.battle.board import Phase
from rules.battle.record import Edited, Placed, Undone
from rules.battle.slips import slips
from rules.battle.state import Readiness
from rules.battle.view import view_of
from rules.library.stock import scenario_named, set_piece_ids
from rules.library.stock_designs import stock_designs
from rules.refusal import Refusal
from rules.tabletop import mission_text
from rules.tabletop.aiming import aim
from tests.playthroughs import spelling

__all__ = ["PACES", "Game", "Refusal", "set_piece_ids"]

PACES = [pace.value for pace in Pace]


class Game:
    """Side A is played by "a", and so on. The other readers are "gm" and "public"."""

    def __init__(self, scenario, pace, options, guests, seed):
        stock = scenario_named(scenario)
        battle_setup = stock.battle_setup(
            [Player(id=side.lower(), name=side, side=side) for side in stock.sides], Pace(pace)
        )
        designs = {each.design.name: each.design.model_dump(mode="json") for each in stock_designs(stock.system.id)}
        extra = [
            entry.but(name=name, design=designs[name], setup={}) for entry in battle_setup.entries for name in guests
        ]
        self._system = stock.system
        self._muster = battle_setup.but(
            options={**battle_setup.options, **options}, entries=(*battle_setup.entries, *extra)
        )
        self._reports, self._befores, self._untold = [], {}, []
        self._take(engine.begin(self._system, self._muster, seed))

    # How things stand

    @property
    def is_over(self):
        return self._battle.result is not None

    @property
    def round(self):
        return self._battle.round

    @property
    def players(self):
        return list(self._battle.players)

    @property
    def waiting(self):
        return list(self._battle.waiting)

    @property
    def turn(self):
        return self._battle.turn

    def ships(self, reader):
        return list(self._view(reader).sight.ships)

    def own_ships(self, player):
        return self._view(player).own_ships()

    def enemies(self, player):
        view = self._view(player)
        return [ship.code for ship in view.sight.enemies(view.viewer)]

    def news(self):
        """The reports since it was last asked, each with its entry in the log."""
        reports, self._untold = self._untold, []
        return [(spelling.report(report), json.loads(report.model_dump_json())) for report in reports]

    def wait(self):
        phase = self._system.step_named(self._battle.step).phase
        turn = f", {self.turn}'s turn" if self.turn else ""
        return f"round {self.round} {phase}{turn}, waiting for {' '.join(self.waiting)}"

    # Acting

    def give(self, player, lines, *, standing=False, keep=True):
        view = self._view(player)
        receipt, progress = engine.give_from(view, self._battle, lines, standing=standing)
        after = view if progress.stops else view.with_orders_of(progress.battle)
        told = []
        for code, orders in receipt.accepted.items():
            forecasts = [after.expect(code, each.order.text, standing) for each in orders]
            forecasts += ["incomplete" for each in orders if not each.order.complete]
            told.append(spelling.noted(f"{code}: {receipt.spelled(code)}", "; ".join(filter(None, forecasts))))
        if keep:
            self._take(progress)
        return told + [f"{code} refused: {why}" for code, why in receipt.refused.items()]

    def ready(self, player, readiness):
        self._take(engine.set_ready(self._system, self._battle, player, Readiness(readiness)))

    def surrender(self, player):
        self._take(engine.surrender(self._system, self._battle, player))

    def edit(self, code, figure, value):
        self._rule(Edited(by="GM", ship=code, figure=figure, value=value, reason="Test."))

    def place(self, at):
        """Brings in a twin of the scenario's last ship."""
        entries = self._muster.entries
        self._rule(Placed(by="GM", entry=entries[-1].but(name="Latecomer"), at=at, index=len(entries)))

    def undo(self):
        battle = self._battle
        waits = rulings.stops_to_undo(self._reports, battle.origin, 1)
        lost = rulings.overruled(self._reports, battle.origin, waits[0])
        befores = [self._befores[wait] for wait in waits]
        self._take(rulings.undo(self._system, battle, Undone(by="GM", phases=1), befores, battle.seed, lost))

    # Asking

    def plan(self, player, pilot):
        view = self._view(player)
        return shortcuts.suggested(view, Random(0)) if pilot == "suggest" else pilots.plan(view, pilot, Random(0))

    def choices(self, player, code):
        """Pairs of what to type and its note."""
        return [(each.text, each.note) for each in offers.orders(self._view(player), code, list(Phase))]

    def targets(self, player, code):
        return [(each.text, each.note) for each in offers.targets(self._view(player), code)]

    def weapons(self, player, code):
        return [(each.text, each.note) for each in offers.weapons(self._view(player), code)]

    def aim(self, player, code, target, weapon, shots):
        return aim(self._view(player), code, target, weapon, shots)

    def read_block(self, player, block):
        reading = blocks.read(self._view(player), block, blocks.Shown())
        return reading.lines, [*reading.remarks, *(f"{code} refused: {why}" for code, why in reading.refused.items())]

    def remedy(self, player):
        """The orders that Ready would offer to give first."""
        return slips(self._view(player), Readiness.ROUND).remedy

    def figures(self, code):
        return dict(self._system.corrections.values(self._view("gm").sight, code))

    def figures_if_edited(self, code, figure, value):
        sight = self._system.corrections.edit(self._battle.board, code, figure, value).seen_by("gm")
        return {**self._system.corrections.values(sight, code), "fate": sight.ships[code].fate}

    def status(self, reader):
        view = self._view(reader)
        sight = view.sight
        ships = [
            spelling.summary(ship, self._system.display.summary(sight, code)) for code, ship in sight.ships.items()
        ]
        standing = [mission_text.tally(view)] if view.mission.objectives else []
        return [*mission_text.aims(view), *(standing or [self._system.victory.objective(sight)]), *ships]

    def sheet(self, reader, code):
        view = self._view(reader)
        failed = self._system.display.failed_orders(view.sight, code) if code in view.own_ships() else ()
        return [*spelling.sheet(self._system.display.sheet(view.sight, code)), *failed]

    def scene(self, reader, focus=None):
        return spelling.scene(self._system.chart.scene(self._view(reader), focus))

    def damage(self):
        """What each ship would take home."""
        ships = [ship for ship in self._battle.board.ships.values() if ship.entry is not None]
        return {ship.code: self._system.shipyard.damage(ship) for ship in ships}

    def _view(self, reader):
        if reader not in self._views:
            self._views[reader] = view_of(self._system, self._battle, reader, gm=reader == "gm")
        return self._views[reader]

    def _rule(self, ruling):
        self._take(rulings.apply(self._system, self._battle, ruling))

    def _take(self, progress):
        self._battle, self._views = progress.battle, {}
        self._reports += [stop.report for stop in progress.stops]
        self._untold += [stop.report for stop in progress.stops]
        self._befores |= {stop.report.wait: stop.before for stop in progress.stops}
