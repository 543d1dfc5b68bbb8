"""A ship's figures in words."""

from collections import Counter

from rules.battle.board import Fate
from rules.battle.parts import Display
from rules.battle.sheet import Gauge, Sheet, Summary
from rules.geometry.hexes import label
from rules.names import counted, listed
from rules.systems.loe.attack import POINT_DEFENCE, Protection, Save, speed_roll
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.diagram import diagram
from rules.systems.loe.parts import Fit
from rules.systems.loe.rolls import DAMAGE_CONTROL, Roll
from rules.systems.loe.tags import Tags

_MEANINGS = {
    "P#": "pierces armour, taking that much off its save",
    "B#": "breaks shields, taking that much off their save",
    "AA#": "shoots down Air attacks in a round when it does not fire",
    "Alpha#": "that many extra shots, once a battle, when ordered",
    "PD": f"shoots down Air attacks on {POINT_DEFENCE}+",
    "V": "allows no shield or armour save",
    "Slow": "can be evaded",
    "Single Shot": "fires once a battle",
    "Air": "can be shot down",
    "Energy": "mirrored armour does better against it",
    "Hybrid": "mirrored armour does no better against it",
    "Burning": "an enemy that this ship damages has −1 to damage control",
    "Bees": "an enemy that this ship damages has −1 to its crew bonus",
}


class LoeDisplay(Display[Sea]):
    luck_in = "hits past the armour"

    def summary(self, sea: Sea, code: str) -> Summary:
        ship = sea.ships[code]
        if ship.fate:
            return Summary(_place(ship), design=ship.design.name)
        troubles = [trouble for trouble, has in (("ablaze", ship.burning), ("bees", ship.stung)) if has]
        weapons = [f"{left} {short} to {ship.design.fits[short].range}" for short, left in ship.loaded().items()]
        figures = ", ".join([f"Move {ship.design.move}", *saves_of(ship.protection), *(weapons or ["no attack"])])
        return Summary(
            ", ".join([f"{ship.design.name} at {_place(ship)}", *troubles]), _gauges(ship), figures, ship.design.name
        )

    def parts(self, sea: Sea, code: str) -> Counter[str]:
        return Counter(["shield"] if sea.ships[code].protection.shield else [])

    def sheet(self, sea: Sea, code: str) -> Sheet:
        ship = sea.ships[code]
        design, protection = ship.design, ship.protection
        crew = f"{ship.rank}, bonus {ship.attack_bonus:+}"
        if ship.helm != ship.gunnery:
            crew += f", helm {protection.helm:+}"
        if ship.stung:
            crew += " (bees)"
        damage_control = _needs(Roll(DAMAGE_CONTROL, ship.damcon))
        if ship.burning:
            damage_control += " (ablaze)"
        improved = [("Energy", protection.anti_energy), ("Slow", protection.anti_slow)] if protection.armour else []
        interceptors = Counter(_needs(roll, highest=10) for roll in ship.interceptors({}))
        facts = (
            ("Design", f"{design.name}: TL{design.tl} {design.hull.name}"),
            ("Crew", crew),
            ("Position", _place(ship)),
            ("Move", f"{design.move}; evades Slow attacks: {_needs(speed_roll(design.move, protection.helm))}"),
            (
                "Armour",
                _save(protection.armour) + "".join(f", {by} better against {what}" for what, by in improved if by),
            ),
            ("Shield", "lost" if ship.shield_lost else _save(protection.shield)),
            ("Damage control", damage_control),
            (
                "Interception, if held",
                listed(f"{counted(dice, 'die', 'dice')} at {needs}" for needs, dice in interceptors.items()),
            ),
            *([("Slot gains", ", ".join(design.gains))] if design.gains else []),
        )
        notes = [_weapon(ship, fit) for fit in design.of_kind("weapon")]
        notes += meanings(design.has).values()
        return Sheet(facts, _gauges(ship), diagram(ship), tuple(notes))


def figures_of(fit: Fit) -> str:
    shots = f" ×{fit.shots}" if fit.shots > 1 else ""
    attack = f"{fit.attack}+{shots}, range {fit.range}" if fit.attack else ""
    return ", ".join(filter(None, (attack, fit.tags)))


def meanings(tags: Tags) -> dict[str, str]:
    return {tag: f"{tag.removesuffix('#')}: {_MEANINGS[tag]}." for tag in tags.spellings() if tag in _MEANINGS}


def _place(ship: Warship) -> str:
    return "sunk" if ship.fate is Fate.DESTROYED else ship.fate or label(ship.at)


def _gauges(ship: Warship) -> tuple[Gauge, ...]:
    return (Gauge("MDP", ship.mdp, ship.design.mdp),)


def saves_of(protection: Protection) -> list[str]:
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
    notes = [figures_of(fit)]
    if fit.short in ship.spent:
        notes.append(f"{ship.spent[fit.short]} spent")
    if fit.has.alpha:
        notes.append(f"{ship.alphas(fit.short)} with Alpha left")
    return f"{count} × {fit.name} ({fit.short}), TL{fit.tl}: {'; '.join(filter(None, notes))}."
