"""Procedures that need no dice."""

from typing import Annotated

from pydantic import Field

from rules.dice.source import Dice
from rules.reference.procedure import Procedure, Resolution
from rules.systems.traveller import hulls
from rules.systems.traveller.design_file import MOST_BATTERIES
from rules.systems.traveller.hits import POINTS_A_PERSON, crew_to_disable
from rules.systems.traveller.hulls import Arc, Shape
from rules.systems.traveller.procedures.parameters import SHAPES, Factor, Tons
from rules.systems.traveller.ranges import LIGHT_SPEED, UNIT_KM, lead, radar_range
from rules.systems.traveller.screens import globe_capacity
from rules.systems.traveller.weapons import battery_damage


class Battery(Procedure):
    name, about = "battery", "A battery's damage, from its weapon's and its factor"
    damage: Annotated[int, Field(ge=0, le=100_000, description="The weapon's damage", examples=[500, 100_000])]
    factor: Factor

    def resolve(self, dice: Dice) -> Resolution:
        points = battery_damage(self.damage, self.factor)
        working = [f"Damage {self.damage:,} × factor {self.factor} / 10, rounded down."]
        return Resolution(points, f"{points:,} damage points.", working)


class Hull(Procedure):
    name, about = "hull", "A ship's turn rate, size, damage points, arcs and globe capacity"
    tons: Annotated[Tons, Field(description="Its tonnage")]
    agility: Annotated[int, Field(ge=0, le=6, description="Its agility")] = 0
    crew: Annotated[int, Field(ge=0, le=20_000, description="How many are aboard")] = 0
    shape: Annotated[str, Field(max_length=20, description="Its hull, for the arcs"), SHAPES] = Shape.SPHERE.value
    batteries: Annotated[int, Field(ge=0, le=MOST_BATTERIES, description="A group of batteries to share out")] = 0
    jump: Annotated[int, Field(ge=0, le=6, description="Its jump number, for a black globe")] = 0
    sinks: Annotated[int, Field(ge=0, le=10_000, description="Its black globe's sinks, in kl")] = 0

    def resolve(self, dice: Dice) -> Resolution:
        tons, turn = self.tons, hulls.turn_rate(self.agility, self.tons)
        out, gone = hulls.points_to_disable(tons), hulls.points_to_destroy(tons)
        result = {"turn_rate": turn, "size_code": hulls.size_code(tons), "size_dm": hulls.size_dm(tons)}
        result |= {"inoperative": out, "destroyed": gone}
        working = [
            f"{tons:,} tons is size code {result['size_code']}, with a size modifier of {result['size_dm']:+}.",
            f"Agility {self.agility} × 10 + {hulls.turn_rate(0, tons)}° for its size = {turn}°.",
            "A ton is 13.5 kilolitres. A hull point for each 15 puts it out of action, and one for each 6 destroys it.",
        ]
        if self.crew:
            points, limit = POINTS_A_PERSON * self.crew, crew_to_disable(self.crew)
            result |= {"crew_points": points, "crew_out": limit}
            working.append(f"{self.crew:,} crew have {points:,} points, and cannot fight after losing {limit:,}.")
        if self.batteries:
            arcs = {arc.value: hulls.bearing_batteries(self.batteries, Shape(self.shape), arc) for arc in Arc}
            result |= arcs
            working.append(f"Batteries that bear: {', '.join(f'{arc} {count}' for arc, count in arcs.items())}.")
        if self.jump or self.sinks:
            result["capacity"] = globe_capacity(self.sinks, tons, self.jump)
            working.append(f"Its sinks and jump drive can store {result['capacity']:,} points for a black globe.")
        return Resolution(
            result, f"Turn rate {turn}°. Out of action at {out:,} hull points, destroyed at {gone:,}.", working
        )


class Radar(Procedure):
    name, about = "radar", "A radar's range from its pulse rate, and the lead that a far target needs"
    prf: Annotated[float, Field(ge=0.01, le=1_000_000, description="Pulses a second", examples=[200, 0.01])]
    distance: Annotated[float, Field(ge=0, le=100_000_000, description="For a lead: the km to the target")] = 0
    speed: Annotated[float, Field(ge=0, le=LIGHT_SPEED, description="For a lead: the target's km a second")] = 0

    def resolve(self, dice: Dice) -> Resolution:
        km = radar_range(self.prf)
        working = [f"{LIGHT_SPEED:,} km/s / {self.prf:g} pulses / 2, since each pulse goes out and back."]
        if self.distance:
            working.append(
                f"A target {self.distance:,.0f} km away is seen {self.distance / LIGHT_SPEED:.2f} s late. "
                f"At {self.speed:g} km/s it needs a lead of {lead(self.distance, self.speed):,.0f} km."
            )
        return Resolution(km, f"{round(km, 1):,.10g} km, or {round(km / UNIT_KM, 1):,.10g} map units.", working)
