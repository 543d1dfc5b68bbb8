"""Reads a typed line into orders."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from rules.battle.mission import Edge
from rules.battle.parts import TypedOrder
from rules.refusal import Refusal, quoted
from rules.tabletop.goals import Go, Leave
from rules.tabletop.ground import EDGES
from rules.tabletop.language.aims import Leaning, Term, read_aims
from rules.tabletop.language.words import (
    COMPASS_WAYS,
    PLACE_PHRASES,
    Armament,
    Kind,
    coordinate,
    number,
    one_of,
    ship,
    split_orders,
    target,
    with_points_joined,
)
from rules.tabletop.orders import EVERYTHING, NEAREST, Aim, Dash, Fire, Keep, Legs
from rules.tabletop.stations import Follow

if TYPE_CHECKING:
    from rules.tabletop.language.grammar import Grammar

T = TypeVar("T", bound=TypedOrder)
W = TypeVar("W")

_VERBS = ("move", "hold fire", "fire", "close", "keep", "evade", "flee")
_OTHER_VERBS = ("go", "follow", "withdraw", "stay", "stop", "coast", "hold position")
"""These are verbs unless one of the ship's weapons has them in its name."""
_FILLER = (",", "and", "then", "with", "at", "on", "of", "the", "its", "shot", "shots", "dice")
_IDIOMS = {
    **dict.fromkeys(("stay", "stop", "hold position", "coast", "drift", "steady", "-"), "hold"),
    **dict.fromkeys(("fire hold", "fire none"), "hold fire"),
    "withdraw": "flee",
}

_MOST_STEPS = 999


def in_a_row(steps: Sequence[list[W]]) -> tuple[W, ...]:
    """A short line can count out a hundred thousand steps, and what is read is remembered."""
    if sum(map(len, steps)) > _MOST_STEPS:
        raise Refusal("No ship can move that far. Give a shorter move, or try “close B1” or “flee”.")
    return tuple(way for step in steps for way in step)


