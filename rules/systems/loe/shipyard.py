"""Lords of Ether ships between battles."""

from collections.abc import Sequence

from rules.battle.board import Phase
from rules.battle.shipyard import BadDesign, Condition, Damage, Fields, Parts, Shipyard, Skill, left_of
from rules.ranks import Rank
from rules.systems.loe import price
from rules.systems.loe.board import Warship
from rules.systems.loe.design import ShipClass
from rules.systems.loe.design_file import read_design
from rules.systems.loe.display import saves_of
from rules.systems.loe.part_files import FITS, HULLS, names_of, read_fit, read_hull, stock_fits, stock_hulls
from rules.systems.loe.parts import HIGHEST_TL, Fit, Hull, words_of
from rules.systems.loe.rolls import LEAST_BONUS, MOST_BONUS, crew_bonus
from rules.systems.loe.survey import MOST_KINDS_OF_FIT, survey


class LoeShipyard(Shipyard[ShipClass]):
    design_model = ShipClass
    part_kinds = (HULLS, FITS)
    stations = {
        Phase.MOVE: Skill("Helm bonus", LEAST_BONUS, MOST_BONUS),
        Phase.FIRE: Skill("Gunnery bonus", LEAST_BONUS, MOST_BONUS),
    }

    def read_design(self, fields: Fields, parts: Parts) -> ShipClass:
        return read_design(fields, parts)

    def read_part(self, kind: str, fields: Fields) -> Fields:
        part = read_hull(fields) if kind == HULLS else read_fit(fields)
        stock: Sequence[Hull | Fit] = stock_hulls() if kind == HULLS else stock_fits()
        taken = {words_of(name): each.name for each in stock for name in names_of(each).values()}
        for field, name in names_of(part).items():
            if owner := taken.get(words_of(name)):
                raise BadDesign([f"{field}: that already means the stock {owner}. Choose another."])
        return part.model_dump(mode="json", exclude_defaults=True)

    def outline(self, design: ShipClass) -> str:
        weapons = [f"{design.counts[fit.short]}× {fit.short}" for fit in design.of_kind("weapon")]
        figures = [design.hull.name, f"tech level {design.tl}", f"hull {design.mdp}", f"Move {design.move}"]
        return ", ".join([*figures, *saves_of(design.protection), *(weapons or ["unarmed"])])

    def points(self, design: ShipClass, rank: Rank) -> int:
        return round(price.worth(design, rank))

    def research(self, design: ShipClass | None) -> Sequence[str]:
        if design:
            return [design.hull.research_name(gain) for gain in design.taken_gains()]
        return [hull.research_name(gain) for hull in stock_hulls() for gain in hull.all_gains()]

    def damage(self, ship: Warship) -> Damage | None:
        """Single Shot and Alpha are once a battle, and fires and bees last for one, so none of them is carried."""
        if ship.mdp == ship.design.mdp and not ship.shield_lost:
            return None
        return {"mdp": ship.mdp, "shield_lost": ship.shield_lost}

    def damaged(self, design: ShipClass, percent: int) -> Damage:
        return {"mdp": left_of(design.mdp, percent), "shield_lost": False}

    def condition(self, design: ShipClass, damage: Damage) -> Condition:
        shield = ", shield lost" if damage["shield_lost"] else ""
        return Condition(f"hull {damage['mdp']}/{design.mdp}{shield}", can_fight=bool(damage["mdp"]))

    def audit(self, design: ShipClass, damage: Damage | None) -> None:
        """Its parts are held to the limits of an imported part, so it outlives a change to the stock ones."""
        fits = [mount.fit for mount in design.mounts]
        # Each fit is mounted once in its own slots and once as an option at most.
        places = {(mount.fit.short, mount.slot) for mount in design.mounts}
        if len(fits) > min(len(places), 2 * MOST_KINDS_OF_FIT) or len(set(fits)) > len(design.fits):
            raise BadDesign(["its fits are too many, or repeat one another."])
        if read_hull(design.hull.model_dump()) != design.hull or any(read_fit(fit.model_dump()) != fit for fit in fits):
            raise BadDesign(["its parts are not legal ones."])
        gains = tuple(map(str, design.taken_gains()))
        if design.tl > HIGHEST_TL or design.gains != gains or any(mount.count < 1 for mount in design.mounts):
            raise BadDesign(["its tech level, gains or counts are not legal ones."])
        if problems := survey(design):
            raise BadDesign(problems)
        match damage:
            case None:
                return
            case {"mdp": int(left), "shield_lost": bool(lost)} if len(damage) == 2 and not isinstance(left, bool):
                if 0 <= left <= design.mdp and (design.has.fragile or not lost):
                    return
        raise BadDesign(["its damage does not fit its design."])

    def rank_effect(self, rank: Rank) -> str:
        bonus = crew_bonus(rank)
        return f"{bonus:+} to attack, interception and evasion rolls" if bonus else "No bonus or penalty to its rolls"
