"""A whole campaign as one versioned JSON file, and its crews as a spreadsheet."""

import csv
import gzip
import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, ValidationError
from pydantic_core import to_json

from rules.battle.shipyard import Parts
from rules.battle.system import AnySystem
from rules.campaign.archive_checks import DESIGN as DESIGN
from rules.campaign.archive_checks import MOST_SHIPS_EXPORTED, Checks, Edited
from rules.campaign.campaign import Charter, Happening, MemberId
from rules.campaign.draft import MOST_WAITING, Draft
from rules.campaign.fleet import Deed, FleetShip, ShipRecord
from rules.campaign.honours import held
from rules.fields import problems_in
from rules.frozen import Frozen, unwritten
from rules.large_json import LARGEST_UNPACKED, JsonFile, Malformed, RecordLimit, parsed
from rules.refusal import Refusal, quoted

FORMAT = "quarterdeck-campaign"
MOST_DESIGNS = 500
# A campaign that has had more exports the latest.
MOST_WARS = 50
LARGEST_FILE = 8 * 2**20
# Of the ledger, and of the history. So many would not fit in an export unless they were made up.
MOST_LINES = 700_000

_COLUMNS = ("Ship", "Owner", "System", "Design", "Status", "Crew", "Rank", "Battles", "Kills", "Captain", "Honours")
_RECORD = RecordLimit(characters=2**20, values=50_000)


class Imported(Frozen):
    """A campaign's own design, or a part of some other kind."""

    system_id: str
    kind: str
    author: MemberId
    content: Mapping[str, JsonValue]

    @property
    def name(self) -> str:
        return str(self.content.get("name", ""))


def parts_among(imported: Sequence[Imported], system: AnySystem) -> Parts:
    return {kind: [each.content for each in imported if each.kind == kind] for kind in system.shipyard.part_kinds}


class ExportedWar(Frozen):
    """`rules.war.archive` writes and checks its state."""

    was_running: bool
    state: Mapping[str, JsonValue]

    @property
    def fits(self) -> bool:
        try:
            _RECORD.check(self.model_dump_json())
        except Malformed:
            return False
        return True


class Archive(Frozen):
    """A running battle is no part of it: ships that are in one appear as they were before it."""

    format: Literal["quarterdeck-campaign"]
    version: Literal[1]
    campaign: Charter
    imported: Annotated[tuple[Imported, ...], Field(max_length=MOST_DESIGNS)]
    ships: Annotated[tuple[ShipRecord, ...], Field(max_length=MOST_SHIPS_EXPORTED)]
    ledger: tuple[Deed, ...]
    history: tuple[Happening, ...]
    drafts: Annotated[tuple[Draft, ...], Field(max_length=MOST_WAITING)]
    wars: tuple[ExportedWar, ...] = unwritten(())

    @property
    def is_at_war(self) -> bool:
        return any(war.was_running for war in self.wars)


class _WrittenShip(ShipRecord):
    same_design: bool = False
    """Its design is left out, being that of the ship before. Only an export that would not fit does this."""


_LISTS: Mapping[str, type[Frozen]] = {
    "imported": Imported,
    "ships": _WrittenShip,
    "ledger": Deed,
    "history": Happening,
    "drafts": Draft,
    "wars": ExportedWar,
}
_MOST = {
    "imported": MOST_DESIGNS,
    "ships": MOST_SHIPS_EXPORTED,
    "ledger": MOST_LINES,
    "history": MOST_LINES,
    "drafts": MOST_WAITING,
    "wars": MOST_WARS,
}


@dataclass(frozen=True)
class Export:
    campaign: int
    archive: Archive
    ships: Sequence[FleetShip]
    open_battles: int

    @cached_property
    def files(self) -> list[tuple[str, bytes]]:
        """Names and contents. They are slow to write, and a deletion sends them twice."""
        return [write_archive(self.archive), ("crews.csv", crews_csv(self.ships, self.archive.ledger))]


def write_archive(archive: Archive) -> tuple[str, bytes]:
    """A file's name and content. It is compressed if it must be, and refused if it would not import."""
    content = archive.model_dump_json().encode()
    if len(content) > LARGEST_UNPACKED:
        content = _with_designs_shared(archive)
    name, packed = "campaign.json", content
    if len(content) > LARGEST_FILE:
        name, packed = "campaign.json.gz", gzip.compress(content)
    if len(content) > LARGEST_UNPACKED or len(packed) > LARGEST_FILE or not _is_within_limits(content):
        raise Refusal("This campaign has outgrown what an export can hold. Ask the bot's host for a backup.")
    return name, packed


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal("That file is over 8 MiB, and no export is. Use the file that /campaign export gave you.")


