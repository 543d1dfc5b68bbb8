"""Lords of Ether in the designer. A fit goes in its own kind of slot, and in option slots once those are full."""

import re
from collections.abc import Iterator, Sequence
from zlib import crc32

from rules.battle.designer import Designer, Drawing, Edit, Edits, Figure, Room, Sections, Shelf
from rules.battle.shipyard import Fields, Parts
from rules.names import counted
from rules.systems.loe.design import Mount, ShipClass
from rules.systems.loe.part_files import all_fits, all_hulls
from rules.systems.loe.parts import HIGHEST_TL, HOME_SLOTS, SLOTS, Fit, Hull, Slot

# No stock fit goes in the other two.
_USUAL_SLOTS: tuple[Slot, ...] = ("weapon", "armour", "option")
# In a line of a file, these would be read as a cost in slots or a second count.
_MISREAD = re.compile(r"^\+|\s[x×] ?\d+$", re.IGNORECASE)

# Short enough for a menu. Energy and Hybrid, which matter against one armour only, are left to the sheet.
_TAGS = {
    "pierce": "armour −{}",
    "breaks": "shields −{}",
    "anti_air": "anti-air",
    "alpha": "+{} shot once",
    "point_defence": "shoots down missiles",
    "vaporise": "allows no save",
    "slow": "can be evaded",
    "single_shot": "one use",
    "air": "can be shot down",
    "burning": "ships that you damage have −1 to damage control",
    "bees": "ships that you damage have −1 to their crew bonus",
    "layered": "better with each layer",
    "fragile": "lost on a roll of 1",
    "anti_energy": "save {} better against energy",
    "anti_slow": "save {} better against slow shots",
    "scatter": "−{} to its own anti-air",
}


def _id(part: Hull | Fit) -> str:
    return f"{crc32(part.name.encode()):x}"


def _lines(mounts: Sequence[Mount]) -> dict[str, list[str]]:
    lines: dict[str, list[str]] = {slot: [] for slot in SLOTS}
    for mount in mounts:
        name = mount.fit.short if _MISREAD.search(mount.fit.name) else mount.fit.name
        lines[mount.slot].append(f"{mount.count}× {name}")
    return lines


def _room_for(design: ShipClass, fit: Fit, slot: Slot) -> int:
    return max(design.slots(slot) - design.filled(slot), 0) // fit.cost(slot)


def _slot_for(design: ShipClass, fit: Fit) -> Slot:
    """Where there is no room at all, the one to name in saying so."""
    home = HOME_SLOTS[fit.kind]
    is_option = not _room_for(design, fit, home) and (_room_for(design, fit, "option") or not design.slots(home))
    return "option" if is_option else home


def _effect(fit: Fit) -> str:
    figures = {"save {}+": fit.save, "hull {:+}": fit.mdp, "Move {:+}": fit.move, "damage control {:+}": fit.damcon}
    told = [text.format(value) for text, value in figures.items() if value]
    if fit.attack:
        told.append(f"{counted(fit.shots, 'shot')} at {fit.attack}+, range {fit.range}")
    told += [text.format(rating) for tag, text in _TAGS.items() if (rating := getattr(fit.has, tag))]
    return ", ".join(told)


def _added(design: ShipClass, fit: Fit, count: int) -> Edit:
    mount = Mount(fit=fit, slot=_slot_for(design, fit), count=count)
    fields = _lines([*design.mounts, mount])
    return Edit(f"{_id(fit)}+{count}", f"Add {count}× {fit.name}", fields, _effect(fit))


def _offered(drawing: Drawing[ShipClass], weapons: bool) -> list[Fit]:
    """The newest that the design can have come first, and those beyond it last."""
    fits = (fit for fit in all_fits(drawing.parts) if (fit.kind == "weapon") == weapons)
    return sorted(fits, key=lambda fit: (fit.tl > drawing.design.tl, abs(fit.tl - drawing.design.tl)))


def _singly(weapons: bool) -> Edits:
    return lambda drawing: (_added(drawing.design, fit, 1) for fit in _offered(drawing, weapons))


def _in_lots(weapons: bool) -> Edits:
    def edits(drawing: Drawing[ShipClass]) -> Iterator[Edit]:
        design = drawing.design
        for fit in _offered(drawing, weapons):
            count = _room_for(design, fit, _slot_for(design, fit))
            if count > 1 and fit.tl <= design.tl and (weapons or fit.has.layered):
                yield _added(design, fit, count)

    return edits


