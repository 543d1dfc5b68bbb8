"""Which of a player's ships an order is for: a code, a name, a squadron, `all`, or a list of them and ranges."""

import re
from collections.abc import Collection, Iterator, Mapping

from rules.battle.state import TOGETHER
from rules.battle.view import AnyView
from rules.names import LONGEST_NAME, key
from rules.refusal import Refusal, quoted

ALL = "all"
CODE = r"[a-d][0-9]{1,3}[a-z]?"
DASH = r"[-‐‑‒–—−]"
LONGEST_SELECTION = 1500

_THROUGH = rf"\s*{DASH}\s*|\s+to\s+"
_ITEM = re.compile(rf"(?P<first>{CODE})(?:(?:{_THROUGH})(?P<last>{CODE}|[0-9]{{1,3}}))?\b", re.IGNORECASE)
_GAP = re.compile(r"[\s,&]*")
_AND = re.compile(r"and\b[\s,]*", re.IGNORECASE)
_NAME_END = re.compile(r"(?<=\S)(?!\w)")


def commanded(view: AnyView, typed: str) -> list[str]:
    """The codes of the ships, each once. A range skips those that the player cannot order, but a list must not."""
    own = view.own_ships()
    if not own and (due := [each.round for each in view.coming if each.side == view.viewer]):
        raise Refusal(f"You have no ship in the battle now. Your side's next arrive in round {due[0]}.")
    if not own:
        raise Refusal("You have no ships left in this battle. /status shows how it stands.")
    if key(typed) == ALL:
        return own
    if len(typed) > LONGEST_SELECTION:
        raise Refusal("That list of ships is too long. Use ranges, as in A1-A4.")
    items = _items(view, typed)
    try:
        return list(dict.fromkeys(code for item in items for code in _ships(view, item, own)))
    except Refusal as refusal:
        if len(items) == 1:
            raise
        raise Refusal(f"{refusal} No ship in that list has been given the order.") from None


def in_squadrons(view: AnyView, codes: Collection[str]) -> set[str]:
    """Those of the ships whose whole squadron is among them."""
    whole = (ships for ships in view.squadrons.values() if len(ships) > 1 and {*ships} <= {*codes})
    return {code for ships in whole for code in ships}


def by_squadron(view: AnyView, codes: Collection[str]) -> list[str]:
    """The ships, with its name in place of each squadron that is all there."""
    whole = in_squadrons(view, codes)
    return list(dict.fromkeys(view.squadron_of(code) if code in whole else code for code in codes))


def addressed(view: AnyView, typed: str, line: str) -> Mapping[str, str]:
    """The line for each of the ships. A whole squadron moves together."""
    codes = commanded(view, typed)
    together = in_squadrons(view, codes)
    return {code: f"{line} {TOGETHER}" if code in together else line for code in codes}


def selected(view: AnyView, typed: str) -> list[str]:
    """The same, but empty in place of a refusal."""
    try:
        return commanded(view, typed)
    except Refusal:
        return []


def is_one_ship(view: AnyView, typed: str) -> bool:
    """Whether it is written as one ship. A range is not, even when only one of its ships is left."""
    return bool(re.fullmatch(CODE, key(typed))) or (_is_name(view, typed) and not view.squadron_called(typed))


def leading(view: AnyView, text: str) -> Iterator[slice]:
    """Where each code, name or range stands, for as far as the text reads as a list of them."""
    start = _after(_GAP, text, 0)
    while (end := _item_end(view, text, start)) > start:
        yield slice(start, end)
        start = _next_item(view, text, end)


def name_end(view: AnyView, text: str, start: int = 0) -> int:
    """The end of the longest name that begins at `start`, or else `start`."""
    window = text[start : start + 2 * LONGEST_NAME]
    ends = (found.end() for found in _NAME_END.finditer(window))
    return start + max((end for end in ends if _is_name(view, window[:end])), default=0)


def _items(view: AnyView, typed: str) -> list[str]:
    if is_one_ship(view, typed) or view.squadron_called(typed):
        return [typed]
    found = list(leading(view, typed))
    unread = typed[_next_item(view, typed, found[-1].stop) :] if found else typed
    if found and re.match(rf"(?i){DASH}|to\b", unread):
        raise Refusal("A range runs from one code to another, as in A1-A4.")
    items = [typed[each] for each in found]
    # What could not be read is looked up as a name, which is refused with the nearest one.
    return [*items, re.split(r"(?i),|\sand\s", unread)[0] or unread] if unread or not found else items


def _item_end(view: AnyView, text: str, start: int) -> int:
    """The longest reading wins, so a name may hold a comma, a dash or “and”."""
    return max(name_end(view, text, start), _after(_ITEM, text, start))


def _next_item(view: AnyView, text: str, end: int) -> int:
    start = _after(_GAP, text, end)
    after_and = _after(_AND, text, start)
    return start if after_and == start or name_end(view, text, start) > after_and else after_and


def _after(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _is_name(view: AnyView, text: str) -> bool:
    """One that begins like a code counts only for its own side, so that an enemy's name cannot spoil a list."""
    name = key(text)
    if name not in view.codes_by_name:
        return bool(view.squadron_called(name))
    friends = (key(ship.name) for ship in view.sight.ships.values() if ship.side == view.viewer)
    return not _ITEM.match(name) or name in friends


def _ships(view: AnyView, item: str, own: list[str]) -> list[str]:
    if squadron := view.squadron_called(item):
        return list(view.squadrons[squadron])
    ends = _ITEM.fullmatch(item)
    if ends and ends["last"] and not _is_name(view, item):
        last = item[0] + ends["last"] if ends["last"].isdigit() else ends["last"]
        return _between(view, ends["first"].capitalize(), last.capitalize(), own)
    if key(item) == ALL:
        raise Refusal("“all” is every ship, so it cannot be part of a list. Give it alone, or list the ships.")
    if lost := next((name for name in view.squadron_names.values() if key(name) == key(item)), ""):
        raise Refusal(f"You have no ship of {lost} in the battle. You command {', '.join(own)}.")
    ship = view.ship(item)
    if ship.code in own:
        return [ship.code]
    why = f"is out of the battle ({ship.fate})" if ship.commander == view.player else "is not your ship"
    raise Refusal(f"{ship.code} {why}. You command {', '.join(own)}.")


def _between(view: AnyView, first: str, last: str, own: list[str]) -> list[str]:
    """A range of ships leaves out the groups that they have launched, and a range of groups leaves out ships."""
    if _series(first) != _series(last):
        ends = "two ships of one side, as in A1-A4" if first[0] != last[0] else "two ships or two groups, as in A1a-A1c"
        raise Refusal(f"A range runs between {ends}.")
    if _place(first) > _place(last):
        raise Refusal(f"That range runs backwards. Did you mean {last}-{first}?")
    for end in (first, last):
        if end not in view.sight.ships:
            raise Refusal(f"There is no {quoted(end)} in this battle. You command {', '.join(own)}.")
    codes = [code for code in own if _series(code) == _series(first) and _place(first) <= _place(code) <= _place(last)]
    if not codes:
        raise Refusal(f"You have no ship from {first} to {last}. You command {', '.join(own)}.")
    return sorted(codes, key=_place)


def _series(code: str) -> tuple[str, bool]:
    return code[0], code[-1].isdigit()


def _place(code: str) -> tuple[int, str]:
    return int(re.sub(r"\D", "", code)), code
