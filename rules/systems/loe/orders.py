"""Lords of Ether orders as players type them: `E2 NE; fire B1 with 2 torpedo, best, hold flak`."""

from dataclasses import replace
from typing import Any

from rules.refusal import Refusal
from rules.systems.loe.vocabulary import ALPHA, with_short_names, with_weapons_named
from rules.tabletop.language import Armament, Language
from rules.tabletop.language.words import one_of
from rules.tabletop.orders import BEST, HOLD, Aim, Dash, Fire, Keep, Legs, spelled

EVADE, FLEE = Dash("evade"), Dash("flee")

Move = Legs | Keep | Dash


class FitAim(Aim):
    """Its count is of fits."""

    count_first = True

    def __str__(self) -> str:
        joiner = "with" if self.weapon and self.target != HOLD else ""
        return spelled(self.target, joiner, self.count, self.weapon, *self.modes)


class LoeLanguage(Language[Move | Fire]):
    kinds = {"MARK": one_of(HOLD), "MODE": one_of(ALPHA)}
    aim = FitAim
    example = "E2 NE; fire B1, B2"
    hints = {
        "": "{} is not a move. Use E, NE, NW, W, SW and SE, as in “E2 NE”, "
        "or “close B1”, “keep 7 B1”, “evade”, “flee” or “hold”.",
        "fire": "{} is not an aim. Try “fire best”, “fire B1”, or “fire B1, B2” to split.",
    }

    def armament(self, ship: Any) -> Armament:
        armament: Armament = ship.design.armament
        return armament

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
        if aim.count and not aim.weapon:
            raise Refusal(f"A number counts the fits of one weapon, so “{aim.count}” needs a weapon after it.")
        if aim.target == HOLD and not aim.weapon:
            raise Refusal("Name the weapon to keep back after “hold”, or order “hold fire”.")
    aims = tuple(replace(aim, modes=()) if aim.target == HOLD else aim for aim in order.aims)
    if aims and all(aim.target == HOLD for aim in aims):
        raise Refusal(f"Say what the other weapons do, as in “{Fire((FitAim(BEST), *aims))}”, or order “hold fire”.")
    return replace(order, aims=aims)


LANGUAGE = LoeLanguage()
read_line = LANGUAGE.read_with
