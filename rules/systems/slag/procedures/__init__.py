"""The Slag! rules that can be settled by themselves. None of them rolls a die."""

from typing import Annotated, Self

from pydantic import Field

from rules.dice.source import Dice
from rules.names import counted
from rules.ranks import STANDARD_LADDER, Rank
from rules.reference.procedure import Crewed, Named, Procedure, Resolution
from rules.refusal import Refusal
from rules.systems.slag import arithmetic, crew
from rules.systems.slag.arithmetic import CLIMB, CLOSE_COMBAT, MISSILE_SIZE, SHORT_RANGE
from rules.systems.slag.event_text import damage_working, in_km, missiles
from rules.systems.slag.launchers import HITS_FOR_A_MISS, HITS_TO_STOP
from rules.systems.slag.marks import Working
from rules.systems.slag.shipyard import SHIPYARD

_RANKS = {rank.name: rank for rank in (*STANDARD_LADDER.ranks, crew.GENIUS)}
_WARHEADS = {str(warhead): warhead for warhead in HITS_TO_STOP}

Size = Annotated[int, Field(ge=0, le=20, description="The ship's Size", examples=[4, 20])]
TargetSize = Annotated[int, Field(ge=MISSILE_SIZE, le=20, description="The target's Size", examples=[4])]
Armour = Annotated[int, Field(ge=0, le=99, description="Its Armour, with any ablative armour and force screens")]
Dm = Annotated[int, Field(ge=-10, le=0, description="Its damage modifier: minus half its Size, for a warship")]
Thrust = Annotated[float, Field(ge=0, le=99, description="The ship's Thrust", examples=[5])]


class Hit(Crewed):
    name, about = "hit", "An attack's Margin, which hits at 0 or more"
    sensors: Annotated[int, Field(ge=-20, le=30, description="The attacker's Sensors", examples=[4])]
    size: TargetSize
    evasion: Annotated[int, Field(ge=0, le=99, description="The target's Evasion: its Thrust", examples=[1])]
    range: Annotated[int, Field(ge=0, le=999, description="In sectors, and 0 within one", examples=[7])]
    ecm: Annotated[int, Field(ge=0, le=5, description="The target's ECM, up to 2 at equal tech")] = 0
    close: Annotated[bool, Field(description="The attacker is in Close Combat with the target")] = False
    short: Annotated[bool, Field(description="A point-defence mount or a dogfight missile")] = False
    attackers: Annotated[int, Field(ge=1, le=99, description="How many combine their fire for one hit")] = 1
    tracking: Annotated[int, Field(ge=0, le=99, description="The bonus that quiet rounds have built up")] = 0

    def with_crew(self, rank: Rank, bonus: str | None) -> Self:
        return self.but(sensors=self.sensors + crew.spread(rank, bonus).sensors)

    def resolve(self, dice: Dice) -> Resolution:
        if self.range and (self.close or self.short):
            raise Refusal("Close Combat and short-range weapons need the target in the same sector. Give range 0.")
        close = CLOSE_COMBAT if self.close else 0
        short = SHORT_RANGE if self.short else 0
        bonuses = (close, short, self.tracking, self.attackers - 1)
        working = Working(self.sensors, self.size - self.ecm, self.evasion, self.range, *bonuses)
        margin = working.margin
        if margin < 0:
            verdict = f"It misses by {-margin}. {self.attackers - margin} such attackers combined would hit."
        else:
            calls = arithmetic.called_boxes(margin)
            verdict = f"It hits. A beam may call {counted(calls, 'box', 'boxes')}." if calls else "It hits."
        return Resolution(margin, verdict, [f"{working}."])


class Damage(Procedure):
    name, about = "damage", "The boxes that hits destroy, as ablative armour burns away"
    strength: Annotated[int, Field(ge=1, le=99, description="Of each hit. A nuclear missile's is 6", examples=[5])]
    armour: Armour = 0
    dm: Dm = 0
    ablative: Annotated[int, Field(ge=0, le=45, description="Its ablative (AA) boxes, each 2 of that Armour")] = 0
    hits: Annotated[int, Field(ge=1, le=20, description="How many such hits", examples=[1, 20])] = 1
    graser: Annotated[bool, Field(description="A graser, which ignores the damage modifier")] = False

    def resolve(self, dice: Dice) -> Resolution:
        armour, fixed, total, working = self.armour, self.armour - 2 * self.ablative, 0, []
        if fixed < 0:
            raise Refusal(f"Armour includes 2 for each ablative box, so give at least {2 * self.ablative}.")
        dm = 0 if self.graser else self.dm
        for _ in range(self.hits):
            lost = arithmetic.boxes_destroyed(self.strength, armour, self.dm, self.graser)
            total += lost
            left = arithmetic.armour_after(self.strength, armour, fixed)
            burnt = " A box of ablative armour burns away." if left < armour else ""
            working.append(f"{damage_working(self.strength, armour, dm)}. It loses {_boxes(lost)}.{burnt}")
            armour = left
        picks = ", picked in turn by owner and attacker" if total > 1 else ""
        return Resolution(total, f"It loses {_boxes(total)}{picks}. Its Armour is {armour}.", working)


