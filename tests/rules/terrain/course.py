"""A stock duel, laid out again among terrain."""

from rules.battle.battle_setup import Pace, Player
from rules.battle.mission import Terrain
from rules.library.stock import scenario_named
from tests.skirmish import Skirmish

AT_REST = {"traveller": {"heading": 0, "speed": 0}, "fullthrust": {"facing": 3, "course": 90, "velocity": 0}}
SCALES = {"traveller": ((0, 0), 4), "fullthrust": ((36, 24), 2)}
"""The middle of the map, and about what a hex comes to."""


def place(system, q, r=0):
    """Hex (q, r), or somewhere like it on a plane."""
    (x, y), scale = SCALES.get(system, ((0, 0), 1))
    return x + q * scale, y + r * scale


def piece(system, type, q, r=0, radius=1):
    return Terrain(type=type, at=place(system, q, r), radius=radius * SCALES.get(system, (None, 1))[1])


def duel(system, *terrain, a=(-3, 0), b=(3, 0), seed="seed", **mission):
    """A1 is at rest and faces east, towards B1."""
    scenario = scenario_named(f"{system}/duel")
    setup = scenario.battle_setup([Player(id=side.lower(), name=side, side=side) for side in "AB"], Pace.SWIFT)
    game = Skirmish(
        scenario.system, setup.but(mission=setup.mission.but(terrain=terrain, rounds=None, **mission)), seed
    )
    game.edit("A1", at=place(system, *a), **AT_REST.get(system, {"facing": 0} if system == "univer6" else {}))
    game.edit("B1", at=place(system, *b), **AT_REST.get(system, {}))
    if system == "traveller":
        game.edit("A1", pinpointed=("B1",))
    if system == "slag":
        game.edit("A1", revealed=True)
    return game


def sail(game, order, rounds):
    """Every place at which A1 ends a round under a standing order."""
    game.order("A1", order, standing=True)
    places = []
    while len(places) < rounds and not game["A1"].fate:
        game.finish_round()
        places.append(game["A1"].at)
    return places


def expected(game, order):
    return game.view("a").expect("A1", order)