class Language(Generic[T]):
    """A system subclasses this, with its words as data and an `on_` method for each rule that its grammar adds.

    As it stands, it reads moves by the compass, the intents and fire orders.
    """

    grammar: ClassVar[str | Path] = "%extend order: steps"
    """What the system adds to orders.lark."""
    verbs: ClassVar[Sequence[str]] = ()
    """Words that begin a new order even with no `;` before them."""
    phrases: ClassVar[Mapping[str, str]] = {}
    """Patterns that are replaced in the line before it is split, such as names of several words."""
    idioms: ClassVar[Mapping[str, str]] = {}
    """Whole orders that are another way to say one in the grammar."""
    filler: ClassVar[Sequence[str]] = ()
    ways: ClassVar[Mapping[str, object]] = COMPASS_WAYS
    kinds: ClassVar[Mapping[str, Kind]] = {}
    """The words of each terminal: WEAPON, MODE, MARK for a target that is no ship, and the grammar's own."""
    flags: ClassVar[Sequence[str]] = ()
    aim: ClassVar[type[Aim]] = Aim
    unit: ClassVar[str] = "shot"
    """What a number counts where it has no weapon."""
    leaning: ClassVar[Leaning] = Leaning()
    example: ClassVar[str] = "E2 NE; fire B1 3, B2"
    hints: ClassVar[Mapping[str, str]] = {}
    """The refusal for an order that cannot be read, by its first word, or "" for any other. `{}` is what failed."""

    def __init__(self) -> None:
        self._remembered = lru_cache(maxsize=4096)(self._orders_or_fault)

    def read(self, line: str, ship: Any = None) -> tuple[T, ...]:
        """The orders in a line, such as `close B1; fire best`."""
        return self.read_with(line, self.armament(ship) if ship else ())

    def read_with(self, line: str, armament: Armament) -> tuple[T, ...]:
        reading = self._remembered(line, armament)
        if isinstance(reading, str):
            raise Refusal(reading)
        return reading

    # What a system may change

    def armament(self, ship: Any) -> Armament:
        return ()

    def split(self, line: str, armament: Armament) -> list[list[str]]:
        """The words of each order."""
        for pattern, standard in self._phrases:
            line = pattern.sub(standard, line)
        names = " ".join(f"{short} {name.lower()}" for short, name in armament)
        orders = []
        for words in split_orders(line, (*_VERBS, *self.verbs, *(each for each in _OTHER_VERBS if each not in names))):
            said = " ".join(word for word in words if word != ",")
            idiom = self.idioms.get(said) or _IDIOMS.get(said)
            if idiom:
                orders.append(idiom.split())
            elif words[0] in ("fire", "hold"):  # A weapon may be called North-East.
                orders.append(words)
            elif said != "move":
                orders.append(with_points_joined(words))
        return orders

    def combine(self, orders: list[T]) -> list[T]:
        """A line's orders, where one bears on another."""
        return orders

    # The shared rules

    def on_hold(self) -> TypedOrder:
        return self.on_steps()

    def on_steps(self, *steps: list[Any]) -> TypedOrder:
        return Legs(in_a_row(steps))

    def on_step(self, way: object, count: int | None) -> list[object]:
        return [way] * (1 if count is None else count)

    def on_counted_step(self, count: int, way: object) -> list[object]:
        return [way] * count

    def on_keep(self, range: int, target: str | None) -> Keep:
        return Keep(range, target or NEAREST)

    def on_close(self, target: str | None) -> Keep:
        return self.on_keep(0, target)

    def on_dash(self, way: str) -> Dash:
        return Dash(way)

    def on_go(self, x: float, y: float) -> Go:
        return Go((x, y))

    def on_leave(self, edge: Edge) -> Leave:
        return Leave(edge)

    def on_follow(self, leader: str, x: float | None, y: float | None) -> Follow:
        return Follow(leader, None if x is None or y is None else (x, y))

    def on_hold_fire(self) -> Fire:
        return Fire()

    def on_reserve(self, *words: str) -> list[Term]:
        *flags, target = words
        return [*(Term("flag", flag) for flag in flags), Term("reserve", target)]

    def on_terms(self, *terms: Term | list[Term]) -> list[Term]:
        return [each for term in terms for each in (term if isinstance(term, list) else [term])]

    def on_fire(self, terms: list[Term]) -> Any:
        aims = read_aims([term for term in terms if term.kind not in ("flag", "reserve")], self.aim, self.leaning)
        for aim in aims:
            if aim.count == 0:
                raise Refusal(f"Aim at least 1 {aim.weapon or self.unit}, or order “hold fire”.")
        reserves = tuple(term.value for term in terms if term.kind == "reserve")
        flags = tuple(flag for flag in self.flags if ("flag", flag) in terms)
        return Fire(tuple(aims), reserves, ("flag", "only") in terms, flags)

    # Reading

    def _orders_or_fault(self, line: str, armament: Armament) -> tuple[T, ...] | str:
        """A fault is remembered too, since a line for a fleet is read for each of its ships."""
        try:
            return self._read(line, armament)
        except Refusal as refusal:
            return str(refusal)

    def _read(self, line: str, armament: Armament) -> tuple[T, ...]:
        line = re.sub(r"[^\S\n]+", " ", line.lower()).replace("−", "-")
        kinds = {"WEAPON": one_of(*dict(armament)), **self._kinds} if armament else self._kinds
        orders: list[T] = []
        for words in self.split(line, armament):
            made = self._grammar.parse(words, kinds, self._build, partial(self._refusal, words[0]))
            orders += made if isinstance(made, list) else [made]
        if not orders and "move" in line:
            raise self._refusal("", line)
        if not orders:
            raise Refusal("The order is empty. Try “close nearest” or “fire best”.")
        orders = self.combine(orders)
        given = [order.kind for order in orders]
        if twice := next((kind for kind in given if given.count(kind) > 1), None):
            raise Refusal(f"That gives two {twice} orders. Give one order of each kind, as in “{self.example}”.")
        return tuple(orders)

    def _build(self, rule: str, parts: list[Any]) -> Any:
        """What a rule's `on_` method makes of its parts. A rule without one gives a term of its own name."""
        method = getattr(self, f"on_{rule}", None)
        return method(*parts) if method else Term(rule, *parts)

    def _refusal(self, verb: str, failed: str) -> Refusal:
        hints = {
            "": f"{{}} is not an order. Try “{self.example}”, “close B1”, “keep 7 B1”, “evade”, “flee” or “hold”.",
            "close": "{} is not a ship. Give a code such as B1, a name, “best” or “nearest”.",
            "keep": "“keep” takes a range and then a ship, as in “keep 7 B1”.",
            "go": "“go” takes a place as /status writes it, as in “go 3, -2”. To leave by an edge, try “flee east”.",
            "follow": "“follow” takes one ship, by its code or its name, as in “follow A1”.",
            "flee": "{} is not an edge. Order “flee north”, east, south or west, or “flee” for the nearest.",
            "fire": "{} is not a target. Try “fire best”, “fire B1”, or “fire B1 3, B2 4” to split.",
            **self.hints,
        }
        return Refusal(hints.get(verb, hints[""]).format(quoted(failed)))

    @cached_property
    def _grammar(self) -> "Grammar":
        # Importing lark takes as long as building a parser, and most commands of the terminal read no orders.
        from rules.tabletop.language.grammar import Grammar

        shared = Path(__file__).with_name("orders.lark").read_text("utf-8")
        own = self.grammar.read_text("utf-8") if isinstance(self.grammar, Path) else self.grammar
        return Grammar(f"{shared}\n{own}\n", {*_FILLER, *self.filler}, self.ways)

    @cached_property
    def _phrases(self) -> list[tuple[re.Pattern[str], str]]:
        own = [(re.compile(rf"\b(?:{pattern})\b"), word) for pattern, word in self.phrases.items()]
        return [*PLACE_PHRASES, *own]

    @cached_property
    def _kinds(self) -> dict[str, Kind]:
        """A word that could be of two kinds is of the earlier."""
        return {
            "TARGET": target,
            "NUMBER": number("([0-9]{1,3})"),
            "COUNT": number("[x×]?([0-9]{1,3})[x×]?"),
            "FLAG": one_of("only", *self.flags),
            "SHIP": ship,
            "COORDINATE": coordinate,
            "EDGE": {word: edge for edge in EDGES for word in (edge, edge[0])}.get,
            **self.kinds,
            "WAY": self.ways.get,
            "REST": one_of(EVERYTHING, "everything", "rest"),
        }
