"""What must be true of an export for its campaign to go on. It may have been edited, so nothing is trusted."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping

from pydantic import JsonValue, ValidationError
from pydantic_core import to_json

from rules.battle.shipyard import BadDesign
from rules.battle.system import AnySystem
from rules.campaign.campaign import Charter, Happening
from rules.campaign.draft import Draft
from rules.campaign.fleet import HONOUR, MOST_SHIPS, Deed, ShipRecord
from rules.fields import problems_in
from rules.names import clean_name, key
from rules.refusal import Refusal
from rules.systems import SYSTEMS

DESIGN = "design"
# Prizes are never refused, so they can take a campaign past its limit.
MOST_SHIPS_EXPORTED = 2 * MOST_SHIPS
# Months, ships and battles are numbered on from the highest, so each needs room to count.
HIGHEST_NUMBER = 10**8
# The most that a line of the ledger holds.
MOST_A_LINE = 10**6
# In bytes. No legal design comes near it.
LARGEST_DESIGN = 32_000

_NUMBERED_CAUSE = re.compile(r"(entry|month) ([0-9]+)")


class Edited(Exception):
    """The first sign that an export is not as it was written."""


class Checks:
    """Is shown the lists in any order, and keeps only what it needs to compare them. Raises `Edited`."""

    def __init__(self) -> None:
        self._seen: set[Hashable] = set()
        self._sound: set[int] = set()
        self._awards: set[int] = set()
        self._crews_aboard: set[int] = set()
        self._battles: Counter[int] = Counter()
        self._kills: Counter[int] = Counter()
        self._month = self._last_entry = 0
        self._latest = {"entry": 0, "month": 0}
        """The highest of each that any record speaks of."""

    def charter(self, charter: Charter) -> None:
        _require_room("month", charter.month)
        _require_room("ship number", charter.last_ship)
        self._month = charter.month

    def imported(self, name: str, system_id: str, kind: str, content: Mapping[str, JsonValue]) -> None:
        self._audit(name[:40], system_id, kind, content, None)
        self._require_new("design", (system_id, kind, key(name)))

    def ship(self, ship: ShipRecord) -> None:
        _require_room("ship number", ship.id)
        _require_room("crew number", ship.crew.number)
        self._require_new("ship", ship.id)
        self._require_new("ship name", key(ship.name))
        self._require_new("crew", ship.crew.number)
        self._crews_aboard.add(ship.crew.number)
        self._audit(ship.name, ship.system_id, DESIGN, ship.design, ship.damage)
        try:
            for phase, station in ship.stations.items():
                SYSTEMS[ship.system_id].shipyard.check_figure(phase, station.figure)
        except Refusal as refusal:
            raise Edited(f"{ship.name}: {refusal}") from None

    def deed(self, deed: Deed) -> None:
        # Only hashes are kept, since a ledger can have half a million lines.
        award = hash((deed.crew, deed.cause))
        if award in self._awards:
            raise Edited(f"The award {deed.cause[:40]} of crew {deed.crew} appears twice.")
        self._awards.add(award)
        self._battles[deed.crew] += deed.battles
        self._kills[deed.crew] += deed.kills
        if len(self._battles) > MOST_SHIPS_EXPORTED:
            raise _crews_differ()
        if deed.honour is not None:
            _check_honour(deed, deed.honour)
        if cause := _NUMBERED_CAUSE.fullmatch(deed.cause.partition(HONOUR)[0]):
            self._note(cause[1], int(cause[2]))

    def happening(self, happening: Happening) -> None:
        _require_room("history entry", happening.id)
        if happening.id <= self._last_entry:
            raise Edited(f"History entry {happening.id} is out of order.")
        self._last_entry = happening.id
        _require_room("battle number", happening.battle or 0)
        self._note("month", happening.month)

    def draft(self, draft: Draft) -> None:
        if any(kills > MOST_A_LINE for kills in draft.kills.values()):
            raise Edited("A battle that waits for a GM has too many kills.")

    def finish(self) -> None:
        """The next battle or month would otherwise take a number that a crew has been credited for already."""
        if self._crews_aboard != self._battles.keys():
            raise _crews_differ()
        # One line has to bring it back to 0.
        if any(total < -MOST_A_LINE for total in (*self._battles.values(), *self._kills.values())):
            raise Edited("A crew has a total that no award could give.")
        if self._latest["entry"] > self._last_entry:
            raise Edited(f"It speaks of history entry {self._latest['entry']}, but ends at {self._last_entry}.")
        if self._latest["month"] > self._month:
            raise Edited(f"Its records run to month {self._latest['month']}, but its month is {self._month}.")

    def _note(self, what: str, number: int) -> None:
        if number > self._latest[what]:
            self._latest[what] = number

    def _require_new(self, what: str, value: Hashable) -> None:
        if (what, value) in self._seen:
            raise Edited(f"The {what} {str(value)[:60]} appears twice.")
        self._seen.add((what, value))

    def _audit(
        self,
        name: str,
        system_id: str,
        kind: str,
        content: Mapping[str, JsonValue] | None,
        damage: Mapping[str, JsonValue] | None,
    ) -> None:
        if system_id not in SYSTEMS:
            raise Edited(f"{name} is of a system that this bot does not have.")
        written = to_json([system_id, kind, content, damage])
        if len(written) > LARGEST_DESIGN:
            raise Edited(f"{name} is larger than any design.")
        if hash(written) in self._sound:  # Most ships share their design with many others.
            return
        try:
            _audit(SYSTEMS[system_id], kind, content, damage)
        except ValidationError as error:
            raise Edited(f"{name}: {problems_in(error)[0]}") from None
        except (BadDesign, Refusal) as error:
            raise Edited(f"{name}: {str(error)[:300]}") from None
        self._sound.add(hash(written))


def _audit(
    system: AnySystem, kind: str, content: Mapping[str, JsonValue] | None, damage: Mapping[str, JsonValue] | None
) -> None:
    if kind != DESIGN:
        system.shipyard.read_part(kind, content or {})
    elif content is not None:
        design = system.shipyard.design_model.model_validate(content)
        clean_name(design.name)
        system.shipyard.audit(design, damage)
    elif damage:
        raise BadDesign(["it has damage but no design."])


def _check_honour(deed: Deed, title: str) -> None:
    try:
        clean_name(title)
    except Refusal as refusal:
        raise Edited(f"An honour of crew {deed.crew}: {refusal}") from None
    if deed.battles or deed.kills:
        raise Edited(f"An honour of crew {deed.crew} carries battles or kills.")


def _require_room(what: str, number: int) -> None:
    if number > HIGHEST_NUMBER:
        raise Edited(f"The {what} {number} is too high to count on from.")


def _crews_differ() -> Edited:
    return Edited("Its ledger and its crews do not match.")
