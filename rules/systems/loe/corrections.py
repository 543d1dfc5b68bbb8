"""What a GM can change about a Lords of Ether ship."""

from collections.abc import Mapping
from functools import partial

from rules.battle.board import Fate
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.rolls import LEAST_BONUS, MOST_BONUS
from rules.tabletop.corrections import Corrections, Figure, count_in, number, whole, yes_or_no


class LoeCorrections(Corrections[Sea, Warship]):
    def figures(self, sea: Sea, ship: Warship) -> Mapping[str, Figure[Warship]]:
        design = ship.design
        figures = {
            "mdp": number(ship.mdp, 0, design.mdp, partial(_with_mdp, ship)),
            "helm bonus": whole(ship, "helm", LEAST_BONUS, MOST_BONUS),
            "gunnery bonus": whole(ship, "gunnery", LEAST_BONUS, MOST_BONUS),
            "ablaze": yes_or_no(ship, "burning"),
            "bees": yes_or_no(ship, "stung"),
        }
        if design.has.fragile:
            figures["shield lost"] = yes_or_no(ship, "shield_lost")
        for short, fit in design.fits.items():
            if fit.has.single_shot:
                figures[f"{short} spent"] = count_in(ship, "spent", short, design.counts[short])
        for short, fit in design.fits.items():
            if fit.has.alpha:
                figures[f"{short} alphas used"] = count_in(ship, "alphas_used", short, design.counts[short])
        return figures


def _with_mdp(ship: Warship, mdp: int) -> Warship:
    ship = ship.but(mdp=mdp, starting_mdp=max(mdp, ship.starting_mdp))
    return ship.but(fate=None if mdp else Fate.DESTROYED) if ship.fate in (None, Fate.DESTROYED) else ship
