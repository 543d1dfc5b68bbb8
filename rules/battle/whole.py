"""Builds a System from a class that has all of its methods."""

from types import SimpleNamespace as Part
from typing import Any

from rules.battle.shipyard import Shipyard
from rules.battle.system import AnySystem, System


def from_whole(whole: Shipyard[Any], language: Any) -> AnySystem:
    old: Any = whole

    def part(**defaults: Any) -> Any:
        return Part(**{name: getattr(old, name, default) for name, default in defaults.items()})

    names = "id name version primer notice board_model options_model setup_model steps events aim procedures catalogue"
    parts: dict[str, Any] = {
        "deployment": part(deploy=None, place=None),
        "victory": part(result=None, result_on_time=None, objective=None, tally=lambda sight: ""),
        "corrections": Part(values=old.figures, edit=old.edit),
        "language": language,
        "checks": Part(
            has_choice=old.has_choice,
            check=lambda view, code, orders, standing: old.check(view, code, orders, standing),
        ),
        "forecast": part(idle_shot=None, leaves_map=lambda view, code: False),
        "choices": Part(orders=old.choices, targets=old.targets, weapons=old.weapons),
        "pilots": part(expert=None, charge=None),
        "display": part(summary=None, sheet=None, failed_orders=lambda sight, code: (), luck_in="hits"),
        "chart": part(scene=None, preview=lambda view, code, kind: None, previewed=()),
    }
    parts["forecast"].expect = lambda view, code, order, standing: old.expect(view, code, str(order), standing)
    return System(shipyard=old, **parts, **{name: getattr(old, name) for name in names.split() if hasattr(old, name)})
