"""What happens in a Slag! battle, and how it is told. Nothing here describes a ship that is still unidentified."""

from typing import Literal

from rules.battle.events import Attack, Blow, Event, Line, OrderCut, Weight
from rules.geometry.hexes import COMPASS, Hex, label
from rules.names import counted, listed
from rules.systems.slag.arithmetic import CLOSE_COMBAT
from rules.systems.slag.boxes import describe
from rules.systems.slag.event_text import Harm, boxes, codes_named, in_km, missiles, part_name
from rules.systems.slag.marks import Working
from rules.systems.slag.pieces import Warhead
from rules.tabletop.event_text import compass, legs, moves


def _blow(by: str, victim: str, weapon: str, harm: Harm) -> Blow:
    return Blow(by, victim, len(harm.lost), weapon, tuple(part_name(code) for code in harm.lost if code != "H"))


class Deployed(Event):
    kind: Literal["deployed"] = "deployed"
    weight = Weight.NOTABLE
    fog: bool

    def line(self) -> Line:
        text = "The ships take their places."
        if self.fog:
            text += " Each is an unidentified contact until it fires or is hit: /status shows you your own."
        return Line(text, ())


class Identified(Event):
    kind: Literal["identified"] = "identified"
    weight = Weight.DIGESTED
    ship: str
    design: str

    def line(self) -> Line:
        return Line(f"{self.ship} is identified: {self.design}.", (self.ship,), headline=True)


class Moved(Event):
    kind: Literal["moved"] = "moved"
    weight = Weight.ON_THE_MAP
    ship: str
    path: str
    to: Hex
    drifting: bool = False
    engages: str | None = None
    sectors: int | None = None
    """Given where speeds are also told in km/s."""

    def line(self) -> Line:
        told = []
        if self.path:
            speed = f" at {in_km(self.sectors)}" if self.sectors else ""
            deed = f"{'drifts' if self.drifting else 'moves'} {legs(self.path, 'sector')}{speed}"
            told.append(moves(self.ship, [deed], label(self.to)))
        if self.engages:
            who = "It" if told else self.ship
            told.append(f"{who} is in Close Combat with {self.engages}, for {CLOSE_COMBAT:+} to hit.")
        return Line(" ".join(told), (self.ship, *filter(None, [self.engages])))


class Flew(Event):
    kind: Literal["flew"] = "flew"
    target: str
    count: int
    warhead: Warhead
    range: int

    def line(self) -> Line:
        where = f"{counted(self.range, 'sector')} short of" if self.range else "about to strike"
        return Line(f"In flight: {missiles(self.count, self.warhead)}, {where} {self.target}.", (self.target,))


def _missed(working: Working) -> str:
    """A miss on a contact shows the terms that it seemed to have, which may add up to a hit."""
    return f"{working}\nThe contact is harder to hit than it looks" if working.margin >= 0 else str(working)


class Fired(Attack):
    kind: Literal["fired"] = "fired"
    ship: str
    victim: str
    weapon: str
    working: Working
    harm: Harm | None

    def blows(self) -> list[Blow]:
        return [_blow(self.ship, self.victim, describe(self.weapon), self.harm)] if self.harm else []

    def line(self) -> Line:
        ships, weapon = (self.ship, self.victim), describe(self.weapon)
        if not self.harm:
            return Line(f"{self.ship} misses {self.victim} with its {weapon}.", ships, _missed(self.working))
        text = f"{self.ship} hits {self.victim} with its {weapon}. {self.harm.told(self.victim)}"
        return Line(text, ships, f"{self.working}\n{self.harm.working}")


class Joined(Attack):
    kind: Literal["joined"] = "joined"
    ship: str
    leader: str

    def line(self) -> Line:
        return Line(f"{self.ship} adds its fire to {self.leader}'s, to help it hit.", (self.ship, self.leader))


class Swatted(Attack):
    """A beam's hit on missiles in flight or a sensor drone. `target` is the ship that sent them."""

    kind: Literal["swatted"] = "swatted"
    ship: str
    weapon: str
    what: Literal["missile", "sensor drone"]
    count: int
    working: Working

    def line(self) -> Line:
        text = f"{self.ship} shoots down {counted(self.count, self.what)} with its {describe(self.weapon)}."
        return Line(text, (self.ship, self.target), str(self.working))


class Launched(Attack):
    kind: Literal["launched"] = "launched"
    weight = Weight.NOTABLE
    ship: str
    victim: str
    count: int
    warhead: Warhead
    kinetic: bool

    def line(self) -> Line:
        what = missiles(self.count, self.warhead, self.kinetic)
        return Line(f"{self.ship} launches {what} at {self.victim}.", (self.ship, self.victim))


class Arrived(Event):
    """Missiles of one kind reach their target. It is told only if they have more to do than strike."""

    kind: Literal["arrived"] = "arrived"
    victim: str
    count: int
    warhead: Warhead
    kinetic: bool
    missed: int
    stopped: int
    """Of those that would have hit."""
    swept: int
    """Of those that missed."""
    damped: bool
    guards: tuple[str, ...]
    working: Working | None

    def line(self) -> Line:
        on_target = self.count - self.missed
        told = [f"{on_target} on target"]
        if self.stopped:
            told.append(f"point defence from {listed(self.guards)} stops {self.stopped}")
        if self.swept:
            told.append(f"{self.swept} of the misses shot down")
        if self.damped:
            told.append("its nuclear damper keeps them from exploding")
        text = f"{self.victim} is attacked by {missiles(self.count, self.warhead, self.kinetic)}: {'; '.join(told)}."
        dice = str(self.working or "")
        if self.working and self.working.margin < 0:
            dice += "\nThat is for one missile. Each that joins it adds 1"
        return Line(text, (self.victim, *self.guards), dice)


