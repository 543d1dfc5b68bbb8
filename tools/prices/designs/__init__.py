"""For each system, a design file's fields from a set of dials. Whatever is not legal is thrown away later."""

from collections.abc import Callable, Mapping

from rules.battle.shipyard import Fields
from tools.prices.designs import fullthrust, loe, slag, traveller, univer6
from tools.prices.dials import Dials

DRAFTERS: Mapping[str, Callable[[Dials], Fields]] = {
    "univer6": univer6.draft,
    "traveller": traveller.draft,
    "loe": loe.draft,
    "fullthrust": fullthrust.draft,
    "slag": slag.draft,
}