def _removals(weapons: bool) -> Edits:
    def edits(drawing: Drawing[ShipClass]) -> Iterator[Edit]:
        mounts = drawing.design.mounts
        for mount in (each for each in mounts if (each.fit.kind == "weapon") == weapons):
            for count in sorted({1, mount.count}):
                left = [each.but(count=each.count - count) if each is mount else each for each in mounts]
                label = f"Take out {count}× {mount.fit.name} ({mount.slot} slots)"
                yield Edit(f"{_id(mount.fit)}{mount.slot}-{count}", label, _lines(left))

    return edits


def _about(hull: Hull) -> str:
    slots = ", ".join(f"{hull.slots.get(slot) or 'no'} {slot}" for slot in _USUAL_SLOTS)
    return f"TL{hull.tl}, hull {hull.mdp}, Move {hull.move}; slots: {slots}"


def _other_hulls(drawing: Drawing[ShipClass]) -> Iterator[Edit]:
    """The fits are put back one by one, the largest first."""
    design = drawing.design
    fits = sorted((mount.fit for mount in design.mounts for _ in range(mount.count)), key=lambda fit: -fit.slots)
    for hull in all_hulls(drawing.parts):
        if hull.name != design.hull.name:
            tl = max(design.tl, hull.tl)
            moved = ShipClass(name=design.name, hull=hull, tl=tl, gains=hull.gains_by(tl), mounts=())
            for fit in fits:
                moved = moved.but(mounts=_with_one(moved.mounts, fit, _slot_for(moved, fit)))
            fields = {"hull": hull.name, "tl": tl, "gains": None, **_lines(moved.mounts)}
            yield Edit(f"hull={_id(hull)}", f"Hull: {hull.name}", fields, _about(hull))


def _with_one(mounts: Sequence[Mount], fit: Fit, slot: Slot) -> list[Mount]:
    others = [each for each in mounts if (each.fit.name, each.slot) != (fit.name, slot)]
    count = sum(each.count for each in mounts) - sum(each.count for each in others) + 1
    return [*others, Mount(fit=fit, slot=slot, count=count)]


def _gains(drawing: Drawing[ShipClass]) -> Iterator[Edit]:
    design = drawing.design
    for gain in (each for each in design.hull.all_gains() if each.tl <= design.tl):
        is_taken = str(gain) in design.gains
        label = f"{'Do without' if is_taken else 'Take'} TL{gain.tl}'s {counted(gain.slots, f'extra {gain.slot} slot')}"
        fields = {"gains": sorted({*design.gains} ^ {str(gain)})}
        yield Edit(f"{gain}={not is_taken:d}", label, fields, f"research: {design.hull.research_name(gain)}")


_SECTIONS: Sections = {
    "Weapons": (
        Shelf(_singly(weapons=True), title="Add a weapon"),
        Shelf(_in_lots(weapons=True), title="Fill the free slots with one weapon"),
        Shelf(_removals(weapons=True), title="Take out weapons"),
    ),
    "Defences": (
        Shelf(_in_lots(weapons=False), _singly(weapons=False), title="Add armour and other fits"),
        Shelf(_removals(weapons=False), title="Take out armour and other fits"),
    ),
    "Hull": (
        Shelf(_other_hulls, title="Change the hull"),
        Shelf(Figure("tl", "Tech level: {}", range(1, HIGHEST_TL + 1), also=lambda *_: {"gains": None})),
        Shelf(_gains, title="Extra slots, which take research"),
    ),
}


class LoeDesigner(Designer[ShipClass]):
    unsaid = ("tl", "gains", "fits", *SLOTS)

    def hulls(self, parts: Parts) -> list[Edit]:
        return [Edit(_id(hull), hull.name, {"hull": hull.name}, _about(hull)) for hull in all_hulls(parts)]

    def written(self, design: ShipClass) -> Fields:
        fields: dict[str, object] = {"name": design.name, "hull": design.hull.name, "tl": design.tl}
        if list(design.gains) != design.hull.gains_by(design.tl):
            fields["gains"] = list(design.gains)
        return fields | {slot: lines for slot, lines in _lines(design.mounts).items() if lines}

    def room(self, design: ShipClass) -> list[Room]:
        shown = (slot for slot in SLOTS if design.filled(slot) or (slot in _USUAL_SLOTS and design.slots(slot)))
        return [Room(f"{slot.capitalize()} slots", design.filled(slot), design.slots(slot)) for slot in shown]


DESIGNER = LoeDesigner((), _SECTIONS)
