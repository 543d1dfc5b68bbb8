"""Every rule system. Adding one takes its folder here, its folder in `data`, and a place in this list."""

import re
from collections.abc import Mapping

from rules.battle.system import AnySystem
from rules.names import key, listed, pick
from rules.systems.fullthrust import FullThrust
from rules.systems.loe import LordsOfEther
from rules.systems.slag import Slag
from rules.systems.traveller import Traveller
from rules.systems.univer6 import Univer6

SYSTEMS: Mapping[str, AnySystem] = {
    system.id: system for system in (Univer6(), FullThrust(), Slag(), Traveller(), LordsOfEther())
}


def system_called(typed: str) -> AnySystem | None:
    """The system with this id or title, however it is spaced and capitalised."""
    wanted = _bare(typed)
    return next((system for system in SYSTEMS.values() if wanted in (system.id, _bare(system.name))), None)


def system_named(typed: str) -> AnySystem:
    if found := system_called(typed):
        return found
    titles = {system.name: system for system in SYSTEMS.values()}
    return pick(typed, {**SYSTEMS, **titles}, "rule system", f"Choose from: {listed(titles, 'or')}.")


def _bare(name: str) -> str:
    return re.sub("[ _-]", "", key(name)).removesuffix("!")
