"""The helm's nudges, searched: they reach every legal move, and offer no other."""

from itertools import permutations, product
from math import dist

import pytest

from rules.battle import helm, offers
from rules.battle.board import Phase
from rules.battle.orders import review, takes
from rules.geometry.hexes import COMPASS
from rules.systems import SYSTEMS
from tests.rules.systems.fullthrust.stage import Stage, beam, design, savasku, ship
from tests.skirmish import Skirmish


def given(view, code, line):
    return view.supposing(code, review(view, {code: line}, standing=False).accepted[code])


def buttons(view, code="A1"):
    return {nudge.label: nudge.order and str(nudge.order) for row in helm.nudges(view, code) for nudge in row}


def reached(view, code="A1"):
    """Every move that taps lead to. An illegal one would be refused on the way."""
    found, waiting = set(), [view]
    while waiting:
        new = set(filter(None, buttons(waiting.pop(), code).values())) - found
        found |= new
        waiting += [given(view, code, move) for move in new]
    return found


def legal(view, lines, code="A1"):
    return {review(view, {code: line}, False).spelled(code) for line in {*lines, "hold"} if takes(view, [code], line)}


def paths(steps, longest):
    return (" ".join(path) for length in range(1, longest + 1) for path in product(steps, repeat=length))


def test_univer6_reaches_every_path():
    view = Skirmish.of("univer6/fleet").view("a")
    moves = legal(view, paths("FLR", view.sight.ships["A2"].move + 1), "A2")
    assert reached(view, "A2") == moves
    assert "F L F" in moves


def test_lords_of_ether_reaches_every_path():
    game = Skirmish.of("loe/duel")
    slow = game["A1"].design.model_dump()
    slow["hull"]["move"] += 3 - game["A1"].design.move
    game.edit("A1", design=type(game["A1"].design).model_validate(slow))
    moves = legal(game.view("a"), paths(COMPASS, 4))
    assert reached(game.view("a")) == moves
    assert len(moves) == 1 + 6 + 6**2 + 6**3


def test_slag_reaches_every_path_at_the_thrust_that_is_declared():
    view = given(Skirmish.of("slag/duel").view("a"), "A1", "thrust 2")
    moves = legal(view, [*paths(COMPASS, 3), *(f"{way}{length}" for way in COMPASS for length in range(4, 9))])
    assert reached(view) == moves
    assert len(moves) >= 1 + 6 + 6**2


def test_traveller_reaches_every_degree_at_every_speed():
    game = Skirmish.of("traveller/duel")
    game.edit("A1", speed=1)
    rate, g = game["A1"].turn_rate, game["A1"].g
    turns = ["", *(f"{side}{degrees}" for side in "LR" for degrees in range(1, rate + 2))]
    moves = legal(game.view("a"), (f"{turn} {change:+}" for turn in turns for change in range(-2, g + 2)))
    assert reached(game.view("a")) == moves
    assert len(moves) == (2 * rate + 1) * (g + 2)


@pytest.mark.parametrize("built", [design(thrust=6), design(thrust=1), savasku(30)], ids=["6", "1", "savasku"])
def test_full_thrust_reaches_every_turn_and_double_turn_with_every_change_of_speed(built):
    view = Stage(ship(built, 30, velocity=3), ship(design(), 60)).view("a")
    most = 1 + max(int(move[1:]) for move in reached(view) if move[0] == "+")
    turns = [
        f"{one}{first} {other}{back}"
        for one, other in ("PS", "SP")
        for first in range(most)
        for back in range(most - first if first else 1)
    ]
    assert not takes(view, ["A1"], f"+{most}")
    assert reached(view) == legal(view, (f"{turn} {change:+}" for turn in turns for change in range(-4, most)))


def test_vector_movement_reaches_every_rotation_burn_and_push_in_any_sequence():
    view = Stage(ship(design(thrust=4), 30), ship(design(), 60), vector=True).view("a")
    rotations, pushes = ("", "TP1", "TS6", "TP11"), ("", "PP1", "PS2", "PR1", "PR3")
    burns = (
        [step for step in sequence if step]
        for steps in product(rotations, pushes, ("", "MD1", "MD4", "MD5"))
        for sequence in permutations(steps)
    )
    moves = legal(view, [*map(", ".join, filter(None, burns)), "MD1, TP2, MD2, PS1, MD1"])
    # There are thousands, so each of this sample is tapped out a step at a time.
    labels = {"TP": "↰ Left", "TS": "Right ↱", "MD": "Burn", "PP": "Push left", "PS": "Push right", "PR": "Push back"}
    for move in moves - {"hold"}:
        plotted = "hold"
        for step in move.split(", "):
            for _ in range(int(step[2:])):
                plotted = buttons(given(view, "A1", plotted))[labels[step[:2]]]
        assert plotted == move
    assert len(moves) > 60
    assert buttons(given(view, "A1", "MD2, TP1"))["Undo"] == buttons(given(view, "A1", "MD2, TP1"))["Right ↱"] == "MD2"


def test_a_fighter_group_is_nudged_across_the_table_as_far_as_it_can_fly():
    stage = Stage(ship(design(hangars=1), 10), ship(design(), 70))
    stage.turn(A1="launch 1 to 20 24")
    view = stage.view("a")
    assert (buttons(view, "A1a")["→ 6"], buttons(view, "A1a")["↑ 1"]) == ("to 26 24", "to 20 25")
    assert dist(stage["A1a"].at, (44, 24)) == 24
    assert buttons(given(view, "A1a", "to 44 24"), "A1a")["→ 1"] is None


@pytest.mark.parametrize("system", SYSTEMS)
def test_nudging_an_intent_starts_from_the_move_that_it_comes_to(system):
    view = given(Skirmish.of(f"{system}/duel").view("a"), "A1", "close nearest")
    back, on = ("Slower", ["Faster"]) if "Slower" in buttons(view) else ("Undo", buttons(view))
    eased = given(view, "A1", buttons(view)[back])
    ends = {
        view.system.forecast.course(given(view, "A1", move), "A1").track[-1]
        for label in on
        if (move := buttons(eased)[label])
    }
    assert view.system.forecast.course(view, "A1").track[-1] in ends


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_odds_given_with_a_move_are_for_the_range_that_it_leads_to(system):
    game = Skirmish.of(f"{system}/duel")
    before = offers.targets(game.view("a"), "A1")[1]
    game.order("A1", str(game.view("a").choices("A1", Phase.MOVE)[0].text).replace("broadside", "close"))
    foreseen = offers.targets(game.view("a"), "A1")[1]
    game.ready()
    gap = game.battle.board.gap(game["A1"], game["B1"])
    assert foreseen != before
    assert f"range {round(gap, 1):g}" in foreseen.note


def test_the_odds_follow_the_plotted_facing_even_on_the_line_that_gives_it():
    view = Stage(ship(design(beam(2, ["F"])), 30), ship(design(), 40)).view("a")
    assert "ahead: " in offers.targets(view, "A1")[1].note
    assert "ahead right: no shot" in offers.targets(given(view, "A1", "P2"), "A1")[1].note
    assert "to hit" in offers.as_typed(view, "A1", "P1; fire B1", standing=False)[0].note
    assert "to hit" not in offers.as_typed(view, "A1", "P2; fire B1", standing=False)[0].note
