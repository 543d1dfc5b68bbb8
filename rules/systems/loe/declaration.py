"""Turns a side's fire orders into the target of every fit, before any die is rolled."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle

from rules.names import listed
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.odds import Quarry, spray
from rules.systems.loe.vocabulary import ALPHA
from rules.tabletop.forecast import why_lost
from rules.tabletop.orders import BEST, HOLD, NEAREST, Aim, Fire


@dataclass
class Declared:
    """One ship's fire. Both counters hold fits, by weapon and target."""

    fits: Counter[tuple[str, str]] = field(default_factory=Counter)
    alphas: Counter[tuple[str, str]] = field(default_factory=Counter)
    cuts: list[str] = field(default_factory=list)

    def shots(self, ship: Warship, weapon: str, target: str) -> int:
        return ship.design.fits[weapon].dice(self.fits[weapon, target], self.alphas[weapon, target])


def by_weapon(fits: Counter[tuple[str, str]]) -> Counter[str]:
    return Counter(weapon for weapon, _ in fits.elements())


def share_out(ship: Warship, order: Fire) -> Iterator[tuple[str, Aim]]:
    """A weapon and an aim for each fit that has one.

    Aims with a number are served first. Those that name the weapon share what is left of it or, failing
    them, those that name none.
    """
    open_aims = cycle([aim for aim in order.aims if not aim.weapon])
    for weapon, left in ship.loaded().items():
        named = [aim for aim in order.aims if aim.weapon == weapon]
        numbered = [aim for aim in named for _ in range(min(aim.count or 0, left))][:left]
        sharing = [aim for aim in named if not aim.count]
        yield from ((weapon, aim) for aim in numbered)
        rest = zip(range(left - len(numbered)), cycle(sharing) if sharing else open_aims, strict=False)
        yield from ((weapon, aim) for _, aim in rest)


def declare(sea: Sea, orders: Mapping[str, Fire]) -> dict[str, Declared]:
    """For ships of one side. `best` allows for the rest of their fire, so that a sinking ship is not sunk twice."""
    quarries = {ship.code: Quarry(ship) for ship in sea.afloat()}

    def gunner_of(ship: Warship) -> "_Gunner":
        ranges = [(gap, quarries[enemy.code]) for gap, enemy in sea.lines_of_fire(ship)]
        return _Gunner(sea, ship, orders[ship.code], ranges)

    gunners = {code: gunner_of(sea.ships[code]) for code, order in orders.items() if order.aims}
    fits = [
        (gunner, weapon, aim)
        for gunner in gunners.values()
        for weapon, aim in share_out(gunner.ship, gunner.order)
        if aim.target != HOLD
    ]
    # The fits with the least choice go first.
    fits.sort(key=lambda each: (each[2].target == BEST, each[0].ship.design.fits[each[1]].range))
    for gunner, weapon, aim in fits:
        gunner.lay(weapon, aim)
    return {code: gunners[code].finish() if code in gunners else Declared() for code in orders}


class _Gunner:
    def __init__(self, sea: Sea, ship: Warship, order: Fire, ranges: Sequence[tuple[float, Quarry]]) -> None:
        self.ship, self.order = ship, order
        self._sea = sea
        self._ranges = ranges
        self._reachable: dict[str, dict[Quarry, float]] = {}
        self._declared = Declared()
        self._alphas = {weapon: ship.alphas(weapon) for weapon in ship.loaded()}
        self._missed: dict[str, list[tuple[Aim, str, str | None]]] = defaultdict(list)

    def lay(self, weapon: str, aim: Aim) -> None:
        """Finds one fit its target."""
        named = (other.target for other in self.order.aims if not other.weapon)
        in_turn = (aim.target, *self.order.fallbacks(named))
        quarry = next(filter(None, (self._choose(weapon, target) for target in in_turn)), None)
        code = quarry.ship.code if quarry else None
        if aim.target not in (BEST, NEAREST, code):
            self._missed[aim.target].append((aim, weapon, code))
        if not (quarry and code):
            return
        fit, damage = self.ship.design.fits[weapon], self._reachable[weapon][quarry]
        self._declared.fits[weapon, code] += 1
        if ALPHA in aim.modes and self._alphas[weapon]:
            self._alphas[weapon] -= 1
            self._declared.alphas[weapon, code] += 1
            damage *= 1 + fit.has.alpha / fit.shots
        quarry.expect(damage)

    def finish(self) -> Declared:
        self._declared.cuts += [*self._shortfalls(), *self._diversions()]
        return self._declared

    def _choose(self, weapon: str, target: str) -> Quarry | None:
        reachable = self._reachable.get(weapon)
        if reachable is None:
            fit = self.ship.design.fits[weapon]
            reachable = self._reachable[weapon] = {
                quarry: quarry.likely_damage(self.ship, fit, spray(self._sea, self.ship, quarry.ship))
                for gap, quarry in self._ranges
                if gap <= fit.range
            }
        if target == BEST:
            return max(reachable, key=lambda quarry: quarry.worth * reachable[quarry], default=None)
        return next((quarry for quarry in reachable if target in (NEAREST, quarry.ship.code)), None)

    def _shortfalls(self) -> Iterator[str]:
        loaded = self.ship.loaded()
        for weapon, wanted in fits_wanted(self.order).items():
            left = loaded.get(weapon, 0)
            if wanted > left:
                yield f"it has {f'only {left}' if left else 'no'} {weapon} left to fire"

    def _diversions(self) -> Iterator[str]:
        engaged = {target for _, target in self._declared.fits}
        for wanted, fits in self._missed.items():
            lost = why_lost(self._sea, self.ship.code, wanted)
            if turned := [(weapon, code) for _, weapon, code in fits if code]:
                weapons, targets = (listed(dict.fromkeys(each)) for each in zip(*turned, strict=True))
                yield f"{wanted} {lost}, so it turns {weapons} on {targets}"
            # That its lighter guns fall short of a target that the rest can reach goes without saying.
            elif held := [weapon for aim, weapon, _ in fits if aim.weapon or wanted not in engaged]:
                yield f"{wanted} {lost}, so it holds {listed(dict.fromkeys(held))}"


def fits_wanted(order: Fire) -> Counter[str]:
    """The fewest fits of each named weapon that would give every aim something."""
    wanted: Counter[str] = Counter()
    for aim in order.aims:
        if aim.weapon and (aim.count or aim.target != HOLD):
            wanted[aim.weapon] += aim.count or 1
    return wanted
