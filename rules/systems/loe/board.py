"""Lords of Ether ships in battle. Nothing is hidden, so the board is also every reader's sight."""

from collections.abc import Mapping

from rules.battle.board import Board, Ship, Side
from rules.geometry.hexes import Hex, distance
from rules.systems.loe.attack import Protection
from rules.systems.loe.design import ShipClass
from rules.systems.loe.rolls import Roll
from rules.systems.loe.volleys import interception_dice

MAP_RADIUS = 15


class Warship(Ship):
    design: ShipClass
    rank: str
    helm: int
    """The crew bonus on speed rolls, before bees."""
    gunnery: int
    """The crew bonus on attacks and interceptions, before bees."""
    starting_mdp: int
    mdp: int
    shield_lost: bool = False
    burning: bool = False
    stung: bool = False
    spent: Mapping[str, int] = {}
    """How many Single Shot fits have fired, by short name."""
    alphas_used: Mapping[str, int] = {}
    at: Hex
    track: tuple[Hex, ...] = ()
    """The hexes of its last move."""
    fired: tuple[tuple[str, bool], ...] = ()
    """Whom it fired at in the last firing phase, and whether anything got through."""

    @property
    def attack_bonus(self) -> int:
        return self.gunnery - self.stung

    @property
    def damcon(self) -> int:
        return self.design.damcon - self.burning

    @property
    def protection(self) -> Protection:
        built = self.design.protection
        return built._replace(helm=self.helm - self.stung, shield=None if self.shield_lost else built.shield)

    @property
    def is_on_rim(self) -> bool:
        return distance(self.at) == MAP_RADIUS

    @property
    def reach(self) -> int:
        """Its longest range, or 0 if it has no attack left."""
        return max((self.design.fits[short].range for short in self.loaded()), default=0)

    def loaded(self) -> dict[str, int]:
        """How many fits of each weapon can still attack a ship."""
        counts = self.design.counts
        return {short: left for short, _ in self.design.armament if (left := counts[short] - self.spent.get(short, 0))}

    def alphas(self, short: str) -> int:
        """How many fits of a weapon still have their Alpha shots."""
        if not self.design.fits[short].has.alpha:
            return 0
        return self.design.counts[short] - max(self.alphas_used.get(short, 0), self.spent.get(short, 0))

    def interceptors(self, firing: Mapping[str, int]) -> list[Roll]:
        """Its interception dice, best first, in a round when this many fits of each weapon fire."""
        counts = self.design.counts
        held = {
            fit: counts[short] - self.spent.get(short, 0) - firing.get(short, 0)
            for short, fit in self.design.fits.items()
            if fit.has.anti_air or fit.has.point_defence
        }
        return interception_dice(held, self.attack_bonus - self.design.has.scatter)


class Sea(Board[Warship]):
    initiative: tuple[Side, ...] = ()
    """The sides in the order in which they last moved."""

    def is_afloat(self, code: str) -> bool:
        """An order can name a ship that is not on the board at all, once its arrival has been undone."""
        return code in self.ships and not self.ships[code].fate

    def strength(self, side: Side) -> int:
        return sum(ship.side == side for ship in self.afloat())

    def ranges(self, ship: Warship) -> list[tuple[int, Warship]]:
        """Its enemies, nearest first."""
        gaps = ((distance(ship.at, enemy.at), enemy) for enemy in self.enemies(ship.side))
        return sorted(gaps, key=lambda pair: pair[0])
