"""Any armed Lords of Ether ship. One in ten has a hull of its own, and one in ten a weapon, as a campaign may."""

from collections.abc import Sequence

from rules.battle.shipyard import Fields
from rules.systems.loe.design import ShipClass
from rules.systems.loe.part_files import read_fit, read_hull, stock_fits, stock_hulls
from rules.systems.loe.parts import FASTEST, HIGHEST_TL, HOME_SLOTS, Fit, Slot
from tools.prices.dials import Dials

_SLOTS: tuple[Slot, ...] = ("weapon", "armour", "option")


def draft(dials: Dials) -> Fields:
    hulls = [_own_hull(dials)] if dials.chance("has its own hull", 0.1) else []
    fits = [_own_weapon(dials)] if dials.chance("has its own weapon", 0.1) else []
    hull = read_hull(hulls[0]) if hulls else dials.choice("hull", stock_hulls())
    tl = dials.whole("tl", hull.tl, HIGHEST_TL)
    gains = [str(gain) for gain in hull.all_gains() if gain.tl <= tl]
    empty = ShipClass(name="Empty", hull=hull, tl=tl, gains=gains, mounts=())
    known = [fit for fit in stock_fits() if fit.tl <= tl]
    weapons = [read_fit(fit) for fit in fits] or [fit for fit in known if fit.kind == "weapon"]
    defences = [fit for fit in known if fit.kind != "weapon"]
    mounted: list[Fit] = []
    lines: dict[str, list[str]] = {}
    for slot in _SLOTS:
        among = defences if slot == "armour" or (slot == "option" and dials.chance("defends", 0.3)) else weapons
        room = empty.slots(slot)
        room = dials.whole(f"{slot} room", 0, room) if dials.chance(f"{slot} has gaps", 0.2) else room
        lines[slot] = _filled(dials, slot, room, among, mounted)
    if not any(fit.attack for fit in mounted):
        return {}
    parts = {kind: own for kind, own in (("hulls", hulls), ("fits", fits)) if own}
    return {"hull": hull.name, "tl": tl, **lines, **parts}


def _filled(dials: Dials, slot: Slot, room: int, among: Sequence[Fit], mounted: list[Fit]) -> list[str]:
    lines = []
    for n in range(4):
        fitting = [
            fit
            for fit in among
            if slot in (HOME_SLOTS[fit.kind], "option") and fit.cost(slot) <= room and _goes_with(fit, mounted)
        ]
        if not fitting:
            break
        fit = dials.choice(f"{slot} {n}", fitting)
        most = room // fit.cost(slot) if fit.attack or fit.has.layered else 1
        count = dials.whole(f"{slot} {n} count", 1, most) if dials.chance(f"{slot} {n} shares", 0.6) else most
        room -= count * fit.cost(slot)
        mounted.append(fit)
        lines.append(f"{count}x {fit.name}")
    return lines


def _goes_with(fit: Fit, mounted: Sequence[Fit]) -> bool:
    if fit.kind in ("armour", "shield"):
        return all(other.kind != fit.kind for other in mounted)
    return fit.kind == "weapon" or fit not in mounted


def _own_hull(dials: Dials) -> Fields:
    return {
        "name": "Own hull",
        "tl": 1,
        "mdp": dials.scale("mdp", 1, 50),
        "move": dials.whole("move", 1, FASTEST),
        "slots": {slot: dials.scale(f"{slot} slots", 1, 30) for slot in _SLOTS},
    }


def _own_weapon(dials: Dials) -> Fields:
    tags = (f"P{dials.whole('pierce', 1, 9)}", "B2", "AA2", "Alpha2", "V", "Slow", "Single Shot", "Air", "Energy")
    return {
        "name": "Own gun",
        "kind": "weapon",
        "tl": 1,
        "slots": dials.scale("gun slots", 1, 4),
        "attack": dials.whole("attack", 2, 10),
        "shots": dials.scale("shots", 1, 12),
        "range": dials.whole("range", 1, 30),
        "tags": [tag for n, tag in enumerate(tags) if dials.chance(f"tag {n}", 0.15)],
    }
