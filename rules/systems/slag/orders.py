"""Slag! orders as players type them, and their standard spellings."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from rules.geometry.hexes import COMPASS
from rules.names import listed
from rules.refusal import Refusal
from rules.systems.slag.boxes import BEAM, DRIVER, FAMILIES, LAUNCHERS, lay_out, read_code
from rules.tabletop.goals import Seek
from rules.tabletop.language.aims import Leaning, Term
from rules.tabletop.language.reader import Language
from rules.tabletop.language.words import number, one_of
from rules.tabletop.orders import BEST, EVERYTHING, NEAREST, Aim, Dash, Fire, Keep, Legs

MOST_LISTED = 12

MOVE, FIRE = "move", "fire"
DECLARATIONS = ("thrust", "ecm", "scan", "load", "sprint")
ATTACKS = (FIRE, "ram", "board")
PICK_LISTS = ("aim", "lose")
CHORES = ("repair", "launch", "drone", "clamp", "drop", "throw")
CLOSING = ("engage", "board", "ram", "clamp")
"""Orders that take a ship with no move order to their target."""

JUMP, SILENT, SKIM, HOVER = (Dash(way) for way in ("jump", "silent", "skim", "hover"))

INCOMING, DRONES = "incoming", "drones"
"""Targets that are not ships: enemy missiles in flight, and enemy sensor drones."""
ALL, BEAMS, MISSILES = EVERYTHING, "beams", "missiles"
COMBINED, POINTBLANK, FAST = MODES = ("combined", "pointblank", "fast")


@dataclass(frozen=True)
class Dock:
    kind: ClassVar[str] = MOVE
    target: str

    def __str__(self) -> str:
        return f"dock {self.target}"


@dataclass(frozen=True)
class Command:
    """Any other order: a verb, and the words that go with it."""

    verb: str
    words: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return {"brake": "sprint", "release": "clamp"}.get(self.verb, self.verb)

    def __str__(self) -> str:
        return " ".join((self.verb, *self.words))


Move = Legs | Keep | Dash | Dock | Seek
AnyOrder = Move | Fire | Command
STAY: Move = Legs()


def read_weapon(word: str) -> str | None:
    if word in (ALL, BEAMS, MISSILES):
        return word
    code = read_code(word)
    return code if code and lay_out((code,), ())[0].kind in (BEAM, DRIVER, *LAUNCHERS) else None


_OTHER_VERBS = ("engage", "brake", "release", "dock", "jump", "silent", "skim", "hover")


class SlagLanguage(Language[AnyOrder]):
    grammar = Path(__file__).with_name("orders.lark")
    verbs = (*DECLARATIONS, *ATTACKS, *PICK_LISTS, *CHORES, *_OTHER_VERBS)
    phrases = {
        "close-in|point[- ]blank": "pointblank",
        "full thrust": "thrust full",
        "run silent": "silent",
        "jump drives?": "drive",
        "jump out": "jump",
        "(?:launch|deploy|drop)(?: a)?(?: sensor)? drones?": "drone",
        "launch(?=(?: [0-9]+)? missiles?)": "fire",
        "tow": "clamp",
        "(?:detach|jettison)": "drop",
        "engine": "engines",
        "(?:gun|weapons?)": "guns",
        "armor": "armour",
        "missile": "missiles",
        "harpoons?": "md",
        "combine": "combined",
        "aiming": "aim",
        "['’]s": "",
        "everything": ALL,
        "max": "full",
        # A move may follow these with no verb of its own.
        "((?:thrust|ecm)[ ,.]+\\w+(?![.]\\d)|scan|brake|release)": r"\1;",
    }
    filler = ("to", "for", "in", "all", "craft")
    kinds = {
        "WEAPON": read_weapon,
        "MODE": one_of(*MODES),
        "MARK": one_of(INCOMING, DRONES),
        "FAMILY": one_of(*FAMILIES),
        "BOX": read_code,
        "LAUNCHER": {"m": "M", "lm": "LM", "dm": "DM"}.get,
        "PARTIES": number("([1-9][0-9]?)"),
    }
    leaning = Leaning(to_the_first=True)
    example = "thrust 5; E2 NE1; fire B1 G5s, B2 M 2"
    hints = {
        "": "{} is not an order. Move by compass (E, NE, NW, W, SW, SE) as in “E2 NE1”, or "
        "try “close B1”, “keep 3 B1”, “evade”, “fire best” or “board B1”. /act suggests the rest.",
        "fire": "{} does not fit in a fire order. Try “fire best”, “fire B1”, "
        "or split weapons with “fire B1 G5s, B2 M 2”.",
        "thrust": "Declare a whole number, as in “thrust 5”, or “thrust full”.",
        "ecm": "ECM is “ecm on” or “ecm off”.",
        "load": "Order “load kinetic” or “load nuclear”, with M, LM or DM after it to change only those.",
        "drop": "Only cargo pods can be dropped, and all at once: “drop pods”.",
        "throw": "A mass driver can “throw cargo A2” to a friend, or throw a craft one way: “throw A3 NE”.",
        **{
            verb: f"{{}} does not fit. “{verb}” takes a compass direction (E, NE, NW, W, SW or SE), as in “{verb} E2”."
            for verb in ("sprint", "drone")
        },
        **{
            verb: f"{{}} does not fit. “{verb}” takes a ship's code or name, as in “{verb} {code}”."
            for code, verbs in (("A1", ("dock", "clamp", "launch")), ("B1", ("engage", "ram", "board")))
            for verb in verbs
        },
        **dict.fromkeys(
            (*PICK_LISTS, "repair"),
            f"{{}} is not a system. List box codes, or {listed(FAMILIES, 'or')}, the first choice first.",
        ),
    }

    on_dock = Dock

    def on_command(self, verb: str, *parts: object) -> Command:
        return Command(verb, tuple(word for part in parts for word in str(part).split()))

    def on_enemy(self, target: str = BEST) -> str:
        return target

    def on_scouted(self, target: str = NEAREST) -> str:
        return target

    def on_list(self, *words: str) -> str:
        return " ".join(dict.fromkeys(words))

    def on_systems(self, *words: str) -> str:
        if len(words) > MOST_LISTED:
            raise Refusal(f"List {MOST_LISTED} systems at most, the first choice first, as in “engines guns”.")
        return self.on_list(*words)

    def on_course(self, legs: Legs) -> Legs:
        if not legs.steps:
            raise Refusal("That goes nowhere. Give a direction and at least 1 hex, as in “E2”.")
        return legs

    def on_bearing(self, legs: Legs) -> str:
        return COMPASS[legs.steps[0]]

    def on_pods(self) -> str:
        return "pods"

    def on_fire(self, terms: list[Term]) -> list[AnyOrder]:
        """Systems that it names, as in `fire at B1's engines`, make an order of their own."""
        order = super().on_fire([term for term in terms if term.kind != "family"])
        if len(order.aims) + len(order.reserves) > MOST_LISTED:
            raise Refusal(f"A fire order names {MOST_LISTED} targets at most. Try “fire best”.")
        order = replace(order, aims=tuple(dict.fromkeys(map(_standard, order.aims))))
        systems = [term.value for term in terms if term.kind == "family"]
        return [order, self.on_command("aim", self.on_systems(*systems))] if systems else [order]


def _standard(aim: Aim) -> Aim:
    if aim.count and aim.weapon == ALL:
        raise Refusal("“all” takes no number. Name a weapon, as in “fire B1 M 2”.")
    weapon = aim.weapon or (MISSILES if aim.count else None)
    return replace(aim, weapon=weapon, modes=tuple(mode for mode in MODES if mode in aim.modes))


LANGUAGE = SlagLanguage()
