"""What a ship carries from one battle to the next."""

from rules.battle.shipyard import BadDesign, Condition, Damage
from rules.frozen import Frozen
from rules.names import counted
from rules.systems.slag.boxes import capacity
from rules.systems.slag.design import ShipClass, figures
from rules.systems.slag.design_file import check_stored
from rules.systems.slag.pieces import Starship


class Carried(Frozen):
    lost: tuple[int, ...] = ()
    spent: tuple[int, ...] = ()
    dropped: bool = False


def carried(ship: Starship) -> Damage | None:
    kept = Carried(lost=ship.lost, spent=tuple(sorted(ship.spent)), dropped=ship.dropped)
    return kept.model_dump(mode="json") if kept.lost or kept.spent else None


def condition(design: ShipClass, damage: Damage) -> Condition:
    kept = Carried.model_validate(damage)
    lost = [design.boxes[number].code for number in kept.lost]
    parts = [f"lost {' '.join(lost)}"] if lost else []
    used = [design.boxes[number].code for number in kept.spent if number not in kept.lost]
    parts += [f"{counted(used.count(code), 'load')} of {code} used" for code in dict.fromkeys(used)]
    return Condition("; ".join(parts) or "undamaged", can_fight=bool(figures(design, kept.lost).has["H"]))


def audit(design: ShipClass, damage: Damage | None) -> None:
    check_stored(design)
    kept, holds = Carried.model_validate(damage or {}), [capacity(box.kind, design.size) for box in design.boxes]
    if not (
        {*kept.lost, *kept.spent} <= {*range(len(holds))}
        and list(kept.lost) == sorted({*kept.lost})
        and all(kept.spent.count(number) <= holds[number] for number in {*kept.spent})
        and (not kept.dropped or (design.pods and {*design.pod_boxes} <= {*kept.lost}))
    ):
        raise BadDesign(["its damage does not fit its design."])
