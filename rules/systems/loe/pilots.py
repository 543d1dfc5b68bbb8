"""The Lords of Ether autopilots."""

from collections.abc import Mapping
from random import Random

from rules.battle.board import Phase
from rules.battle.parts import Plan
from rules.battle.view import View
from rules.systems.loe.attack import interception_target
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.odds import Quarry
from rules.systems.loe.orders import EVADE, FitAim, Move
from rules.systems.loe.rolls import Roll, chance, hits
from rules.systems.loe.vocabulary import ALPHA
from rules.tabletop.orders import BEST, HOLD, NEAREST, Aim, Fire, Keep, Legs
from rules.tabletop.pilots import Pilots

# Its own damage counts for more than the enemy's, so that equal ships close and fight.
_BOLDNESS = 1.25
_CANDIDATES = 6


class LoePilots(Pilots[Sea, Warship]):
    def all_out(self, ship: Warship) -> Fire:
        return Fire((_everything(ship, NEAREST),))

    def expert(self, view: View[Sea], random: Random) -> Plan:
        """Goes for the most fragile firepower at the range that favours each ship, and keeps AA back when that pays."""
        sea = view.sight
        quarries = {ship.code: Quarry(ship) for ship in sea.afloat()}
        plan = _move if view.phase is Phase.MOVE else _fire
        return [(ship.code, str(plan(sea, ship, quarries))) for ship in view.ships_with_a_choice()]


def _everything(ship: Warship, target: str) -> Aim:
    return FitAim(target, modes=(ALPHA,) if any(map(ship.alphas, ship.loaded())) else ())


def _move(sea: Sea, ship: Warship, quarries: Mapping[str, Quarry]) -> Move:
    if not sea.enemies(ship.side):
        return Legs()
    if not ship.loaded():
        return EVADE
    ours, friends = quarries[ship.code], sea.strength(ship.side)

    def appeal(gap: float, quarry: Quarry) -> float:
        return quarry.worth * quarry.broadside(ship, 0) / (2 + gap / ship.design.move)

    nearby = [(gap, quarries[enemy.code]) for gap, enemy in sea.ranges(ship)[:_CANDIDATES]]
    _, theirs = max(nearby, key=lambda each: appeal(*each))
    enemy = theirs.ship
    # A lone ship that is faster and outranges its enemy need never be fired on. In a fleet, that leaves friends to pay.
    if friends == 1 and ship.design.move > enemy.design.move and ship.reach > enemy.reach + enemy.design.move:
        return Keep(ship.reach, enemy.code)

    def advantage(gap: int) -> float:
        # The enemy may move second and close a little, but in a fleet it has others to fire at.
        dealt, taken = theirs.broadside(ship, gap), ours.broadside(enemy, gap - 1) / friends
        return _BOLDNESS * dealt * theirs.worth - taken * ours.worth

    wanted = max(ship.ranges, key=advantage)
    # Where it will be under fire in any case, it stands in far enough that the enemy cannot easily slip out of range.
    margin = enemy.design.move // 2 if enemy.reach >= wanted else 0
    return Keep(max(1, wanted - margin), enemy.code)


def _fire(sea: Sea, ship: Warship, quarries: Mapping[str, Quarry]) -> Fire:
    ranges = sea.lines_of_fire(ship)
    threat = _missile_damage(sea, ship, quarries[ship.code]) if ship.design.has.anti_air else 0
    reaching = [fit for short in ship.loaded() if (fit := ship.design.fits[short]).range >= ranges[0][0]]
    held = []
    for fit in reaching:
        if threat and (target := interception_target(fit.attack, fit.has)) is not None:
            stopped = 1 - (1 - chance(hits, Roll(target, ship.attack_bonus - ship.design.has.scatter))) ** fit.shots
            dealt = max(quarries[enemy.code].likely_damage(ship, fit) for gap, enemy in ranges if gap <= fit.range)
            if threat * stopped > dealt * ship.loaded()[fit.short]:
                held.append(FitAim(HOLD, fit.short))
                threat *= 1 - stopped
    return Fire((_everything(ship, BEST), *held[:4])) if len(held) < len(reaching) else Fire()


def _missile_damage(sea: Sea, ship: Warship, ours: Quarry) -> float:
    """What its share of the Air attacks that can reach it would do, if none were shot down."""
    damage = 0.0
    for enemy in sea.enemies(ship.side):
        for short, left in enemy.loaded().items() if enemy.design.has.air else ():
            fit = enemy.design.fits[short]
            if fit.has.air and sea.gap(ship, enemy) <= fit.range and not sea.blocked(ship.at, enemy.at):
                damage += left * ours.damage(enemy, fit)
    return damage / sea.strength(ship.side)
