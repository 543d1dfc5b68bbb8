"""Every rule system. Adding one takes its folder here, its folder in `data`, and a place in this list."""

import re
from collections.abc import Mapping

from rules.battle.system import AnySystem
from rules.names import key, listed, pick
from rules.systems import fullthrust, loe, slag, traveller, univer6

SYSTEMS: Mapping[str, AnySystem] = {each.SYSTEM.id: each.SYSTEM for each in (univer6, fullthrust, slag, traveller, loe)}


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
