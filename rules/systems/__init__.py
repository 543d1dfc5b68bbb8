"""Every rule system. Adding one takes its folder here, its folder in `data`, and a place in this list."""

from collections.abc import Mapping

from rules.battle.system import AnySystem
from rules.names import pick
from rules.systems.fullthrust import FullThrust
from rules.systems.loe import LordsOfEther
from rules.systems.slag import Slag
from rules.systems.traveller import Traveller
from rules.systems.univer6 import Univer6

SYSTEMS: Mapping[str, AnySystem] = {
    system.id: system for system in (Univer6(), FullThrust(), Slag(), Traveller(), LordsOfEther())
}


def system_named(typed: str) -> AnySystem:
    return pick(typed, SYSTEMS, "rule system")
