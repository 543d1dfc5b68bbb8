"""The rulebook's entries for the stock hulls and fits, made from their data."""

from collections.abc import Iterator

from rules.names import counted, key, listed
from rules.reference.rule import Rule
from rules.systems.loe import price
from rules.systems.loe.diagram import figures_of
from rules.systems.loe.display import meanings
from rules.systems.loe.part_files import stock_fits, stock_hulls
from rules.systems.loe.parts import SLOTS, Fit, Hull

# What the sheet says of these tags is our reading. Of the others, it is the source's.
_TAGS_WE_READ = ("AA#", "PD", "V", "Energy", "Hybrid")
_RULINGS = {
    "Galley": "It has no weapon slots, as printed, so it arms from option slots at double cost.",
    "Carrier": "Its “Armour: 6” is six slots, not a save. There are no aircraft for it to carry.",
    "SAMs": "The source leaves the range blank. We make it {range}.",
    "THEL system": "It has one interception die a round, and cannot attack ships.",
    "Rolled Steel": "A later revision has it take 3 slots. We keep 2, which divides evenly into these hulls.",
    "Scattering Field": "The penalty falls on its owner's interceptions.",
}


def entries() -> Iterator[Rule]:
    yield price.entry()
    yield from map(_hull, stock_hulls())
    yield from (_weapon(fit) if fit.kind == "weapon" else _defence(fit) for fit in stock_fits())


def _hull(hull: Hull) -> Rule:
    slots = listed(f"{hull.slots[slot]} {slot}" for slot in SLOTS if slot in hull.slots)
    gains = listed(f"+{gain.slots} {gain.slot} at TL{gain.tl}" for gain in hull.all_gains())
    return Rule(
        section="Hulls",
        title=hull.name,
        source=f"TL{hull.tl}, MDP {hull.mdp}, Move {hull.move}. Slots: {slots}. Gains: {gains}.",
        ruling=_RULINGS.get(hull.name, ""),
    )


def _weapon(fit: Fit) -> Rule:
    # Where the range is ours, it must not be credited to the source.
    ruling = _RULINGS.get(fit.name, "")
    is_range_ours = "{range}" in ruling
    figures = figures_of(fit).replace(f", range {fit.range}", "") if is_range_ours else figures_of(fit)
    cost = f"TL{fit.tl}, {counted(fit.slots, 'slot')}"
    source = [f"{cost}: {figures}." if fit.attack or fit.has.point_defence else f"{cost}."]
    ours = [ruling.format(range=fit.range)] if ruling else []
    for tag, meaning in meanings(fit.has).items():
        (ours if tag in _TAGS_WE_READ else source).append(meaning)
    return Rule(section="Weapons", title=fit.name, also=_also(fit), source=" ".join(source), ruling=" ".join(ours))


def _defence(fit: Fit) -> Rule:
    effects = (
        (fit.save, f"a save of {fit.save}+"),
        (fit.has.layered, "1 better for each further layer"),
        (fit.has.fragile, "lost for good when it rolls a 1"),
        (fit.has.scatter, f"−{fit.has.scatter} to AA rolls"),
        (fit.mdp, f"+{fit.mdp} MDP"),
        (fit.damcon, f"{fit.damcon:+} to damage control"),
        (fit.has.anti_energy, f"an armour save {fit.has.anti_energy} better against Energy"),
        (fit.has.anti_slow, f"an armour save {fit.has.anti_slow} better against Slow"),
    )
    told = ", ".join(text for has, text in effects if has)
    return Rule(
        section="Defences",
        title=fit.name,
        also=_also(fit),
        published=f"TL{fit.tl} {fit.kind}, {counted(fit.slots, 'slot')}: {told}.",
        ruling=_RULINGS.get(fit.name, ""),
    )


def _also(fit: Fit) -> tuple[str, ...]:
    return () if fit.short.replace("-", " ") == key(fit.name) else (fit.short,)
