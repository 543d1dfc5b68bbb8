from random import Random

import pytest

from rules.battle.board import Fate
from rules.systems import SYSTEMS
from rules.systems.univer6 import grid
from rules.systems.univer6.procedures import Disabled
from tests.scripted import ScriptedDice
from tests.skirmish import Skirmish

UNIVER6 = SYSTEMS["univer6"]


def hits_to_disable(life_support, cells_in_turn):
    counts = {"engine": 0, "weapons": 0, "life_support": life_support, "cargo": 100 - life_support}
    design = UNIVER6.shipyard.read_design({"name": "Hulk", "reinforcing": 0, "eye": 50, "ace": 50, **counts}, {})
    cells = design.grid
    for hits, cell in enumerate(cells_in_turn, 1):
        cells = grid.lose(cells, cell)
        if not UNIVER6.shipyard.condition(design, {"grid": cells, "reinforcing": 0}).can_fight:
            return hits
    raise AssertionError("it outlasted all its cells")


@pytest.mark.parametrize("seed", range(5))
def test_under_the_same_hits_more_life_support_never_gives_out_sooner(seed):
    cells_in_turn = Random(seed).sample(range(100), 100)
    lasted = [hits_to_disable(life_support, cells_in_turn) for life_support in (*range(1, 20), 50, 100)]
    assert lasted == sorted(lasted)
    assert lasted[0] <= 2 < lasted[11]


def test_twelve_cells_bear_twenty_four_losses_and_each_of_their_own_counts_three():
    assert (hits_to_disable(12, range(99, 0, -1)), hits_to_disable(12, range(100))) == (24, 8)


@pytest.mark.parametrize(
    ("life_support", "lost", "left"), [(12, 0, 24), (10, 14, 6), (10, 20, 0), (10, 45, 0), (0, 1, 0)]
)
def test_the_procedure_gives_what_is_left(life_support, lost, left):
    assert Disabled(life_support=life_support, lost=lost).resolve(ScriptedDice()).result == left


def test_a_gm_disables_and_revives_by_lost_cells_and_by_nothing_else():
    game = Skirmish.of("univer6/duel")
    engines = [grid.place(cell) for cell, letter in enumerate(game["A1"].grid) if letter == "E"][:24]
    out = UNIVER6.corrections.edit(game.battle.board, "A1", "lost cells", ", ".join(engines))
    back = UNIVER6.corrections.edit(out, "A1", "lost cells", ", ".join(engines[1:]))
    assert (out.ships["A1"].fate, back.ships["A1"].fate) == (Fate.DISABLED, None)
    game.edit("A1", fate=Fate.DISABLED)
    assert UNIVER6.corrections.edit(game.battle.board, "A1", "eye", "70").ships["A1"].fate is Fate.DISABLED


def test_a_stored_ship_that_is_past_its_life_support_fights_on_until_it_loses_a_cell():
    game = Skirmish.of("univer6/duel")
    game.edit("B1", at=(-7, 0), reinforcing=500, grid=game["B1"].grid.replace("E", "e").replace("C", "c"))
    game.edit("A1", eye=95)
    game.order("A1", "fire best", standing=True)
    game.finish_round()
    assert (game["B1"].life_left, game["B1"].fate) == (0, None)
    game.edit("B1", reinforcing=0)
    game.finish_round()
    assert (game["B1"].fate, game["B1"].cells) == (Fate.DISABLED, 56)
