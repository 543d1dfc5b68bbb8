"""What a new design must obey."""

from collections.abc import Iterator
from math import ceil, floor

from rules.names import counted
from rules.systems.slag.arithmetic import HIGH, driver_rating
from rules.systems.slag.boxes import ENGINES, NAMES, Box, capacity
from rules.systems.slag.design import ShipClass, figures


def hull_needed(size: int, engines: int, traveller_thrust: int | None = None) -> int:
    if traveller_thrust is None:
        return min(size + 1, ceil(size / 2) + engines)
    return ceil(size / 2) + max(traveller_thrust, engines)


def beam_strength(mount: str, size: int, spare_power: bool) -> int | None:
    """`mount` is a beam's code without its number. Only these three can be built."""
    return {"Ld": size - 1, "Gs": size + 2, "Ps": size + 3 + spare_power}.get(mount)


def has_spare_power(design: ShipClass) -> bool:
    has = figures(design).has
    return has["AP"] > has["JD"]


def problems(design: ShipClass) -> Iterator[str]:
    yield from _shape(design)
    yield from _fittings(design)
    for box in {box.code: box for box in design.boxes}.values():
        if problem := _misfit(design, box):
            yield f"{'fore' if box.fore else 'aft'}: {problem}"


def _shape(design: ShipClass) -> Iterator[str]:
    size, boxes, built = design.size, design.boxes, figures(design, traveller=True)
    if len(boxes) != 5 * (size + 1):
        yield f"fore and aft: a Size {size} ship has {5 * (size + 1)} boxes, not {len(boxes)}. Change one or the other."
    if abs(len(design.fore) - len(design.aft)) > 1:
        yield f"fore and aft: they have {len(design.fore)} and {len(design.aft)} boxes. Even them to within one."
    engines = sum(built.has[kind] for kind in ENGINES)
    hull = max(1, hull_needed(size, engines, floor(built.thrust) if design.traveller else None))
    if built.has["H"] != hull:
        yield f"fore and aft: Size {size} with {counted(engines, 'engine')} takes {hull} H, not {built.has['H']}."
    core = sum(box.core for box in boxes)
    if core > size + 1:
        yield f"fore and aft: {core} boxes are core, counting any spinal weapon. Take off * until there are {size + 1}."


def _fittings(design: ShipClass) -> Iterator[str]:
    has = figures(design).has
    if sum(box.spinal for box in design.boxes) > 1:
        yield "fore and aft: a ship has room for one spinal weapon or mass driver. Keep one."
    if has["JD"] > has["AP"]:
        yield "fore and aft: each JD needs an AP. Add one."
    most = max(0, min(has["C"], len(design.boxes) - 5))
    if design.pods > most:
        yield f"pods: each is a C box, and five boxes must stay behind. The most here is {most}."
    if design.unmanned and design.size > 1:
        yield "unmanned: only Size 0 and 1 ships can be. Take it out, or use ai = true."
    if any(box.high_tech for box in design.boxes):
        if design.tech == HIGH:
            yield "tech: every box of a High-tech ship is High-tech already. Take off the + marks."
        if has["FS"]:
            yield "fore and aft: mixed-tech designs have no force screens. Use A in place of FS."


def _misfit(design: ShipClass, box: Box) -> str | None:
    if box.code not in NAMES:
        mount = box.code[0] + box.code[-1]
        strength = beam_strength(mount, design.size, has_spare_power(design))
        if strength is None:
            return f"{box.code} cannot be built. The beams are Ld (point defence), Gs and Ps (spinal)."
        if strength < 1:
            return "a point-defence laser needs Size 2 or more. Take it out."
        if strength != box.strength:
            return f"on this ship {box.code} would be {mount[0]}{strength}{mount[1]}. Write that, or just {mount}."
    if box.kind == "MD" and not driver_rating(design.size):
        return "a mass driver needs Size 4 or more. Take it out."
    if box.kind == "ND" and design.tech != HIGH:
        return 'a nuclear damper needs the whole ship to be High-tech. Set tech = "high".'
    if box.kind in ("HG", "LM") and not capacity(box.kind, design.size):
        what, instead = ("a hangar", "FB") if box.kind == "HG" else ("a box of long-range missiles", "M")
        return f"{what} holds nothing on a Size {design.size} ship. Use {instead}."
    return None
