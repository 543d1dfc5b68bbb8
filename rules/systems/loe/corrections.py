"""What a GM can change on a Lords of Ether board."""

from collections.abc import Mapping
from typing import Any

from rules.battle.battle_setup import Entry
from rules.battle.board import Fate
from rules.dice.source import Dice
from rules.geometry.hexes import label
from rules.names import pick
from rules.systems.loe.board import MAP_RADIUS, Sea, Warship
from rules.systems.loe.deployment import LEAST_BONUS, MOST_BONUS, launch
from rules.systems.loe.design import ShipClass
from rules.tabletop.figures import read_hex, read_whole, require_free

_BONUSES = {"helm bonus": "helm", "gunnery bonus": "gunnery"}
_FLAGS = {"ablaze": "burning", "bees": "stung", "shield lost": "shield_lost"}


def figures(sea: Sea, code: str) -> Mapping[str, str]:
    ship = sea.ships[code]
    flags = {name: field for name, field in _FLAGS.items() if field != "shield_lost" or ship.design.has.fragile}
    return {
        "position": label(ship.at),
        "mdp": str(ship.mdp),
        **{name: str(getattr(ship, field)) for name, field in _BONUSES.items()},
        **{name: "yes" if getattr(ship, field) else "no" for name, field in flags.items()},
        **{name: str(getattr(ship, field).get(short, 0)) for name, (field, short) in _tallies(ship).items()},
    }


def edit(sea: Sea, code: str, figure: str, value: str) -> Sea:
    ship = sea.ships[code]
    if figure == "position":
        ship = ship.but(at=read_hex(value, MAP_RADIUS), track=())
    elif figure == "mdp":
        mdp = read_whole(value, 0, ship.design.mdp)
        ship = ship.but(mdp=mdp, starting_mdp=max(mdp, ship.starting_mdp))
        if ship.fate in (None, Fate.DESTROYED):
            ship = ship.but(fate=None if mdp else Fate.DESTROYED)
    elif figure in _BONUSES:
        ship = ship.but(**{_BONUSES[figure]: read_whole(value, LEAST_BONUS, MOST_BONUS)})
    elif figure in _FLAGS:
        ship = ship.but(**{_FLAGS[figure]: pick(value, {"yes": True, "no": False}, "answer")})
    else:
        field, short = pick(figure, _tallies(ship), f"figure of {code}")
        tally = {**getattr(ship, field), short: read_whole(value, 0, ship.design.counts[short])}
        ship = ship.but(**{field: {weapon: fits for weapon, fits in tally.items() if fits}})
    if not ship.fate:
        require_free(sea, ship.at, code)
    return sea.with_ship(ship)


def place(sea: Sea, entry: Entry, common: Mapping[str, Any], at: str, dice: Dice) -> Sea:
    ship = launch(entry, ShipClass.model_validate(entry.design), common, read_hex(at, MAP_RADIUS))
    require_free(sea, ship.at, ship.code)
    return sea.with_ship(ship)


def _tallies(ship: Warship) -> dict[str, tuple[str, str]]:
    """The figures that count a weapon's once-a-battle uses, each with its field and its weapon."""
    fits = ship.design.fits.items()
    return {
        **{f"{short} spent": ("spent", short) for short, fit in fits if fit.has.single_shot},
        **{f"{short} alphas used": ("alphas_used", short) for short, fit in fits if fit.has.alpha},
    }
