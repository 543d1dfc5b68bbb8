"""The rules of ship building, and the limits that keep a battle quick."""

from collections.abc import Iterator

from rules.names import counted, listed
from rules.systems.loe.design import ShipClass
from rules.systems.loe.parts import FASTEST, HOME_SLOTS, SLOTS

MOST_KINDS_OF_FIT = 16
MOST_SHOTS = 100
MOST_MDP = 100


def survey(design: ShipClass) -> list[str]:
    """Every problem with it."""
    return [*_misfits(design), *_overflows(design), *duplicates(design), *_excesses(design)]


def _misfits(design: ShipClass) -> Iterator[str]:
    if design.tl < design.hull.tl:
        yield f"tl: a {design.hull.name} is TL{design.hull.tl} at least. Raise it, or leave it out."
    for gain in design.taken_gains():
        if gain.tl > design.tl:
            yield f"gains: {gain} is beyond this design's TL{design.tl}. Set tl = {gain.tl}, or leave it out."
    for mount in design.mounts:
        fit, slots = mount.fit, dict.fromkeys((HOME_SLOTS[mount.fit.kind], "option"))
        if mount.slot not in slots:
            yield f"{mount.slot}: {fit.name} cannot go there. Move it to {listed(slots, 'or')}."
        if fit.tl > design.tl:
            yield f"{mount.slot}: {fit.name} is TL{fit.tl}, and the design is TL{design.tl}. Set tl = {fit.tl}."


def _overflows(design: ShipClass) -> Iterator[str]:
    for slot in SLOTS:
        over = design.filled(slot) - design.slots(slot)
        if over <= 0:
            continue
        mounts = [mount for mount in design.mounts if mount.slot == slot]
        costs = " + ".join(f"{mount.cost} for {mount.fit.name}" for mount in mounts)
        doubled = ", at double cost" if any(mount.fit.cost(slot) > mount.fit.slots for mount in mounts) else ""
        spare = [gain for gain in design.hull.all_gains() if gain.slot == slot and str(gain) not in design.gains]
        gains = f", or take a gain: {listed((f'{gain} (+{gain.slots})' for gain in spare), 'or')}" if spare else ""
        yield (
            f"{slot}: it needs {counted(over, f'more {slot} slot')}. "
            f"The fits take {design.filled(slot)} ({costs}{doubled}), "
            f"and the hull has {design.slots(slot)}. Take something out{gains}."
        )


def duplicates(design: ShipClass) -> Iterator[str]:
    for short, fit in design.fits.items():
        names = {mount.fit.name for mount in design.mounts if mount.fit.short == short}
        if len(names) > 1:
            yield f"fits: {listed(sorted(names))} have the same short name, {short}. Change one."
        elif fit.kind in ("armour", "structure", "shield") and design.counts[short] > 1 and not fit.has.layered:
            yield f"armour: {fit.name} does not stack, and there are {design.counts[short]}. Keep one."
    for what, fits in (("type of armour", design.of_kind("armour")), ("shield", design.of_kind("shield"))):
        if len(fits) > 1:
            yield f"armour: a ship has one {what} at most. Keep {listed((fit.name for fit in fits), 'or')}."


def _excesses(design: ShipClass) -> Iterator[str]:
    dice = sum(design.counts[fit.short] * (fit.shots + fit.has.alpha) for fit in design.of_kind("weapon"))
    for what, found, most in (
        ("different fits", len(design.fits), MOST_KINDS_OF_FIT),
        ("shots", dice, MOST_SHOTS),
        ("MDP", design.mdp, MOST_MDP),
        ("Move", design.move, FASTEST),
    ):
        if found > most:
            yield f"fits: the design has {found} {what}, and the most is {most}. Take something out."
