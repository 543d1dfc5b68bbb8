"""Lords of Ether orders as players type them: `E2 NE; fire B1 with 2 torpedo, best, hold flak`."""

from dataclasses import replace
from typing import Any

from rules.names import listed
from rules.refusal import Refusal
from rules.systems.loe.board import Warship
from rules.systems.loe.vocabulary import ALPHA, SHOTS, with_short_names, with_weapons_named
from rules.tabletop.goals import Seek
from rules.tabletop.language.reader import Language
from rules.tabletop.language.words import Armament, one_of
from rules.tabletop.orders import BEST, HOLD, Aim, Dash, Fire, Keep, Legs, spelled

EVADE, FLEE = Dash("evade"), Dash("flee")

Move = Legs | Keep | Dash | Seek


class FitAim(Aim):
    """Its count is of fits."""

    count_first = True

    def __str__(self) -> str:
        joiner = "with" if self.weapon and self.target != HOLD else ""
        return spelled(self.target, joiner, self.count, self.weapon, *self.modes)


class LoeLanguage(Language[Move | Fire]):
    # In “fire alpha, flak at B1” the other weapons fire too.
    phrases = {r"fire alpha(?=(?:,| and) ?+(?!(?:at|best|nearest|[a-d][0-9]+[a-z]?)\b))": "fire best alpha"}
    kinds = {"MARK": one_of(HOLD), "MODE": {ALPHA: ALPHA, "shot": SHOTS, SHOTS: SHOTS, "dice": SHOTS}.get}
    aim = FitAim
    example = "E2 NE; fire B1, B2"
    hints = {
        "": "{} is not a move. Use E, NE, NW, W, SW and SE, as in “E2 NE”, "
        "or “close B1”, “keep 7 B1”, “evade”, “flee” or “hold”.",
        "fire": "{} is not an aim. Try “fire best”, “fire B1”, or “fire B1, B2” to split.",
    }

    def read(self, line: str, ship: Any = None) -> tuple[Move | Fire, ...]:
        return tuple(_in_fits(order, ship) if isinstance(order, Fire) else order for order in super().read(line, ship))

    def armament(self, ship: Warship) -> Armament:
        return ship.design.armament

    def split(self, line: str, armament: Armament) -> list[list[str]]:
        each_order = super().split(with_short_names(line, armament), armament)
        for words in each_order:
            if words[0] == HOLD and words[1:] not in ([], ["fire"]):
                words.insert(0, "fire")
            if words[0] == "fire":
                words[1:] = with_weapons_named(words[1:], armament)
        return each_order

    def combine(self, given: list[Move | Fire]) -> list[Move | Fire]:
        """The fire order comes last, and a `hold flak` anywhere in the line joins it."""
        moves = [order for order in given if not isinstance(order, Fire)]
        firing = sorted((order for order in given if isinstance(order, Fire)), key=_only_holds)
        while len(firing) > 1 and _only_holds(firing[1]):
            first, held = firing[:2]
            joined = Fire(first.aims + held.aims, first.reserves + held.reserves, first.only or held.only)
            firing[:2] = [joined if first.aims else first]
        return [*moves, *map(_checked, firing)]


def _only_holds(order: Fire) -> bool:
    return bool(order.aims) and order.aims[0].target == HOLD


def _checked(order: Fire) -> Fire:
    for aim in order.aims:
        if aim.target == HOLD and not aim.weapon:
            raise Refusal("Name the weapon to keep back after “hold”, or order “hold fire”.")
    aims = tuple(_without(aim, ALPHA) if aim.target == HOLD else aim for aim in order.aims)
    if aims and all(aim.target == HOLD for aim in aims):
        raise Refusal(f"Say what the other weapons do, as in “{Fire((FitAim(BEST), *aims))}”, or order “hold fire”.")
    return replace(order, aims=aims)


def _in_fits(order: Fire, ship: Warship) -> Fire:
    """A number counts fits, unless it has the word “shots” or no weapon."""
    if not any(SHOTS in aim.modes or (aim.count and not aim.weapon) for aim in order.aims):
        return order
    return replace(order, aims=tuple(_without(_shots_as_fits(aim, ship), SHOTS) for aim in order.aims))


def _shots_as_fits(aim: Aim, ship: Warship) -> Aim:
    if not aim.count or (aim.weapon and SHOTS not in aim.modes):
        return aim
    weapons = [aim.weapon] if aim.weapon else list(ship.loaded())
    if len(weapons) != 1:
        raise Refusal(f"To split {ship.code}'s fire, name the weapon as well as the shots. It has {listed(weapons)}.")
    fit = ship.design.fits[weapons[0]]
    fits, odd = divmod(aim.count, fit.shots)
    if odd:
        nearest = max(1, fits) * fit.shots
        raise Refusal(f"Each {fit.short} fires its {fit.shots} shots at one target. Try {nearest} shots.")
    return replace(aim, weapon=fit.short, count=fits)


def _without(aim: Aim, mode: str) -> Aim:
    return replace(aim, modes=tuple(each for each in aim.modes if each != mode))


LANGUAGE = LoeLanguage()
