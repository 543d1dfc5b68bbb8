"""The rulebook's entry for each weapon in the table."""

from collections.abc import Iterator

from rules.names import listed
from rules.reference.rule import Rule
from rules.systems.traveller import price
from rules.systems.traveller.weapons import DEFENCES, STOPS, Type, Weapon, weapon_table

_SOURCE = {
    Type.BEAM: "A beam laser adds 1 to the hit task. A factor-6 battery of the TL8 model does 300 points.",
    Type.PULSE: "A defence against a pulse laser takes −2.",
    Type.NUCLEAR: "A fibre-optic computer takes a quarter less from it.",
    Type.MESON: "A bay does 1,000 points a factor, and a big enough gun cripples or destroys outright.",
    Type.SAND: "It rolls the defence task against a shot.",
    Type.REPULSOR: "It rolls the defence task against a shot.",
}
_ALSO = {Type.SAND: ("sand",), Type.NUCLEAR: ("nuke",), Type.PARTICLE: ("PA", "PAW"), Type.MESON: ("meson bay",)}
_SCREENS = {Type.NUCLEAR: ["nuclear dampers"], Type.MESON: ["meson screens", "configuration"]}


def entries() -> Iterator[Rule]:
    yield price.entry()
    for weapon in weapon_table().values():
        yield Rule(
            section="Weapons",
            title=weapon.name.capitalize(),
            also=_ALSO.get(weapon.type, ()),
            source=_SOURCE.get(weapon.type, ""),
            ruling=_ruling(weapon),
        )


def _ruling(weapon: Weapon) -> str:
    if weapon.type in DEFENCES:
        return f"Each battery meets one shot a round, from {listed(STOPS[weapon.type], 'or')} batteries."
    armour = "ignores armour" if weapon.type is Type.MESON else f"has penetration {weapon.penetration}"
    stoppers = [f"{each} batteries" for each, stopped in STOPS.items() if weapon.type in stopped]
    stoppers += _SCREENS.get(weapon.type, [])
    stopped = f"It can be stopped by {listed(stoppers, 'or')}." if stoppers else "No defence or screen stops it."
    damage = f"A battery does {weapon.damage:,} × factor / 10 points"
    return f"{damage}, and {armour}. {stopped} Orders call it “{weapon.type}”."