class Ram(Procedure):
    name, about = "ram", "The points that a ram or a kinetic missile puts through armour"
    size: Annotated[int, Field(ge=MISSILE_SIZE, le=20, description="The rammer's. A missile is -1", examples=[-1])]
    thrust: Annotated[float, Field(ge=0, le=999, description="The rammer's Thrust, or drift if more", examples=[10])]
    target_size: TargetSize
    target_thrust: Annotated[float, Field(ge=0, le=99, description="The target's Thrust", examples=[2])]
    armour: Annotated[Armour, Field(description="The target's Armour")] = 0
    kinetic: Annotated[bool, Field(description="Kinetic ramming: +1 for each point by which it is faster")] = False

    def resolve(self, dice: Dice) -> Resolution:
        if self.thrust <= self.target_thrust:
            why = f"Thrust {self.thrust:g} is no more than the target's {self.target_thrust:g}."
            return Resolution(0, "It cannot catch the target.", [why])
        bonus = arithmetic.kinetic_bonus(self.thrust, self.target_thrust) if self.kinetic else 0
        strength = arithmetic.ram_strength(self.size, self.target_size, bonus)
        through = arithmetic.points(strength, self.armour)
        speed = f", speed {bonus:+}" if self.kinetic else ""
        working = [f"Strength {strength}: base 10, own Size {self.size:+}, target's Size {-self.target_size:+}{speed}."]
        if self.size > MISSILE_SIZE:
            shock = arithmetic.ram_strength(self.target_size, self.size, bonus)
            working.append(f"The rammer takes a hit of strength {shock}.")
        return Resolution(through, f"Armour {self.armour} lets {counted(through, 'point')} through.", working)


class Missiles(Procedure):
    name, about = "missiles", "How many of a salvo strike through point defence"
    count: Annotated[int, Field(ge=1, le=999, description="Missiles that reach the target", examples=[5, 999])]
    point_defence: Annotated[int, Field(ge=0, le=999, description="Total strength of its unfired point defence")] = 0
    warhead: Annotated[
        str, Named(lambda: list(_WARHEADS)), Field(max_length=20, description="Nuclear unless you say")
    ] = "nuclear"
    margin: Annotated[int, Field(ge=-99, le=99, description="Each one's Margin, for missiles that can miss")] = 0

    def resolve(self, dice: Dice) -> Resolution:
        warhead = _WARHEADS[self.warhead]
        cost, on_target = HITS_TO_STOP[warhead], len(list(arithmetic.group_leaders([self.margin] * self.count)))
        stopped = arithmetic.shot_down(on_target, self.point_defence, cost)
        groups = f" at Margin {self.margin}, where each hit takes {1 - self.margin}" if self.margin < 0 else ""
        working = [
            f"{missiles(self.count, warhead)}{groups}: {on_target} on target.",
            f"Point defence of strength {self.point_defence} stops {stopped}, as each takes {cost:g}.",
        ]
        missed = self.count - on_target
        if missed and warhead != "dogfight":
            swept = arithmetic.shot_down(missed, self.point_defence - stopped * cost, HITS_FOR_A_MISS)
            working.append(f"Of the {missed} that miss, it shoots down {swept}, and {missed - swept} fly on.")
        return Resolution(on_target - stopped, f"It takes {counted(on_target - stopped, 'hit')}.", working)