def read_archive(filename: str, content: bytes) -> Archive:
    check_size(len(content))
    file = JsonFile(content, filename.lower().endswith(".gz"), _LISTS, _RECORD)
    try:
        file.check_whole()
        # Nothing is kept from the first reading, so a fault in the last record costs no more memory than in the first.
        _check(file)
    except Malformed:
        raise _not_an_export() from None
    except Edited as problem:
        raise changed_export(problem) from None
    fields: dict[str, Any] = {field: [] for field in _LISTS}
    for field, record in _records(file):
        if field in _LISTS:
            fields[field].append(record)
        else:
            fields[field] = record
    return Archive(format=FORMAT, version=1, **fields)


def changed_export(problem: Edited) -> Refusal:
    return Refusal(f"That export has been changed, so nothing was imported. {problem}")


def crews_csv(ships: Sequence[FleetShip], ledger: Sequence[Deed]) -> bytes:
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(_COLUMNS)
    awarded: dict[int, list[str]] = defaultdict(list)
    for deed in ledger:
        if title := deed.honour:
            awarded[deed.crew].append(title)
    for ship in ships:
        names = (ship.name, ship.owner.name, ship.system.name, ship.design_name)
        crew = ship.crew.duty if ship.is_afloat else "ashore" if ship.crew.alive else "lost"
        figures = (ship.record.status, crew, ship.rank.name, ship.battles, ship.kills)
        honours = "; ".join(map(str, held(ship.kills, awarded[ship.crew.number])))
        sheet.writerow([*map(_as_text, names), *figures, _as_text(ship.crew.captain), _as_text(honours)])
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A spreadsheet would run text that starts like a formula. A leading apostrophe keeps it text."""
    return f"'{cell}" if cell and not cell[0].isalpha() else cell


def _with_designs_shared(archive: Archive) -> bytes:
    """Thousands of ships of a large design would not fit otherwise."""
    ships, previous = [], None
    for ship in sorted(archive.ships, key=lambda ship: hash(to_json(ship.design))):
        is_same = ship.design is not None and ship.design == previous
        ships.append({**dict(ship), "design": None, "same_design": True} if is_same else ship)
        previous = ship.design
    return to_json({**dict(archive), "ships": ships})


def _is_within_limits(content: bytes) -> bool:
    file = JsonFile(content, False, _LISTS, _RECORD)
    try:
        file.check_whole()
        counts = Counter(field for field, text in file.records() if text)
    except Malformed:
        return False
    return all(counts[field] <= most for field, most in _MOST.items())


def _check(file: JsonFile) -> None:
    checks = Checks()
    for _, record in _records(file):
        match record:
            case Deed():
                checks.deed(record)
            case Happening():
                checks.happening(record)
            case ShipRecord():
                checks.ship(record)
            case Imported():
                checks.imported(record.name, record.system_id, record.kind, record.content)
            case Draft():
                checks.draft(record)
            case Charter():
                checks.charter(record)
    checks.finish()


def _records(file: JsonFile) -> Iterator[tuple[str, Frozen]]:
    """The charter, and each item of the lists, with its field."""
    counts: Counter[str] = Counter()
    design = None
    for field, text in file.records():
        counts[field] += 0 if text is None else 1
        if text is None:
            continue
        if field not in _LISTS and field != "campaign":
            _check_heading(field, text, is_export="format" in counts)
            continue
        if field in _LISTS and counts[field] > _MOST[field]:
            raise Edited(f"{field}: there are over {_MOST[field]}.")
        try:
            record = _LISTS.get(field, Charter).model_validate_json(text)
        except ValidationError as error:
            if "format" not in counts:
                raise _not_an_export() from None
            place = f"{field} {counts[field]}" if field in _LISTS else field
            raise Edited(f"{place}, {problems_in(error)[0]}") from None
        if field == "ships":
            ship = dict(record)
            design = design if ship.pop("same_design") else ship["design"]
            record = ShipRecord.model_construct(**{**ship, "design": design})
        yield field, record
    if "format" not in counts:
        raise _not_an_export()
    for field, about in Archive.model_fields.items():
        if about.is_required() and field not in counts:
            raise Edited(f"{field}: missing.")


def _check_heading(field: str, text: str, is_export: bool) -> None:
    value = parsed(text)
    if (field, value) in (("format", FORMAT), ("version", 1)):
        return
    if field == "format" or not is_export:
        raise _not_an_export()
    if field == "version" and isinstance(value, int) and value > 1:
        raise Refusal("That export is from a newer Quarterdeck. Ask the bot's host to upgrade.")
    raise Edited(f"No export has {quoted(field)} set to {quoted(text)}.")


def _not_an_export() -> Refusal:
    return Refusal(
        "That is not a campaign export, or it is damaged. "
        "Use the .json file from /campaign export; designs go to /fleet import."
    )
