"""A ship's figures in words, and its slots as a diagram."""

from collections import Counter
from collections.abc import Iterator

from rules.battle.board import Fate
from rules.battle.sheet import Cell, Diagram, Gauge, Sheet, Summary
from rules.geometry.hexes import label
from rules.names import counted, listed
from rules.systems.loe.attack import POINT_DEFENCE, Protection, Save, speed_roll
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.design import Vessel
from rules.systems.loe.parts import SLOTS, Fit, Slot
from rules.systems.loe.rolls import DAMAGE_CONTROL, Roll

_ROW = 12


def outline(design: Vessel) -> str:
    weapons = [f"{design.counts[fit.short]} {fit.short}" for fit in design.of_kind("weapon")]
    figures = [f"TL{design.tl} {design.hull.name}", f"MDP {design.mdp}", f"Move {design.move}"]
    return ", ".join([*figures, *_saves(design.protection), *(weapons or ["unarmed"])])


def figures_of(fit: Fit) -> str:
    attack = f"{fit.attack}+{f' ×{fit.shots}' * (fit.shots > 1)}, range {fit.range}" if fit.attack else ""
    return ", ".join(filter(None, (attack, fit.tags)))


def summary(sea: Sea, code: str) -> Summary:
    ship = sea.ships[code]
    if ship.fate:
        return Summary("sunk" if ship.fate is Fate.DESTROYED else ship.fate)
    troubles = [trouble for trouble, has in (("ablaze", ship.burning), ("bees", ship.stung)) if has]
    weapons = [f"{left} {short} to {ship.design.fits[short].range}" for short, left in ship.loaded().items()]
    figures = ", ".join([f"Move {ship.design.move}", *_saves(ship.protection), *(weapons or ["no attack"])])
    return Summary(", ".join([label(ship.at), *troubles]), (Gauge("MDP", ship.mdp, ship.design.mdp),), figures)


def sheet(sea: Sea, code: str) -> Sheet:
    ship = sea.ships[code]
    design, protection = ship.design, ship.protection
    bonuses = f"bonus {ship.attack_bonus:+}" + f", helm {protection.helm:+}" * (ship.helm != ship.gunnery)
    improved = [("Energy", protection.anti_energy), ("Slow", protection.anti_slow)] if protection.armour else []
    interceptors = Counter(_needs(roll, highest=10) for roll in ship.interceptors({}))
    facts = (
        ("Design", f"{design.name}: TL{design.tl} {design.hull.name}"),
        ("Crew", f"{ship.rank}, {bonuses}" + " (bees)" * ship.stung),
        ("Position", summary(sea, code).place),
        ("Move", f"{design.move}; evades Slow attacks: {_needs(speed_roll(design.move, protection.helm))}"),
        ("Armour", _save(protection.armour) + "".join(f", {by} better against {what}" for what, by in improved if by)),
        ("Shield", "lost" if ship.shield_lost else _save(protection.shield)),
        ("Damage control", _needs(Roll(DAMAGE_CONTROL, ship.damcon)) + " (ablaze)" * ship.burning),
        (
            "Interception, if held",
            listed(f"{counted(dice, 'die', 'dice')} at {needs}" for needs, dice in interceptors.items()),
        ),
        *([("Slot gains", ", ".join(design.gains))] if design.gains else []),
    )
    notes = tuple(_weapon(ship, fit) for fit in design.of_kind("weapon"))
    return Sheet(facts, (Gauge("MDP", ship.mdp, design.mdp),), _diagram(ship), notes)


def _saves(protection: Protection) -> list[str]:
    saves = (("armour", protection.armour), ("shield", protection.shield))
    return [f"{what} {save.target}+" for what, save in saves if save]


def _save(save: Save | None) -> str:
    return f"{save.target}+ (TL{save.tl})" if save else "none"


def _needs(roll: Roll, highest: int = 11) -> str:
    """The face that it takes, with the modifier worked in."""
    face = min(max(roll.target - roll.modifier, 2), highest)
    return f"{face}+" if face <= 10 else "never"


def _weapon(ship: Warship, fit: Fit) -> str:
    count = ship.design.counts[fit.short]
    notes = [
        f"{ship.spent.get(fit.short)} spent" * (fit.short in ship.spent),
        f"{ship.alphas(fit.short)} with Alpha left" * bool(fit.has.alpha),
        f"intercepts on {POINT_DEFENCE}+" * fit.has.point_defence,
        "an enemy that this ship damages has −1 to damage control" * fit.has.burning,
        "an enemy that this ship damages has −1 to its crew bonus" * fit.has.bees,
    ]
    return f"{count} × {fit.name} ({fit.short}), TL{fit.tl}: {'; '.join(filter(None, [figures_of(fit), *notes]))}."


def _diagram(ship: Warship) -> Diagram:
    design = ship.design
    legend = ["MDP", *(fit.name for fit in design.fits.values()), "Empty"]
    groups = {"MDP": [Cell("", 0, lost=point >= ship.mdp) for point in range(design.mdp)]}
    for slot in SLOTS:
        # No stock fit goes in engine or cargo slots, so they are only worth a row when something does.
        if design.filled(slot) or slot not in ("engine", "cargo"):
            empty = [Cell("", len(legend) - 1, spent=True)] * (design.slots(slot) - design.filled(slot))
            groups[slot.title()] = [*_filled_cells(ship, slot, legend), *empty]
    rows = [
        ("" if start else name, tuple(cells[start : start + _ROW]))
        for name, cells in groups.items()
        for start in range(0, len(cells), _ROW)
    ]
    if not any(cell.kind == len(legend) - 1 for _, cells in rows for cell in cells):
        legend.pop()
    return Diagram(tuple(cells for _, cells in rows), tuple(legend), tuple(name for name, _ in rows))


def _filled_cells(ship: Warship, slot: Slot, legend: list[str]) -> Iterator[Cell]:
    spent = dict(ship.spent)
    for mount in ship.design.mounts:
        fit = mount.fit
        for _ in range(mount.count):
            spent[fit.short] = spent.get(fit.short, 0) - 1
            if mount.slot == slot:
                lost = fit.kind == "shield" and ship.shield_lost
                yield from [Cell("", legend.index(fit.name, 1), lost, spent[fit.short] >= 0)] * fit.cost(slot)
