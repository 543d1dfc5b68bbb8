"""The picture on a ship's sheet: its figures, its hull boxes, and its fits in their slots."""

from collections import Counter
from collections.abc import Iterator

from rules.battle.sheet import Block, Decks, Figure, Figures, Outline, Role, State, Tile, Tiles, Track, Tracks
from rules.names import counted
from rules.systems.loe.attack import Save, speed_roll
from rules.systems.loe.board import Warship
from rules.systems.loe.design import Mount
from rules.systems.loe.parts import Fit, Kind, Slot
from rules.systems.loe.rolls import DAMAGE_CONTROL, Roll

_FROM_THE_TOP: tuple[Slot, ...] = ("weapon", "armour", "option", "cargo", "engine")
_STEAM_AGE = 3
_ROLES: dict[Kind, Role] = {
    "weapon": Role.WEAPON,
    "engine": Role.DRIVE,
    "armour": Role.DEFENCE,
    "structure": Role.HULL,
    "shield": Role.DEFENCE,
    "cargo": Role.STORE,
    "equipment": Role.CONTROL,
}


def blocks(ship: Warship) -> tuple[Block, ...]:
    hull = Tracks(f"Hull (MDP) {ship.mdp} of {ship.design.mdp}", (Track("", ship.mdp, ship.design.mdp),))
    return (
        Figures(tuple(_figures(ship))),
        hull,
        Decks(Outline.STEAM if ship.design.hull.tl >= _STEAM_AGE else Outline.SAIL, tuple(_decks(ship))),
    )


def figures_of(fit: Fit) -> str:
    attack = f"{counted(fit.shots, 'shot')}, hits on {fit.attack}+, range {fit.range}" if fit.attack else ""
    return ", ".join(filter(None, (attack, fit.tags)))


def needs(roll: Roll, highest: int = 11) -> str:
    """The face that it takes, with the modifier worked in."""
    face = min(max(roll.target - roll.modifier, 2), highest)
    return f"{face}+" if face <= 10 else "never"


def _figures(ship: Warship) -> Iterator[Figure]:
    protection = ship.protection
    yield Figure("Move", str(ship.design.move))
    yield _save("Armour save", protection.armour)
    if ship.design.protection.shield:
        yield Figure("Shield save", "lost") if ship.shield_lost else _save("Shield save", protection.shield)
    yield Figure("Evades Slow", needs(speed_roll(ship.design.move, protection.helm)))
    yield Figure("Damage control", needs(Roll(DAMAGE_CONTROL, ship.damcon)), "ablaze" if ship.burning else "")


def _save(name: str, save: Save | None) -> Figure:
    return Figure(name, f"{save.target}+", f"tech level {save.tl}") if save else Figure(name, "none")


def _decks(ship: Warship) -> Iterator[Tiles]:
    design, spent, tiles = ship.design, Counter(ship.spent), []
    for mount in design.mounts:
        tiles.append((mount.slot, _tile(ship, mount, min(spent[mount.fit.short], mount.count))))
        spent -= Counter({mount.fit.short: mount.count})
    for slot in _FROM_THE_TOP:
        fits, filled, slots = [tile for where, tile in tiles if where == slot], design.filled(slot), design.slots(slot)
        # No stock fit goes in engine or cargo slots, so they are only worth a deck when something does.
        if fits or (slots and slot not in ("engine", "cargo")):
            if filled < slots:
                fits.append(Tile("Empty", Role.HULL, slots=((1, State.SPENT),) * (slots - filled)))
            yield Tiles(f"{slot.title()} slots, {filled} of {slots} filled", tuple(fits), 2)


def _tile(ship: Warship, mount: Mount, spent: int) -> Tile:
    fit = mount.fit
    detail = [figures_of(fit), f"saves on {fit.save}+" if fit.save else ""]
    gains = {"hull": fit.mdp, "move": fit.move, "damage control": fit.damcon}
    detail += [f"{gain:+} {what}" for what, gain in gains.items() if gain]
    if fit.has.alpha:
        detail.append(f"{ship.alphas(fit.short)} with Alpha left")
    lost = fit.kind == "shield" and ship.shield_lost
    states = [State.LOST if lost else State.SPENT if each < spent else State.WORKING for each in range(mount.count)]
    if 0 < spent < mount.count:
        detail.append(f"{spent} spent")
    slots = tuple((fit.cost(mount.slot), state) for state in states)
    text = ", ".join(filter(None, [*detail, f"TL{fit.tl}" if fit.attack else ""]))
    return Tile(f"{mount.count} × {fit.name}", _ROLES[fit.kind], detail=text, state=states[-1], slots=slots)
