"""Univer6 ships between battles."""

from rules.battle.board import Phase
from rules.battle.shipyard import BadDesign, Condition, Damage, Fields, Parts, Shipyard, Skill, left_of, spread_over
from rules.ranks import Rank
from rules.systems.univer6 import grid, price
from rules.systems.univer6.board import Spacecraft
from rules.systems.univer6.deployment import skill_bonus
from rules.systems.univer6.design import LEAST_SKILL, MOST_SKILL, ShipClass
from rules.systems.univer6.design_file import read_design
from rules.systems.univer6.display import main_figures
from rules.systems.univer6.grid import CELLS, ENGINE, WEAPONS


class Univer6Shipyard(Shipyard[ShipClass]):
    design_model = ShipClass
    stations = {Phase.MOVE: Skill("Ace", LEAST_SKILL, MOST_SKILL), Phase.FIRE: Skill("Eye", LEAST_SKILL, MOST_SKILL)}

    def read_design(self, fields: Fields, parts: Parts) -> ShipClass:
        return read_design(fields)

    def outline(self, design: ShipClass) -> str:
        figures = main_figures(grid.max_move(design.grid.count(ENGINE)), design.grid.count(WEAPONS))
        skills = f"Eye {design.eye} to hit, Ace {design.ace} to dodge"
        return f"{figures}, Reinforcing {design.reinforcing}, {skills}"

    def points(self, design: ShipClass, rank: Rank) -> int:
        return round(price.worth(design, rank))

    def damage(self, ship: Spacecraft) -> Damage | None:
        if (ship.grid, ship.reinforcing) == (ship.design.grid, ship.design.reinforcing):
            return None
        return {"grid": ship.grid, "reinforcing": ship.reinforcing}

    def damaged(self, design: ShipClass, percent: int) -> Damage:
        """The cells that it loses are spread over all but its Life Support."""
        cells, life = design.grid, grid.life_of(design.grid)
        others = [cell for cell, letter in enumerate(cells) if letter != grid.LIFE_SUPPORT]
        for cell in spread_over(others, min(life - left_of(life, percent), len(others) * percent // 100)):
            cells = grid.lose(cells, cell)
        return {"grid": cells, "reinforcing": design.reinforcing * (100 - percent) // 100}

    def condition(self, design: ShipClass, damage: Damage) -> Condition:
        cells = str(damage["grid"])
        return Condition(
            f"{grid.intact(cells)}/{CELLS} cells, Reinforcing {damage['reinforcing']}/{design.reinforcing}",
            can_fight=grid.life_of(cells) > 0,
        )

    def audit(self, design: ShipClass, damage: Damage | None) -> None:
        if read_design({**design.model_dump(), "grid": grid.rows(design.grid)}) != design:
            raise BadDesign(["its grid is not a legal one."])
        match damage:
            case None:
                return
            case {"grid": str(cells), "reinforcing": int(left)} if len(damage) == 2:
                if cells.isascii() and cells.upper() == design.grid and 0 <= left <= design.reinforcing:
                    return
        raise BadDesign(["its damage does not fit its design."])

    def rank_effect(self, rank: Rank) -> str:
        return f"Eye and Ace {skill_bonus(rank):+}" if rank.step else "Eye and Ace as designed"
