"""Slag! ships between battles."""

from collections.abc import Sequence

from rules.battle.shipyard import BadDesign, Condition, Damage, Fields, Parts, Shipyard, left_of
from rules.frozen import Frozen
from rules.names import counted
from rules.ranks import ELITE, GREEN, REGULAR, STANDARD_LADDER, VETERAN, Ladder, Rank
from rules.systems.slag.boxes import BEAM, DRIVER, LAUNCHERS, NAMES, capacity, describe
from rules.systems.slag.crew import COST_FACTORS, GENIUS, SKILLS, Crew, crewed_cost, pool, spreads, unused_skills
from rules.systems.slag.design import ShipClass, figures
from rules.systems.slag.design_file import check_stored, read_design
from rules.systems.slag.event_text import boxes
from rules.systems.slag.pieces import Starship
from rules.tabletop.event_text import tallied


class Carried(Frozen):
    """What a ship takes from one battle to the next."""

    lost: tuple[int, ...] = ()
    spent: tuple[int, ...] = ()
    dropped: bool = False


class SlagShipyard(Shipyard[ShipClass]):
    design_model = ShipClass

    def read_design(self, fields: Fields, parts: Parts) -> ShipClass:
        return read_design(fields)

    def outline(self, design: ShipClass) -> str:
        built = figures(design)
        weapons = [box.code for box in design.boxes if box.kind in (BEAM, DRIVER, *LAUNCHERS, "BP")]
        arms = tallied(map(_armament, weapons)) if weapons else "unarmed"
        main = f"Thrust {built.thrust:g}, Sensors {built.sensors}, Armour {built.armour}"
        return f"Size {design.size}, Cost {round(design.price, 2):g}, {main}; {arms}"

    def damage(self, ship: Starship) -> Damage | None:
        kept = Carried(lost=ship.lost, spent=tuple(sorted(ship.spent)), dropped=ship.dropped)
        return kept.model_dump(mode="json") if kept.lost or kept.spent else None

    def damaged(self, design: ShipClass, percent: int) -> Damage:
        """It loses that share of each kind of box, but never the last of a kind."""
        kinds = {box.kind: [each.number for each in design.boxes if each.kind == box.kind] for box in design.boxes}
        lost = (number for boxes in kinds.values() for number in boxes[left_of(len(boxes), percent) :])
        return Carried(lost=sorted(lost)).model_dump(mode="json")

    def condition(self, design: ShipClass, damage: Damage) -> Condition:
        kept = Carried.model_validate(damage)
        lost = [design.boxes[number].code for number in kept.lost]
        parts = [f"lost {boxes(lost)}"] if lost else []
        used = [design.boxes[number].code for number in kept.spent if number not in kept.lost]
        parts += [f"{counted(used.count(code), 'load')} of {describe(code)} used" for code in dict.fromkeys(used)]
        return Condition("; ".join(parts) or "undamaged", can_fight=bool(figures(design, kept.lost).has["H"]))

    def audit(self, design: ShipClass, damage: Damage | None) -> None:
        check_stored(design)
        kept, holds = Carried.model_validate(damage or {}), [capacity(box.kind, design.size) for box in design.boxes]
        if not (
            {*kept.lost, *kept.spent} <= {*range(len(holds))}
            and list(kept.lost) == sorted({*kept.lost})
            and all(kept.spent.count(number) <= holds[number] for number in {*kept.spent})
            and (not kept.dropped or (design.pods and {*design.pod_boxes} <= {*kept.lost}))
        ):
            raise BadDesign(["its damage does not fit its design."])

    def ladder(self, design: ShipClass | None) -> Ladder:
        if design and design.ai:
            return Ladder((REGULAR, VETERAN, ELITE, GENIUS))
        return Ladder((GREEN,)) if design and design.unmanned else STANDARD_LADDER

    def points(self, design: ShipClass, rank: Rank) -> float:
        """The printed cost of a drone already allows for its being Green."""
        return crewed_cost(design.price, REGULAR if design.is_drone and design.as_printed else rank)

    def rank_effect(self, rank: Rank) -> str:
        if not rank.step:
            return "no bonuses, and the listed Cost"
        return f"a pool of {pool(rank):+} to spread over six skills, and Cost {COST_FACTORS[rank.step] - 1:+.0%}"

    def bonuses(self, design: ShipClass, rank: Rank) -> Sequence[str]:
        return (
            [str(crew) for crew in spreads(pool(rank), unused_skills(design))]
            if rank.step and not design.is_drone
            else ()
        )

    def nearest_bonus(self, design: ShipClass, rank: Rank, chosen: str) -> str:
        """The legal spread that keeps most of one chosen at another rank. Points left over go the usual way."""
        ever = (crew for step in COST_FACTORS for crew in spreads(2 * step, frozenset()))
        was = next((crew for crew in ever if str(crew) == chosen), Crew())

        def kept(crew: Crew) -> int:
            pairs = ((getattr(crew, skill), getattr(was, skill)) for skill in SKILLS)
            return sum(min(abs(new), abs(old)) for new, old in pairs if new * old > 0)

        return str(max(spreads(pool(rank), unused_skills(design)), key=kept))


def _armament(code: str) -> str:
    """A beam's code holds its strength, which its name does not."""
    return describe(code) if code in NAMES else f"{describe(code)} (strength {code[1:-1]})"


SHIPYARD = SlagShipyard()
