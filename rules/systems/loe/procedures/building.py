"""The sums of ship building."""

from typing import Annotated

from pydantic import Field

from rules.dice.source import Dice
from rules.names import counted, listed
from rules.reference.procedure import Named, Procedure, Resolution
from rules.refusal import Refusal
from rules.systems.loe.design import Mount, ShipClass
from rules.systems.loe.part_files import hull_named, stock_hulls
from rules.systems.loe.parts import HIGHEST_TL, HOME_SLOTS, SLOTS
from rules.systems.loe.procedures.parameters import LONGEST_LIST, read_fits

_HULLS = Named(lambda: [hull.name for hull in stock_hulls()])


class Slots(Procedure):
    name, about = "slots", "A hull's slots, with every gain up to a tech level"
    hull: Annotated[str, _HULLS, Field(max_length=80, description="A loose name will do", examples=["galley"])]
    tl: Annotated[
        int | None, Field(ge=1, le=HIGHEST_TL, description="The tech level, if above the hull's own", examples=[3, 5])
    ] = None

    def resolve(self, dice: Dice) -> Resolution:
        hull = hull_named(self.hull, {})
        tl = self.tl or hull.tl
        if tl < hull.tl:
            raise Refusal(f"A {hull.name} is tech level {hull.tl} at least. Raise tl, or leave it out.")
        gains = [gain for gain in hull.all_gains() if gain.tl <= tl]
        design = ShipClass(name=hull.name, hull=hull, tl=tl, gains=tuple(map(str, gains)), mounts=())
        slots: dict[str, int] = {slot: design.slots(slot) for slot in SLOTS}
        working = [
            f"{slot.title()}: {hull.slots[slot]}"
            + "".join(f" + {gain.slots} at tech level {gain.tl}" for gain in gains if gain.slot == slot)
            for slot in SLOTS
            if slot in hull.slots
        ]
        told = listed(f"{number} {slot}" for slot, number in slots.items() if number)
        return Resolution(slots, f"At tech level {tl}, a {hull.name} has {told} slots.", working)


class Cost(Procedure):
    name, about = "cost", "The slots that some fits take"
    fits: Annotated[
        str,
        Field(
            max_length=LONGEST_LIST,
            description="Such as: 2 medium muzzleloaders, 2 heavy muzzleloaders",
            examples=["2 medium muzzleloaders, 2 heavy muzzleloaders"],
        ),
    ]
    option: Annotated[bool, Field(description="They go in option slots, where all but shields cost double")] = False

    def resolve(self, dice: Dice) -> Resolution:
        mounts = [
            Mount(fit=fit, slot="option" if self.option else HOME_SLOTS[fit.kind], count=count)
            for fit, count in read_fits(self.fits).items()
        ]
        if not mounts:
            raise Refusal("List at least one fit, as in “2 heavy naval rifles, flak”.")
        working = [
            f"{each.count}× {each.fit.name} at {each.fit.cost(each.slot)}: {counted(each.cost, f'{each.slot} slot')}."
            for each in mounts
        ]
        total = sum(mount.cost for mount in mounts)
        return Resolution(total, f"{counted(total, 'slot')} in all.", working)
