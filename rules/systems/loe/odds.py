"""What a shot can be expected to do, and which enemy is most worth it."""

from collections.abc import Iterable
from functools import cache, cached_property
from math import exp, factorial

from rules.systems.loe.attack import chance_through
from rules.systems.loe.board import Warship
from rules.systems.loe.parts import Fit
from rules.systems.loe.rolls import DAMAGE_CONTROL, Roll, chance, hits, saves

_chance = cache(chance)


def attack_roll(ship: Warship, fit: Fit) -> Roll:
    assert fit.attack, "only a weapon with an attack is ever aimed"
    return Roll(fit.attack, ship.attack_bonus)


class Quarry:
    """A ship as its enemies weigh it up, with the damage that they have already planned for it."""

    def __init__(self, ship: Warship) -> None:
        self.ship = ship
        self._protection = ship.protection
        self._uncontained = 1 - _chance(saves, Roll(DAMAGE_CONTROL, ship.damcon))
        self._planned = 0.0
        self._afloat = 1.0

    def damage(self, attacker: Warship, fit: Fit) -> float:
        """The MDP that one fit takes off it on average, if nothing is intercepted."""
        through = chance_through(attack_roll(attacker, fit), fit.tl, fit.has, self._protection)
        return fit.shots * through * self._uncontained

    def likely_damage(self, attacker: Warship, fit: Fit) -> float:
        """The same, with a rough allowance for interception."""
        return self.damage(attacker, fit) / (1 + self._interceptions if fit.has.air else 1)

    def broadside(self, attacker: Warship, gap: int) -> float:
        """The likely damage from all of an attacker's weapons at this range."""
        fits = attacker.design.fits
        loaded = attacker.loaded().items()
        return sum(
            left * self.likely_damage(attacker, fits[short]) for short, left in loaded if fits[short].range >= gap
        )

    @property
    def worth(self) -> float:
        """The firepower that a further point of damage is likely to put out of the battle."""
        return self._firepower_per_mdp * self._afloat

    def expect(self, damage: float) -> None:
        """Hits are taken to fall as a Poisson count, which gives the chance that it still needs sinking."""
        self._planned += damage
        self._afloat = exp(-self._planned) * sum(self._planned**n / factorial(n) for n in range(self.ship.mdp))

    @cached_property
    def _interceptions(self) -> float:
        return sum(_chance(hits, roll) for roll in self.ship.interceptors({}))

    @cached_property
    def _firepower_per_mdp(self) -> float:
        # An unarmed ship is worth a little, since it must be sunk too.
        firepower = 0.01
        for short, left in self.ship.loaded().items():
            fit = self.ship.design.fits[short]
            weight = (1 + fit.has.pierce / 5) * (0.3 if fit.has.single_shot else 0.6 if fit.has.slow else 1)
            firepower += left * fit.shots * _chance(hits, attack_roll(self.ship, fit)) * weight
        return firepower / self.ship.mdp


def most_worth_it(ship: Warship, among: Iterable[Quarry]) -> Warship:
    """For steering, so ranges are left out of it. The first wins a tie."""
    return max(among, key=lambda each: each.worth * each.broadside(ship, 0)).ship