class Boarding(Crewed):
    name, about = "boarding", "A boarding action, fought to its end"
    parties: Annotated[int, Field(ge=1, le=20, description="Boarding parties sent across", examples=[2, 20])]
    defenders: Annotated[
        int, Field(ge=0, le=20, description="Its boarding party and intruder defence boxes", examples=[1, 20])
    ]
    size: Annotated[Size, Field(description="The target's Size")]
    skill: Annotated[int, Field(ge=-2, le=2, description="The boarders' crew bonus to Boarding")] = 0
    defenders_skill: Annotated[int, Field(ge=-2, le=2, description="The target's crew bonus to Boarding")] = 0

    def with_crew(self, rank: Rank, bonus: str | None) -> Self:
        return self.but(skill=crew.spread(rank, bonus).boarding)

    def resolve(self, dice: Dice) -> Resolution:
        parties, progress, needed, working = self.parties, 0, arithmetic.capture_total(self.size), list[str]()
        while parties and progress < needed:
            attack, defence = arithmetic.boarding_strengths(parties, self.defenders, self.skill, self.defenders_skill)
            parties, progress = arithmetic.boarding_step(parties, progress, attack, defence)
            how = f"{min(progress, needed)} of the {needed} points needed" if attack > defence else "a party is lost"
            working.append(f"Round {len(working) + 1}, attack {attack} against defence {defence}: {how}.")
        verdict = f"{'It is captured' if parties else 'The boarders are wiped out'} in round {len(working)}."
        return Resolution({"captured": bool(parties), "rounds": len(working), "parties": parties}, verdict, working)


class CrewCost(Procedure):
    name, about = "crew", "What a ship costs with a crew of some rank, and that crew's pool"
    cost: Annotated[float, Field(ge=0, le=9999, description="The ship's listed Cost", examples=[16])]
    rank: Annotated[
        str, Named(lambda: list(_RANKS)), Field(max_length=20, description="Recruit to Genius", examples=["Veteran"])
    ]

    def resolve(self, dice: Dice) -> Resolution:
        rank = _RANKS[self.rank]
        cost = crew.crewed_cost(self.cost, rank)
        return Resolution(cost, f"It costs {cost:g}.", [f"{rank.name}: {SHIPYARD.rank_effect(rank)}."])


class Tow(Procedure):
    name, about = "tow", "A tug's Thrust with a ship in its clamps"
    engines: Annotated[int, Field(ge=1, le=99, description="Engine points: AM and AG are 3, PD is 2", examples=[9])]
    size: Size
    thrust: Thrust
    load: Annotated[int, Field(ge=1, le=20, description="The Size of the ship in tow", examples=[6])]

    def resolve(self, dice: Dice) -> Resolution:
        largest = max(self.size, self.load)
        thrust = arithmetic.towing_thrust(self.engines, largest, self.thrust)
        working = [
            f"Holding Size {self.load} takes {counted(arithmetic.clamps_needed(self.load), 'clamp')}.",
            f"{counted(self.engines, 'engine point')} less Size {largest} less 1, up to its own {self.thrust:g}.",
        ]
        return Resolution(thrust, f"It tows at Thrust {thrust:g}.", working)


class Skim(Procedure):
    name, about = "skim", "Whether a ship can skim a gas giant, or hover in it"
    thrust: Thrust
    armour: Armour = 0
    dm: Dm = 0
    drift: Annotated[float, Field(ge=0, le=999, description="Its drift, in sectors a round")] = 0
    streamlined: Annotated[bool, Field(description="It has a streamlining box")] = False
    unmanned: Annotated[bool, Field(description="It has no crew")] = False

    def resolve(self, dice: Dice) -> Resolution:
        speed = int(self.thrust) + self.drift
        skims = arithmetic.can_skim(speed, self.streamlined, self.thrust, self.armour)
        hovers = arithmetic.can_hover(self.thrust, self.armour, self.dm, not self.unmanned, bool(self.drift))
        working = [
            f"Skimming takes streamlining and 4 sectors crossed (it can cross {speed:g}), or Thrust 4 and Armour 4.",
            f"Hovering takes Thrust 4, no drift, and if crewed 5 of Armour and bulk (it has {self.armour - self.dm}).",
            f"Climbing out takes {CLIMB} Thrust.",
        ]
        verdict = f"It {'can' if skims else 'cannot'} skim, and {'can' if hovers else 'cannot'} hover."
        return Resolution({"skim": skims, "hover": hovers}, verdict, working)


class Speed(Procedure):
    name, about = "speed", "Sectors a round, in km/s"
    sectors: Annotated[float, Field(ge=0, le=18000, description="Sectors a round", examples=[6])]

    def resolve(self, dice: Dice) -> Resolution:
        working = [f"{self.sectors:g} × 10,000 km in a round of 600 seconds."]
        return Resolution(arithmetic.km_per_second(self.sectors), f"That is {in_km(self.sectors)}.", working)


def _boxes(count: int) -> str:
    return counted(count, "box", "boxes")


PROCEDURES = (Hit, Damage, Ram, Missiles, Boarding, CrewCost, Tow, Skim, Speed)
