"""The firing phase. Every ship's fire is declared, then rolled, and only then does any damage tell."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.battle.events import OrderCut
from rules.battle.steps import Table
from rules.geometry.hexes import distance
from rules.systems.loe.aims import Fire
from rules.systems.loe.attack import Hurdles, Outcome, attack, hurdles
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.damage import suffer
from rules.systems.loe.declaration import Declared, by_weapon, declare
from rules.systems.loe.events import Afflicted, Rolled, Salvo, Stage, Volley
from rules.systems.loe.notation import read_fire
from rules.systems.loe.odds import attack_roll
from rules.systems.loe.rolls import Roll


def fire(table: Table[Sea]) -> None:
    sea = table.board
    declared: dict[str, Declared] = {}
    for side in sea.sides():
        ships = (ship for ship in sea.afloat() if ship.side == side)
        declared |= declare(
            sea, {ship.code: read_fire(table.order(ship.code, Fire.kind), ship.design.armament) for ship in ships}
        )
    interceptors = {code: sea.ships[code].interceptors(by_weapon(each.fits)) for code, each in declared.items()}

    pending: dict[str, list[str]] = defaultdict(list)
    for code, each in declared.items():
        for why in each.cuts:
            table.tell(OrderCut(ship=code, why=why))
        if each.fits:
            for salvo in _shoot(table, sea.ships[code], each, interceptors):
                pending[salvo.target] += [code] * salvo.damage
    for code in declared:
        if pending[code]:
            suffer(table, code, pending[code])


def _shoot(table: Table[Sea], ship: Warship, declared: Declared, interceptors: dict[str, list[Roll]]) -> list[Salvo]:
    """Rolls one ship's weapons in the order of its design, using up its targets' interceptors."""
    volleys: dict[str, list[Volley]] = defaultdict(list)
    damage: Counter[str] = Counter()
    unshielded = []
    weapons = list(ship.design.fits)
    for (weapon, code), fits in sorted(declared.fits.items(), key=lambda each: weapons.index(each[0][0])):
        fit, target = ship.design.fits[weapon], table.board.ships[code]
        ahead = hurdles(attack_roll(ship, fit), fit.tl, fit.has, target.protection)
        against = interceptors[code] if fit.has.air else []
        outcome = attack(declared.shots(ship, weapon, code), ahead, table.dice, against)
        rolls = tuple(_rolls(ahead, against, outcome))
        del against[: len(outcome.interception)]
        volleys[code].append(Volley(weapon=weapon, fits=fits, alphas=declared.alphas[weapon, code], rolls=rolls))
        damage[code] += outcome.damage
        if outcome.shield_lost:
            table.put(target.but(shield_lost=True))
            unshielded.append(Afflicted(ship=code, by="shield_lost"))

    salvos = [
        Salvo(
            attacker=ship.code,
            target=code,
            range=distance(ship.at, table.board.ships[code].at),
            volleys=fired,
            damage=damage[code],
        )
        for code, fired in volleys.items()
    ]
    for event in (*salvos, *unshielded):
        table.tell(event)
    table.put(_after_firing(table.board.ships[ship.code], declared, salvos))
    return salvos


def _after_firing(ship: Warship, declared: Declared, salvos: Sequence[Salvo]) -> Warship:
    fired = by_weapon(declared.fits).items()
    spent = Counter({weapon: fits for weapon, fits in fired if ship.design.fits[weapon].has.single_shot})
    return ship.but(
        spent=dict(Counter(ship.spent) + spent),
        alphas_used=dict(Counter(ship.alphas_used) + by_weapon(declared.alphas)),
        fired=tuple((salvo.target, salvo.damage > 0) for salvo in salvos),
    )


def _rolls(ahead: Hurdles, interceptors: Sequence[Roll], outcome: Outcome) -> Iterator[Rolled]:
    alike = groupby(zip(interceptors, outcome.interception, strict=False), key=lambda pair: pair[0])
    stages: list[tuple[Stage, Roll | None, list[int]]] = [("attack", ahead.attack, outcome.attack)]
    stages += [("interception", roll, [face for _, face in pairs]) for roll, pairs in alike]
    stages += [
        ("speed", ahead.speed, outcome.speed),
        ("shield", ahead.shield, outcome.shield),
        ("armour", ahead.armour, outcome.armour),
    ]
    for stage, roll, faces in stages:
        if roll and faces:
            yield Rolled(stage=stage, target=roll.target, modifier=roll.modifier, faces=faces)
