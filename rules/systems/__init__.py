"""Every rule system. Adding one takes its folder here, its folder in `data`, and a place in this list."""

import re
from collections import UserDict
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from rules.battle.system import AnySystem
from rules.names import key, listed, pick


class _Systems(UserDict[str, Any]):
    """Imports each system when it is first asked for, so that a terminal command pays only for the one it uses."""

    def __getitem__(self, id: str) -> Any:
        if self.data[id] is None:
            self.data[id] = import_module(f"{__name__}.{id}").SYSTEM
        return self.data[id]


SYSTEMS: Mapping[str, AnySystem] = _Systems(dict.fromkeys(("univer6", "fullthrust", "slag", "traveller", "loe")))


def system_called(typed: str) -> AnySystem | None:
    """The system with this id or title, however it is spaced and capitalised."""
    wanted = _bare(typed)
    if wanted in SYSTEMS:
        return SYSTEMS[wanted]
    return next((system for system in SYSTEMS.values() if wanted == _bare(system.name)), None)


def system_named(typed: str) -> AnySystem:
    if found := system_called(typed):
        return found
    titles = {system.name: system for system in SYSTEMS.values()}
    return pick(typed, {**SYSTEMS, **titles}, "rule system", f"Choose from: {listed(titles, 'or')}.")


def _bare(name: str) -> str:
    return re.sub("[ _-]", "", key(name)).removesuffix("!")
