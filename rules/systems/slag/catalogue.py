"""The rulebook's entry for each kind of box."""

from collections.abc import Iterator

from rules.reference.rule import Rule
from rules.systems.slag.boxes import ENGINES, NAMES, describe
from rules.systems.slag.launchers import DOGFIGHT, NUCLEAR

_NAMED_BY_THE_PAGE = ("DC", "BP", "ID", "LM", "FS", "ND", "Z", "MG")
_SPARE = "It does nothing in battle but absorb a hit."
EFFECTS = {
    "H": "A ship with none left is destroyed. Outer hull shields the core boxes of its half from an attacker's picks.",
    "B": "From Size 1, a ship with no bridge or auxiliary control has 2 less Sensors.",
    "AC": "It stands in for a bridge.",
    "S": "With any, Sensors are 2 + Size / 2 + half their number, each rounded down. With none, Sensors are -2.",
    "SS": "They rate Size + 2, and stand in for Sensors in Initiative only.",
    "EC": "Each takes 1 off Sig while it is switched on, up to 2 at equal tech.",
    **{code: f"It gives {points} engine points, and is not a weapon." for code, points in ENGINES.items()},
    "A": "It is 1 point of Armour.",
    "AA": "It is 2 points of Armour. One burns away after each hit that is stronger than the ship's other armour.",
    "FS": "It is 1 point of Armour, or none with Mixed tech.",
    "ND": "It stops nuclear and graser missiles, except with Mixed tech. Only a High-tech design can have one.",
    "M": f"It holds Size + 2 missiles, either nuclear, of strength {NUCLEAR}, or kinetic.",
    "MG": "It holds Size + 2. See Graser missiles.",
    "LM": "It holds as many missiles as the ship's Size. They are slower, and fly four times as long.",
    "DM": f"It holds Size + 2 missiles of strength {DOGFIGHT}, for Close Combat only. It is not the damage modifier.",
    "MD": "It is a spinal weapon for Size 4 and up. See Mass drivers.",
    "SD": "It holds Size - 1 drones, and at least one.",
    "HG": "It holds Size - 2 craft of Size 0 or 1, which are lost with it.",
    "FB": "It holds Size - 1 craft of Size 0, and at least one, which are lost with it.",
    "C": "It holds Size + 1 CSP of cargo, and can supply a mass driver with harpoons.",
    "CL": "It is also written SC. Each holds two Sizes of a ship in tow.",
    "SR": "It lets a ship skim a gas giant at speed 4, whatever its Armour.",
    "Z": "Each refills one fuel box in a round of skimming.",
    "R": "Emptying one lets the ship jump in one round instead of two.",
    "JD": "With auxiliary power, it lets the ship jump out of the battle. One design prints it as JP.",
    "AP": "Each jump drive needs one. A spare one adds 1 to a particle beam's strength.",
    "DC": "Each mends one box a round, up to the ship's Size.",
    "BP": "It is worth 2 in a boarding action, in attack or in defence.",
    "ID": "It is worth 2 against boarders.",
    "Q": _SPARE,
    "LP": _SPARE,
    "Ld": "Its strength is Size - 1, as in L2d. It fires at range 0 with +2, or else stops missiles and rams.",
    "Ls": "Only the Rescue Sloop has one, its L6s. A new design cannot.",
    "Gs": "Its strength is Size + 2, as in G5s, and it ignores the target's damage modifier.",
    "Ps": "Its strength is Size + 3, as in P4s, and 1 more with spare auxiliary power.",
}


def entries() -> Iterator[Rule]:
    for code, effect in EFFECTS.items():
        name = describe(code)
        yield Rule(
            section="Boxes",
            title=f"{name[0].upper()}{name[1:]} ({code})",
            also=(code,) if code in NAMES else (code, *(f"{code[0]}{n}{code[1]}" for n in range(1, 13))),
            source="The fan page names this code." if code in _NAMED_BY_THE_PAGE else "",
            ruling=effect,
        )
