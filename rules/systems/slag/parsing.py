"""Orders as players type them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from rules.geometry.legs import read_legs, spell_legs
from rules.names import listed
from rules.refusal import Refusal, quoted
from rules.systems.slag.boxes import BEAM, DRIVER, FAMILIES, LAUNCHERS, lay_out, read_code
from rules.systems.slag.orders import (
    ALL,
    BEAMS,
    CHORES,
    DECLARATIONS,
    DRONES,
    FIRE,
    INCOMING,
    MISSILES,
    MODES,
    MOVE,
    PICK_LISTS,
    AnyOrder,
    Command,
    Dock,
    Fire,
    Move,
    Path,
    Shot,
)
from rules.tabletop.orders import BEST, NEAREST, TARGET, Dash, read_intent, read_target, split_orders

MOST_LISTED = 12

_MOVES = ("move", "close", "keep", "evade", "flee", "dock", "jump", "silent", "skim", "hover")
_VERBS = (*_MOVES, *DECLARATIONS, *PICK_LISTS, *CHORES, "fire", "ram", "board", "engage", "brake", "release")
_SYNONYMS = {
    "close in on": "close",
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
}
_COUNT = r"[x×]?([0-9]{1,3})"


@lru_cache(maxsize=4096)
def read_line(line: str) -> tuple[AnyOrder, ...]:
    """The orders in a line, such as `thrust 5; close B1; fire best`."""
    line = re.sub(r"[^\S\n]+", " ", line.lower())
    for spelling, standard in _SYNONYMS.items():
        line = re.sub(rf"\b(?:{spelling})\b", standard, line)
    orders = tuple(order for text in split_orders(line, _VERBS) for order in _read(text.split()))
    if not orders:
        raise Refusal("Say where to, as in “E2 NE1” or “close nearest”.")
    kinds = [order.kind for order in orders]
    if twice := next((kind for kind in kinds if kinds.count(kind) > 1), None):
        split = " To split fire, list the targets: “fire B1 G5s, B2 M 2”." if twice == FIRE else ""
        raise Refusal(f"That gives two {twice} orders, and a ship takes one of each kind. Keep one.{split}")
    return orders


def _read(words: Sequence[str]) -> Iterator[AnyOrder]:
    match words:
        case [] | ["move"]:
            return
        case ["move", *rest]:
            yield from _read(rest)
        case ["hold", "fire"] | ["fire", "hold" | "none"]:
            yield Fire()
        case ["fire", *rest]:
            yield from _read_fire(" ".join(rest))
        case ["thrust" | "ecm" as verb, *rest]:
            yield Command(verb, (_setting(verb, rest[0] if rest else ""),))
            yield from _read(rest[1:])
        case ["scan" | "brake" | "release" as verb, *rest]:
            yield Command(verb)
            yield from _read(rest)
        case [verb, *rest] if verb in _ARGUMENTS:
            meant = [word for word in rest if word not in ("at", "to", "on", "with", "for", "the", "and", "then")]
            yield Command(verb, tuple(_ARGUMENTS[verb](meant)))
        case _:
            yield _read_move(words)


def _read_move(words: Sequence[str]) -> Move:
    match words:
        case ["hold" | "stay" | "stop"]:
            return Path()
        case ["jump" | "silent" | "skim" | "hover" as way]:
            return Dash(way)
        case ["dock", *rest]:
            return Dock(_friend(" ".join(word for word in rest if word not in ("with", "in", "at")), "dock"))
    if intent := read_intent(words):
        return intent
    steps = read_legs(" ".join(words))
    if steps is None:
        raise Refusal(
            f"{quoted(' '.join(words))} is not an order. Move by compass (E, NE, NW, W, SW, SE) as in “E2 NE1”, or "
            "try “close B1”, “keep 3 B1”, “evade”, “fire best” or “board B1”. /act suggests the rest."
        )
    return Path(steps)


def _setting(verb: str, word: str) -> str:
    if verb == "ecm":
        if word not in ("on", "off"):
            raise Refusal("ECM is “ecm on” or “ecm off”.")
        return word
    if word in ("full", "max"):
        return "full"
    if not re.fullmatch("[0-9]{1,2}", word):
        raise Refusal("Declare a whole number, as in “thrust 5”, or “thrust full”.")
    return str(int(word))


def _friend(text: str, verb: str) -> str:
    if text in (BEST, NEAREST) or not re.fullmatch(TARGET, text):
        raise Refusal(f"“{verb}” takes one ship's code or name, as in “{verb} A1”.")
    return read_target(text)


def _enemy(words: Sequence[str]) -> list[str]:
    return [read_target(" ".join(words) or BEST)]


def _systems(words: Sequence[str]) -> list[str]:
    if not 0 < len(words) <= MOST_LISTED:
        raise Refusal(f"List 1 to {MOST_LISTED} systems or box codes, the first choice first, as in “engines guns”.")
    for word in words:
        if word not in FAMILIES and not read_code(word):
            raise Refusal(f"{quoted(word)} is not a system. Give a box code, or {listed(FAMILIES, 'or')}.")
    return list(dict.fromkeys(read_code(word) or word for word in words))


def _legs(words: Sequence[str], example: str) -> list[str]:
    if not (steps := read_legs(" ".join(words))):
        raise Refusal(f"That needs a compass direction (E, NE, NW, W, SW or SE), as in “{example}”.")
    return spell_legs(steps).split()


def _boarding(words: Sequence[str]) -> list[str]:
    if words and re.fullmatch("[1-9][0-9]?", words[-1]):
        return [*_enemy(words[:-1]), words[-1]]
    return _enemy(words)


def _repairing(words: Sequence[str]) -> list[str]:
    if words and re.fullmatch(TARGET, words[0]):
        return [_friend(words[0], "repair"), *(_systems(words[1:]) if words[1:] else ())]
    return _systems(words)


def _launching(words: Sequence[str]) -> list[str]:
    if list(words) == ["none"]:
        return ["none"]
    return list(dict.fromkeys(_friend(word, "launch") for word in words if word not in (ALL, "craft")))


def _droning(words: Sequence[str]) -> list[str]:
    if not words or re.fullmatch(TARGET, words[0]):
        return _enemy(words or [NEAREST])
    return _legs(words, "drone E4")


def _loading(words: Sequence[str]) -> list[str]:
    codes = [word.upper() for word in words[1:]]
    if not words or words[0] not in ("kinetic", "nuclear") or not {*codes} <= {"M", "LM", "DM"}:
        raise Refusal("Order “load kinetic” or “load nuclear”, with M, LM or DM after it to change only those.")
    return [words[0], *dict.fromkeys(codes)]


def _dropping(words: Sequence[str]) -> list[str]:
    if list(words) not in ([], ["pods"], ["cargo"], ["cargo", "pods"]):
        raise Refusal("Only cargo pods can be dropped, and all at once: “drop pods”.")
    return ["pods"]


def _throwing(words: Sequence[str]) -> list[str]:
    if len(words) == 2 and words[0] == "cargo":
        return ["cargo", _friend(words[1], "throw cargo")]
    if len(words) == 2 and (way := read_legs(words[1])):
        return [_friend(words[0], "throw"), spell_legs(way[:1]).removesuffix("1")]
    raise Refusal("A mass driver can “throw cargo A2” to a friend, or throw a craft one way: “throw A3 NE”.")


_ARGUMENTS: dict[str, Callable[[Sequence[str]], Sequence[str]]] = {
    "engage": _enemy,
    "ram": _enemy,
    "board": _boarding,
    "aim": _systems,
    "lose": _systems,
    "repair": _repairing,
    "launch": _launching,
    "drone": _droning,
    "load": _loading,
    "drop": _dropping,
    "throw": _throwing,
    "clamp": lambda words: [_friend(" ".join(words), "clamp")],
    "sprint": lambda words: _legs(words, "sprint E2"),
}


def read_weapon(word: str) -> str | None:
    if word in (ALL, BEAMS, MISSILES):
        return word
    code = read_code(word)
    return code if code and lay_out((code,), ())[0].kind in (BEAM, DRIVER, *LAUNCHERS) else None


def _read_fire(text: str) -> Iterator[AnyOrder]:
    first, *reserves = re.sub(r"\bonly$", "", text).split(" then ")
    words = [word for word in first.split() if word not in ("and", "with", "the", "its")]
    aimed = [word for word in words if word in FAMILIES]
    groups: list[list[str]] = [[]]
    words = [word for word in words if word not in FAMILIES]
    # A weapon comes after its target, unless the order is put as “G5s at B1”.
    target_last = "at" in words[1:-1] and not _is_target(words[0]) and words[0] != "at"
    for word in (word for word in words if word != "at"):
        taken = any(map(_is_target, groups[-1]))
        if taken and (_is_target(word) or (target_last and word not in MODES)):
            groups.append([])
        groups[-1].append(word)
    if len(groups) + len(reserves) > MOST_LISTED:
        raise Refusal(f"A fire order names {MOST_LISTED} targets at most. Try “fire best”.")
    shots = tuple(dict.fromkeys(map(_read_shot, groups)))
    yield Fire(shots, tuple(read_target(each.strip()) for each in reserves), text.endswith("only"))
    if aimed:
        yield Command("aim", tuple(_systems(aimed)))


def _is_target(word: str) -> bool:
    return word in (INCOMING, DRONES) or bool(re.fullmatch(TARGET, word))


def _read_shot(words: Sequence[str]) -> Shot:
    target, weapon, count = BEST, None, None
    for word in words:
        if _is_target(word):
            target = word if word in (INCOMING, DRONES) else read_target(word)
        elif not weapon and read_weapon(word):
            weapon = read_weapon(word)
        elif not count and (found := re.fullmatch(_COUNT, word)):
            if not (count := int(found[1])):
                raise Refusal("Give each target at least 1 shot, or order “hold fire”.")
        elif word not in MODES:
            raise Refusal(
                f"{quoted(word)} does not fit in a fire order. Try “fire best”, “fire B1”, or split weapons "
                "with “fire B1 G5s, B2 M 2”."
            )
    if count and weapon == ALL:
        raise Refusal("“all” takes no number. Name a weapon, as in “fire B1 M 2”.")
    return Shot(target, weapon or (MISSILES if count else None), count, tuple(mode for mode in MODES if mode in words))


class Orders:
    """One ship's stored orders, read by kind."""

    def __init__(self, text_of: Callable[[str], str | None]) -> None:
        self._text_of = text_of

    def command(self, kind: str) -> Command | None:
        text = self._text_of(kind)
        order = read_line(text)[0] if text else None
        return order if isinstance(order, Command) else None

    def words(self, kind: str) -> tuple[str, ...]:
        order = self.command(kind)
        return order.words if order else ()

    @property
    def move(self) -> Move | None:
        text = self._text_of(MOVE)
        order = read_line(text)[0] if text else None
        return order if isinstance(order, Move) else None

    @property
    def fire(self) -> Fire:
        order = read_line(self._text_of(FIRE) or "hold fire")[0]
        assert isinstance(order, Fire)
        return order
