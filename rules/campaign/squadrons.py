"""Which of a player's ships a typed list means."""

import re
from collections.abc import Iterator, Sequence

from rules.battle.selection import ALL, DASH
from rules.campaign.fleet import FleetShip
from rules.names import LONGEST_NAME, key, pick
from rules.refusal import Refusal

_MOST_WORDS = 600
_RANGE = re.compile(rf"(?P<stem>.+?) (?P<first>[0-9]{{1,3}}) ?(?:{DASH}|to) ?(?:(?P=stem) )?(?P<last>[0-9]{{1,3}})")
_JOINERS = (",", ";", "and", "&")


def ships_listed(typed: str, fleet: Sequence[FleetShip]) -> list[FleetShip]:
    """Names of ships or squadrons, `all`, or a run such as `Lance 1-4`. A name may hold a comma or “and”."""
    if not fleet:
        raise Refusal("You have no ships in this campaign. /fleet add builds one.")
    known = {ALL: list(fleet)}
    for ship in fleet:
        if ship.record.squadron:
            known.setdefault(_spaced(ship.record.squadron), []).append(ship)
    known |= {_spaced(ship.name): [ship] for ship in fleet}
    words = _spaced(typed).split()
    if len(words) > _MOST_WORDS:
        raise Refusal("That list of ships is too long. Ships that are numbered can be written as in “Lance 1-4”.")
    ships = {ship.id: ship for ship in _read(words, known, fleet)}
    if not ships:
        raise Refusal("List the ships, as in “Ajax, Hector”, or say all.")
    return list(ships.values())


def _read(words: list[str], known: dict[str, list[FleetShip]], fleet: Sequence[FleetShip]) -> Iterator[FleetShip]:
    while words:
        for length in range(min(len(words), LONGEST_NAME), 0, -1):
            item = " ".join(words[:length])
            if ships := known.get(item) or _run(item, known):
                break
        else:
            length = next((number for number, word in enumerate(words) if word in _JOINERS), len(words))
            names = {ship.name: [ship] for ship in fleet}
            ships = pick(" ".join(words[:length]), names, "ship of yours", "/fleet list shows them.") if length else []
        yield from ships
        words = words[length or 1 :]


def _run(item: str, known: dict[str, list[FleetShip]]) -> list[FleetShip]:
    """The first of a class may have no number."""
    if not (found := _RANGE.fullmatch(item)):
        return []
    stem, numbers = found["stem"], range(int(found["first"]), int(found["last"]) + 1)
    unnumbered = known.get(stem, [])[:1] if 1 in numbers and f"{stem} 1" not in known else []
    return [*unnumbered, *(ship for number in numbers for ship in known.get(f"{stem} {number}", ()))]


def _spaced(text: str) -> str:
    return key(re.sub("[,;]", r" \g<0> ", text))
