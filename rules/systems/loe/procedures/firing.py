"""One weapon's attack, and a whole broadside."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from rules.dice import chances
from rules.dice.odds import Odds
from rules.dice.source import Dice
from rules.names import counted, listed
from rules.reference.procedure import Named, Resolution
from rules.refusal import Refusal
from rules.systems.loe.attack import Protection, Save
from rules.systems.loe.design import Mount, ShipClass
from rules.systems.loe.diagram import figures_of
from rules.systems.loe.events import effects
from rules.systems.loe.part_files import fit_named, stock_fits
from rules.systems.loe.parts import FASTEST, HIGHEST_TL, HOME_SLOTS, Fit, Hull
from rules.systems.loe.procedures.parameters import LONGEST_LIST, MOST_DICE, Bonus, ByCrew, interceptors, read_fits
from rules.systems.loe.procedures.single_rolls import control, odds_after_control
from rules.systems.loe.rolls import Roll
from rules.systems.loe.survey import duplicates
from rules.systems.loe.volleys import Battery, odds_past_armour

_WEAPONS = Named(lambda: [fit.name for fit in stock_fits() if fit.kind == "weapon"])


class _Firing(ByCrew):
    move: Annotated[int, Field(ge=0, le=FASTEST, description="The target's Move, if it can evade Slow attacks")] = 0
    target_bonus: Annotated[Bonus, Field(description="The target's crew bonus")] = 0
    alpha: Annotated[bool, Field(description="Add the Alpha shots")] = False

    def _battery(self, fit: Fit, fits: int) -> Battery:
        return Battery(fit, fits, fits if self.alpha and fit.has.alpha else 0, self.bonus)


class OneWeapon(_Firing):
    name, measure = "attack", "hits past the armour"
    about = "One weapon against one target. Each shot is rolled to its end before the next"
    weapon: Annotated[
        str, _WEAPONS, Field(max_length=80, description="A loose name will do", examples=["gatling", "superlaser"])
    ]
    save: Annotated[int, Field(ge=0, le=11, description="The armour save before Pierce, or 0", examples=[8, 2])] = 0
    fits: Annotated[int, Field(ge=1, le=20, description="How many of the weapon fire", examples=[1, 20])] = 1
    shield: Annotated[int, Field(ge=0, le=11, description="The shield save before Break, or 0")] = 0
    target_tl: Annotated[
        int | None, Field(ge=1, le=HIGHEST_TL, description="Of the armour and shield, if not the weapon's")
    ] = None

    def resolve(self, dice: Dice) -> Resolution:
        through, working = _fire([self._guns()], self._target(), [], dice)
        return Resolution(through, f"{counted(through, 'hit')} past the armour.", working)

    def odds(self) -> Odds:
        return odds_past_armour([self._guns()], self._target())

    def _guns(self) -> Battery:
        fit = fit_named(self.weapon, {})
        if not fit.attack:
            raise Refusal(f"{fit.name} cannot attack a ship. List it with other fits in “broadside”.")
        return self._battery(fit, self.fits)

    def _target(self) -> Protection:
        tl = self.target_tl or self._guns().fit.tl
        shield, armour = (Save(target, tl) if target else None for target in (self.shield, self.save))
        return Protection(self.move, self.target_bonus, shield=shield, armour=armour)


class Broadside(_Firing):
    name, measure = "broadside", "hull (MDP) lost"
    about = "All of a ship's fire at one target, shot by shot, and then its damage control"
    fits: Annotated[
        str,
        Field(
            max_length=LONGEST_LIST,
            description="What fires, such as: 3 heavy naval rifles, 2 torpedo, pitch",
            examples=["3 heavy naval rifles, 2 torpedo, missile", f"{MOST_DICE} SAMs"],
        ),
    ]
    defences: Annotated[
        str,
        Field(
            max_length=LONGEST_LIST,
            description="The target's defences and held weapons, such as: 2 Rolled Steel, THEL, flak",
            examples=["2 Rolled Steel, THEL", "Rolled Steel, Reactive Armour, 2 THEL, 6 gatling"],
        ),
    ] = ""
    range: Annotated[int, Field(ge=1, le=30, description="In hexes. Weapons that fall short do not fire")] = 1
    ablaze: Annotated[bool, Field(description="The target is burning already")] = False

    def resolve(self, dice: Dice) -> Resolution:
        fits, (protection, against, damcon) = read_fits(self.fits), self._target()
        pending, working = _fire(self._batteries(), protection, against, dice)
        if short := [fit.short for fit in fits if fit.attack and fit.range < self.range]:
            working.append(f"Out of range: {listed(short)}.")
        if not pending:
            return Resolution(0, "Nothing gets through.", working)
        lost, told = control(pending, damcon, dice)
        return Resolution(
            lost, " ".join([f"The target loses {lost} hull (MDP).", *self._afflictions()]), [*working, told]
        )

    def odds(self) -> Odds:
        protection, against, damcon = self._target()
        pending = odds_past_armour(self._batteries(), protection, against)
        return chances.then(pending, lambda points: odds_after_control(points, damcon))

    def _batteries(self) -> list[Battery]:
        fits = read_fits(self.fits)
        if stray := [fit.name for fit in fits if fit.kind != "weapon"]:
            raise Refusal(f"Only weapons fire. Move {listed(stray)} to “defences”.")
        if not (reach := max((fit.range for fit in fits), default=0)):
            raise Refusal("None of those fits can attack a ship. List some, as in “2 heavy naval rifles, flak”.")
        if reach < self.range:
            raise Refusal(f"Nothing reaches range {self.range}. The longest range among those fits is {reach}.")
        batteries = [self._battery(fit, count) for fit, count in fits.items() if fit.range >= self.range]
        shots = sum(battery.shots for battery in batteries)
        if shots > MOST_DICE:
            raise Refusal(f"That is {shots} shots, and the most is {MOST_DICE}. Split it in two.")
        return batteries

    def _target(self) -> tuple[Protection, list[Roll], int]:
        """Its saves, its interception dice, and its damage control once anything has got through."""
        fits = read_fits(self.defences)
        mounts = [Mount(fit=fit, slot=HOME_SLOTS[fit.kind], count=count) for fit, count in fits.items()]
        hull = Hull(name="Target", tl=HIGHEST_TL, mdp=1, move=self.move, slots={})
        design = ShipClass(name=hull.name, hull=hull, tl=hull.tl, gains=(), mounts=mounts)
        if problems := [problem.replace("armour:", "defences:", 1) for problem in duplicates(design)]:
            raise Refusal(" ".join(problems))
        burning = self.ablaze or any(fit.has.burning for fit in read_fits(self.fits))
        protection = design.protection._replace(helm=self.target_bonus)
        return protection, interceptors(fits, self.target_bonus), design.damcon - burning

    def _afflictions(self) -> Iterator[str]:
        fits = read_fits(self.fits)
        if not self.ablaze and any(fit.has.burning for fit in fits):
            yield "It is ablaze: −1 to damage control for the rest of the battle."
        if any(fit.has.bees for fit in fits):
            yield "It has bees aboard: −1 to its crew bonus for the rest of the battle."


def _fire(batteries: Sequence[Battery], target: Protection, against: list[Roll], dice: Dice) -> tuple[int, list[str]]:
    """The hits that get past the armour, and the working."""
    through, working = 0, []
    for battery in batteries:
        volley, outcome = battery.fire(target, against, dice)
        through += outcome.damage
        weapon = f"{battery.fits}× {battery.fit.name} ({figures_of(battery.fit)})"
        working += [f"{weapon}. {effects([volley], outcome.damage)}.", *volley.working()]
        if outcome.shield_lost:
            target = target._replace(shield=None)
            working.append("The shield rolled a 1, and is lost for good.")
        if battery.fit.has.slow and not target.move:
            working.append("It is Slow: give the target's move to let it evade.")
    return through, working
