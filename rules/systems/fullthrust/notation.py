"""Reads Full Thrust orders as players type them."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from rules.geometry.plane import Point
from rules.names import listed
from rules.refusal import Refusal, quoted
from rules.systems.fullthrust.energy import MOST_SCREENS, POOLS
from rules.systems.fullthrust.orders import (
    EVERYTHING,
    Aim,
    Allotment,
    AnyOrder,
    Defend,
    Fire,
    Launch,
    Mission,
    Move,
    Power,
    Recover,
    Repair,
    Salvos,
    Share,
)
from rules.systems.fullthrust.plots import HOLD, read_written
from rules.systems.fullthrust.vocabulary import BEAM_CLASSES, in_single_words, singular, system_named
from rules.tabletop.orders import BEST, TARGET, Dash, Keep, read_intent, read_target, split_orders

T = TypeVar("T")

MOST_MARKS = 12

_VERBS = ("move", "fire", "power", "launch", "recover", "salvo", "defend", "repair")
_WEAPONS = {
    **{name: name for name in (*BEAM_CLASSES, "cutter", EVERYTHING)},
    **{name: f"{name}s" for name in ("beam", "needle", "submunition", "graviton")},
    "torpedo": "torpedoes",
}
_POOLS = {pool.removesuffix("s"): pool for pool in POOLS} | {"weapon": "attacks"}
_NUMBER = r"[0-9]{1,3}(?:\.[0-9]+)?"
_POINT = rf"\(? ?({_NUMBER}) ({_NUMBER}) ?\)?"
_COUNT = r"[x×]?([0-9]{1,3})"
_MARK = re.compile(rf"(?:at )?(?:{_POINT}|([a-z][a-z0-9]*))(?: {_COUNT}(?![0-9.]))?(?: |$)")


@lru_cache(maxsize=4096)
def read_line(line: str) -> tuple[AnyOrder, ...]:
    """The orders in a line, such as `P2 +3; salvo B1; fire best`."""
    line = re.sub(r"\b(?:launch|fire) ([0-9]+ )?(?:salvo|missile)s?\b", r"salvo \1", in_single_words(line))
    orders = tuple(map(_read, split_orders(re.sub(r"\bdefend salvo\b", "defend salvos", line), _VERBS)))
    if len({order.kind for order in orders}) < len(orders):
        raise Refusal("Give each kind of order once, as in “P1 +2; fire B1 beams, B2 torpedoes”.")
    return orders


def stored(text: str | None, default: T) -> T:
    """An order that was accepted earlier, read back as the kind of the one that applies without it."""
    return read_line(text)[0] if text else default  # type: ignore[return-value]


def as_mission(order: Move | Mission) -> Mission | None:
    """What a move means to a fighter group, if anything."""
    match order:
        case Mission():
            return order
        case Keep(range=0):
            return Mission("attack", order.target)
        case Keep():
            return Mission("keep", order.target, order.range)
        case Dash():
            return Mission(order.way)
    return Mission("hold") if order == HOLD else None


def _read(text: str) -> AnyOrder:
    match text.removeprefix("move ").split():
        case ["hold", "fire"] | ["fire", "hold" | "none"]:
            return Fire()
        case ["hold", "salvo" | "salvos"] | ["salvo", "hold" | "none"]:
            return Salvos()
        case ["hold" | "coast" | "drift" | "steady" | "-"]:
            return HOLD
        case ["recover"] | ["recover", "fighters" | "all"]:
            return Recover()
        case ["fire", *words]:
            return _read_fire(" ".join(words))
        case ["power", *words]:
            return _read_power(" ".join(words))
        case ["launch", *words]:
            return _read_launch(words)
        case ["salvo" | "salvos", *words]:
            return _read_salvos(" ".join(words))
        case ["defend", *words]:
            return _read_defend(" ".join(words))
        case ["repair", *words]:
            return Repair(_marks(" ".join(words), system_named, "a system. Try “repair drive” or “repair fc 2, beam3”"))
        case words:
            if order := read_intent(words) or _read_mission(words) or read_written(" ".join(words)):
                return order
    raise Refusal(
        f"{quoted(text)} is not an order. Turn and change speed as in “P2 +3” or “S1 -2” (“TP2, MD4” under vector "
        "movement), or say “close B1”, “keep 20 B1”, “evade”, “flee” or “hold”."
    )


def _read_mission(words: list[str]) -> Mission | None:
    match words:
        case ["return" | "land" | "home"]:
            return Mission("return")
        case ["escort", ship]:
            return Mission("escort", read_target(ship))
        case ["to", *rest] if found := re.fullmatch(_POINT, " ".join(rest)):
            return Mission("to", _point(found))
        case ["attack" | "intercept", *rest]:
            text = " ".join(word for word in rest if word != "only")
            target = read_target(text.removesuffix("no sprint").strip() or BEST)
            return Mission("attack", target, only="only" in rest, sprint=not text.endswith("no sprint"))
    return None


def _read_launch(words: list[str]) -> Launch:
    words = [word for word in words if singular(word) not in ("fighter", "group", "all")]
    if words in (["none"], ["0"]):
        return Launch(0)
    if words and singular(words[-1]) == "drone":
        raise Refusal("Drones are grown with energy, as in “power drones 1 attacks rest”.")
    count = int(words.pop(0)) if words and re.fullmatch("[1-9][0-9]?", words[0]) else None
    if words[:1] == ["at"] or not words or re.fullmatch(TARGET, words[0]):
        words = ["attack", *(word for word in words if word != "at")]
    mission = _read_mission(words)
    if mission and mission.verb != "return":
        return Launch(count, mission)
    raise Refusal("Launch fighters with “launch”, “launch 1”, “launch attack B1” or “launch escort A2”.")


def _read_power(text: str) -> Power:
    if text == "auto":
        return Power()
    part = r"([a-z]+) ?[:=]? ?(?:(rest)|([0-9]{1,3})( ?e(?:nergy)?\b)?)(?: |$)"
    if not re.fullmatch(f"(?:{part})+", text):
        raise Refusal(
            "Name each pool and its share, as in “power thrust 2 screens 1 adaf 2 drones 0 attacks rest”, "
            "or say “power auto”."
        )
    shares: dict[str, Share] = {}
    for word, rest, amount, raw in re.findall(part, text):
        pool = _POOLS.get(word.removesuffix("s"))
        if not pool or pool in shares:
            raise Refusal(f"{quoted(word)} will not do there. The pools are {listed(POOLS)}, each named once at most.")
        shares[pool] = Share(pool, None if rest else int(amount), bool(raw) and pool != "attacks")
        if pool == "screens" and not raw and int(amount or 0) > MOST_SCREENS:
            raise Refusal(f"Screens go up to level 3. Say “screens 3”, or “screens {amount}e” to give them energy.")
    rests = sum(share.amount is None for share in shares.values())
    if rests > 1:
        raise Refusal("Only one pool can have the rest, as in “power screens 1 attacks rest”.")
    if not rests:
        shares.setdefault("attacks", Share("attacks", None))
    return Power(tuple(shares[pool] for pool in POOLS if pool in shares))


def _read_salvos(text: str) -> Salvos:
    text = re.sub(rf"^([0-9]+)(?: at)? ?({TARGET}|$)$", lambda found: f"{found[2] or BEST} {found[1]}", text)
    hint = "a target for salvos. Try “salvo best”, “salvo B1 1, B2 1” or “salvo at 30 24”"
    return Salvos(_marks(text, _ship, hint, points=True) or (Allotment(BEST),))


def _read_defend(text: str) -> Defend:
    kinds = {"salvo": "salvos", "missile": "salvos", "fighter": "fighters", "drone": "fighters"}
    text, how = re.sub(r" ?\b(with|without|no) beams$", r"|\1", text).partition("|")[::2]

    def threat(word: str) -> str | None:
        return word if word in ("self", "none") else kinds.get(singular(word)) or _ship(word)

    marks = _marks(text, threat, "a threat. Try “defend salvos”, “defend B1a 2, B1b 1” or “defend auto”")
    return Defend(marks, how == "with" if how else None)


def _read_fire(text: str) -> Fire:
    words = text.split()
    text = " ".join(word for word in words if word not in ("only", "first", "and", "with", "dice", "shot", "shots"))
    # “6 beams at B1” becomes “B1 6 beams”.
    text = re.sub(rf"((?:\b(?!(?:{TARGET}|at|then)\b)\S+ )*)at ({TARGET})\b", r"\2 \1", text)
    first, *reserves = text.split("then")
    parts: list[list[str]] = []
    for word in first.split():
        if target := _ship(word):
            parts.append([target])
        else:
            parts = parts or [[BEST]]
            parts[-1].append(word)
    aims = tuple(_read_aim(target, rest) for target, *rest in parts or [[BEST]])
    _check_length(len(aims) + len(reserves))
    return Fire(aims, tuple(read_target(each.strip()) for each in reserves), "only" in words, "first" in words)


def _read_aim(target: str, words: list[str]) -> Aim:
    weapon, count, system = "", None, ""
    for word in words:
        if count is None and (found := re.fullmatch(_COUNT, word)):
            count = _positive(found[1])
        elif weapon == "needles" and not system and (named := system_named(word)):
            system = named
        elif not weapon and singular(word) in _WEAPONS:
            weapon = _WEAPONS[singular(word)]
        else:
            raise Refusal(
                f"{quoted(word)} is not a target or a weapon for it. Try “fire best”, “fire B1”, "
                "or “fire B1 beams, B2 torpedoes” to split."
            )
    return Aim(target, weapon, count, system)


def _marks(text: str, name: Callable[[str], str | None], hint: str, points: bool = False) -> tuple[Allotment, ...]:
    text = " ".join(word for word in text.split() if word not in ("auto", "and", "then", "first"))
    marks, read = [], 0
    while read < len(text):
        found = _MARK.match(text, read)
        what = found and (name(found[3]) if found[3] else points and _point(found))
        if not (found and what):
            raise Refusal(f"{quoted(text[read:])} is not {hint}.")
        marks.append(Allotment(what, _positive(found[4]) if found[4] else None))
        read = found.end()
    _check_length(len(marks))
    return tuple(marks)


def _ship(word: str) -> str | None:
    return read_target(word) if re.fullmatch(TARGET, word) else None


def _point(found: re.Match[str]) -> Point:
    return round(float(found[1]), 1), round(float(found[2]), 1)


def _positive(digits: str) -> int:
    if not int(digits):
        raise Refusal("A count must be at least 1. Leave it out to use all that there is.")
    return int(digits)


def _check_length(length: int) -> None:
    if length > MOST_MARKS:
        raise Refusal(f"One order can name {MOST_MARKS} things at most. Leave some out.")