class Struck(Event):
    kind: Literal["struck"] = "struck"
    victim: str
    by: str
    cause: Literal["missile", "graser", "ram", "collision", "point defence"]
    harm: Harm

    def blows(self) -> list[Blow]:
        weapon = {"missile": "missiles", "graser": "graser missiles", "collision": ""}.get(self.cause, self.cause)
        return [_blow(self.by, self.victim, weapon, self.harm)]

    def line(self) -> Line:
        text = {
            "missile": f"{self.by}'s missile strikes {self.victim}",
            "graser": f"{self.by}'s graser warhead strikes {self.victim}",
            "ram": f"{self.by} rams {self.victim}",
            "collision": f"{self.victim} takes the shock of its ram",
            "point defence": f"{self.by}'s point defence rakes {self.victim}",
        }[self.cause]
        working = "" if self.cause == "point defence" else self.harm.working
        return Line(f"{text}. {self.harm.told(self.victim)}", (self.victim, self.by), working)


class Rams(Attack):
    kind: Literal["rams"] = "rams"
    weight = Weight.SETBACK
    ship: str
    victim: str
    working: Working
    on_target: bool

    def line(self) -> Line:
        text = f"{self.ship} turns to ram {self.victim}{'' if self.on_target else ', and misses'}."
        return Line(text, (self.ship, self.victim), str(self.working) if self.on_target else _missed(self.working))


class Boarded(Attack):
    kind: Literal["boarded"] = "boarded"
    weight = Weight.TURNING_POINT
    ship: str
    victim: str
    parties: int

    def line(self) -> Line:
        parties = counted(self.parties, "boarding party", "boarding parties")
        return Line(f"{self.ship} sends {parties} into {self.victim}.", (self.ship, self.victim), headline=True)


class Fought(Event):
    kind: Literal["fought"] = "fought"
    weight = Weight.SETBACK
    victim: str
    attack: int
    defence: int
    progress: int
    needed: int
    parties: int

    def line(self) -> Line:
        if self.attack > self.defence:
            how = f"gain ground: {min(self.progress, self.needed)} of the {self.needed} points that capture it"
        else:
            how = f"lose a party, leaving {self.parties}" if self.parties else "are wiped out"
        working = f"Attack {self.attack} against defence {self.defence}"
        return Line(f"The boarders in {self.victim} {how}.", (self.victim,), working)


_DEEDS = {
    "repair": "{ship} repairs {what}",
    "assist": "{ship} repairs {what} aboard {other}",
    "launch": "{ship} launches {other}",
    "dock": "{ship} docks in {other}",
    "drone": "{ship} places a sensor drone at {what}",
    "clamp": "{ship} clamps on to {other}, to tow it",
    "release": "{ship} lets go of {other}",
    "drop": "{ship} drops its cargo pods",
    "throw": "{ship} throws {other} {what} with its mass driver",
    "send": "{ship} throws a load of cargo to {other}",
    "catch": "{ship} catches a load of cargo and restocks its {what}",
    "sprint": "{ship} changes its drift to {what}",
    "skim": "{ship} skims the gas giant",
    "hover": "{ship} sinks into the gas giant's clouds",
    "climb": "{ship} climbs out of the gas giant",
    "stuck": "{ship} stays in the gas giant's clouds, without the 2 Thrust to climb out",
    "refuel": "{ship} scoops {what}",
    "charge": "{ship} charges its jump drive",
    "jump": "{ship} jumps away",
    "rock": "Lost on a rock: {what} aimed at {other}",
    "stray": "Lost: {what} aimed at {other}, which is no longer a target",
    "expire": "Out of fuel: {what} aimed at {other}",
}


class Did(Event):
    """Routine work, which needs no working."""

    kind: Literal["did"] = "did"
    weight = Weight.NOTABLE
    ship: str
    deed: str
    what: str = ""
    others: tuple[str, ...] = ()

    def line(self) -> Line:
        text = _DEEDS[self.deed].format(ship=self.ship, what=self._what(), other=listed(self.others))
        return Line(f"{text}.", (self.ship, *self.others))

    def is_digested(self) -> bool:
        return self.deed in ("repair", "assist")

    def _what(self) -> str:
        """Some deeds store codes."""
        match self.deed:
            case "repair" | "assist":
                codes = self.what.split()
                return f"{counted(len(codes), 'box', 'boxes')} ({boxes(codes)})"
            case "catch":
                return describe(self.what)
            case "throw":
                return compass(COMPASS.index(self.what))
            case "sprint" if self.what[-1].isdigit():
                return f"{legs(self.what, 'sector')} a round"
        return self.what


class Cut(OrderCut):
    def reason(self) -> str:
        return codes_named(self.why)


class Tracked(Event):
    kind: Literal["tracked"] = "tracked"
    weight = Weight.NOTABLE
    tracking: int

    def line(self) -> Line:
        return Line(f"No ship was damaged, so Tracking rises: every attack has {self.tracking:+} to hit.", ())


EVENTS = (
    *(Deployed, Identified, Moved, Flew, Did, Cut, Tracked),
    *(Fired, Joined, Swatted, Launched, Arrived, Struck, Rams, Boarded, Fought),
)
