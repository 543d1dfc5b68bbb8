"""Battles between expert autopilots, and the file that keeps their results for the fit."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from rules.battle.battle_setup import BattleSetup, Entry, autopilot
from rules.battle.board import SIDES, Side
from rules.battle.simulation import simulate
from rules.battle.system import AnySystem
from tools.prices.fleets import Fleet, Pairing, Ship


def battle_setup(pairing: Pairing, sides: Sequence[Side]) -> BattleSetup:
    entries = [
        Entry(
            side=side,
            name=f"Ship {side}{number}",
            design=ship.design.model_dump(mode="json"),
            battles=ship.rank.battles,
            commander=autopilot(side).id,
        )
        for side, fleet in sorted(zip(sides, pairing, strict=True))
        for number, ship in enumerate(fleet)
    ]
    players = [autopilot(side) for side in sorted(sides)]
    return BattleSetup(system=pairing[0][0].system.id, title="Trial", players=players, entries=entries)


def fight(pairing: Pairing, random: Random) -> float:
    """The first fleet's score: 1 for a win and a half for a draw. Either may be side A."""
    sides = random.sample(SIDES[:2], 2)
    winner = simulate(pairing[0][0].system, battle_setup(pairing, sides), str(random.random())).result.winner
    return 0.5 if winner is None else float(winner == sides[0])


@dataclass(frozen=True)
class Fought:
    pairing: Pairing
    score: float


@dataclass(frozen=True)
class Record:
    """The battles that a system's prices are fitted to, one to a line."""

    system: AnySystem
    path: Path

    def fight(self, pairing: Pairing, random: Random) -> float:
        score = fight(pairing, random)
        with self.path.open("a", encoding="utf-8") as file:
            print(json.dumps({"fleets": list(map(_written, pairing)), "score": score}), file=file)
        return score

    def __iter__(self) -> Iterator[Fought]:
        shipyard, ships = self.system.shipyard, dict[str, Ship]()

        def read(design: Any, rank: str, count: int) -> Fleet:
            if (key := f"{design} {rank}") not in ships:
                found = shipyard.design_model.model_validate(design)
                ships[key] = Ship(self.system, found, shipyard.ladder(found).named(rank))
            return [ships[key]] * count

        for battle in map(json.loads, self.path.read_text("utf-8").splitlines() if self.path.exists() else ()):
            one, other = ([ship for each in fleet for ship in read(*each)] for fleet in battle["fleets"])
            yield Fought((one, other), battle["score"])


def _written(fleet: Fleet) -> list[Any]:
    return [[ship.design.model_dump(mode="json"), ship.rank.name, count] for ship, count in Counter(fleet).items()]
