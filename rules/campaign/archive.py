"""A whole campaign as one versioned JSON file, and its crews as a spreadsheet."""

import csv
import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, JsonValue, ValidationError

from rules.battle.shipyard import BadDesign
from rules.campaign.campaign import Charter, Happening, MemberId
from rules.campaign.draft import MOST_WAITING, Draft
from rules.campaign.fleet import MOST_SHIPS, Deed, FleetShip, ShipRecord
from rules.fields import problems_in
from rules.frozen import Frozen
from rules.names import clean_name, key
from rules.refusal import Refusal
from rules.systems import SYSTEMS

MOST_DESIGNS = 500
LARGEST_FILE = 8 * 2**20
LARGEST_UNPACKED = 64 * 2**20
DESIGN = "design"


class Imported(Frozen):
    """A campaign's own design, or a part of some other kind."""

    system_id: str
    kind: str
    author: MemberId
    content: Mapping[str, JsonValue]

    @property
    def name(self) -> str:
        return str(self.content.get("name", ""))


class Archive(Frozen):
    """A running battle is no part of it: ships that are in one appear as they were before it."""

    format: Literal["quarterdeck-campaign"]
    version: Literal[1]
    campaign: Charter
    imported: Annotated[tuple[Imported, ...], Field(max_length=MOST_DESIGNS)]
    # Prizes are never refused, so they can take a campaign past its limit.
    ships: Annotated[tuple[ShipRecord, ...], Field(max_length=2 * MOST_SHIPS)]
    ledger: tuple[Deed, ...]
    history: tuple[Happening, ...]
    drafts: Annotated[tuple[Draft, ...], Field(max_length=MOST_WAITING)]


@dataclass(frozen=True)
class Export:
    campaign: int
    archive: Archive
    ships: Sequence[FleetShip]
    open_battles: int


def write_archive(archive: Archive) -> tuple[str, bytes]:
    """A file's name and content. One that is too large to attach is compressed."""
    content = archive.model_dump_json().encode()
    return ("campaign.json", content) if len(content) <= LARGEST_FILE else ("campaign.json.gz", gzip.compress(content))


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal("That file is over 8 MiB, and no export is. Use the file that /campaign export gave you.")


def read_archive(filename: str, content: bytes) -> Archive:
    check_size(len(content))
    try:
        if filename.lower().endswith(".gz"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST_UNPACKED + 1)
        if len(content) > LARGEST_UNPACKED:
            raise Refusal("That file unpacks to over 64 MiB, which is more than a campaign can hold.")
        archive = Archive.model_validate_json(content.decode("utf-8-sig"))
    except ValidationError as error:
        raise _not_an_export(error) from None
    except (OSError, EOFError, zlib.error, UnicodeDecodeError):
        raise Refusal(
            "That file is damaged, or is not an export. Use the file that /campaign export gave you."
        ) from None
    if problem := next(_problems(archive), None):
        raise Refusal(f"That export has been changed, so nothing was imported. {problem}")
    return archive


def crews_csv(ships: Sequence[FleetShip]) -> bytes:
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(["Ship", "Owner", "System", "Design", "Status", "Crew", "Rank", "Battles", "Kills"])
    for ship in ships:
        names = (ship.name, ship.owner.name, ship.system.name, ship.design_name)
        crew = ship.crew.duty if ship.is_afloat else "ashore" if ship.crew.alive else "lost"
        # A spreadsheet would run text that starts like a formula. A leading apostrophe keeps it text.
        cells = [f"'{name}" if not name[:1].isalpha() else name for name in names]
        sheet.writerow([*cells, ship.record.status, crew, ship.rank.name, ship.battles, ship.kills])
    return text.getvalue().encode("utf-8-sig")


def _not_an_export(error: ValidationError) -> Refusal:
    wrong = {each["loc"][0] if each["loc"] else "format" for each in error.errors()}
    if "format" in wrong:
        return Refusal(
            "That is not a campaign export. Use the .json file from /campaign export; designs go to /fleet import."
        )
    if "version" in wrong:
        return Refusal("That export is from a newer Quarterdeck. Ask the bot's host to upgrade.")
    return Refusal(f"That export has been changed, so nothing was imported. {problems_in(error)[0]}")


def _problems(archive: Archive) -> Iterator[str]:
    yield from _repeats("ship", (ship.id for ship in archive.ships))
    yield from _repeats("ship name", (key(ship.name) for ship in archive.ships))
    yield from _repeats("crew", (ship.crew.number for ship in archive.ships))
    yield from _repeats("award", ((deed.crew, deed.cause) for deed in archive.ledger))
    yield from _repeats("history entry", (happening.id for happening in archive.history))
    yield from _repeats("design", ((each.system_id, each.kind, key(each.name)) for each in archive.imported))
    if {deed.crew for deed in archive.ledger} != {ship.crew.number for ship in archive.ships}:
        yield "Its ledger and its crews do not match."
    for ship in archive.ships:
        yield from _unsound(ship.name, ship.system_id, DESIGN, ship.design, ship)
    for each in archive.imported:
        yield from _unsound(each.name[:40], each.system_id, each.kind, each.content)


def _repeats(what: str, values: Iterable[object]) -> Iterator[str]:
    for value, times in Counter(values).most_common(1):
        if times > 1:
            yield f"The {what} {str(value)[:60]} appears twice."


def _unsound(
    name: str, system_id: str, kind: str, content: Mapping[str, JsonValue] | None, ship: ShipRecord | None = None
) -> Iterator[str]:
    """An export may have been edited, so what it holds is trusted no more than a design file is."""
    if (system := SYSTEMS.get(system_id)) is None:
        yield f"{name} is of a system that this bot does not have."
        return
    try:
        if kind != DESIGN:
            system.read_part(kind, content or {})
        elif content is not None:
            design = system.design_model.model_validate(content)
            clean_name(design.name)
            system.audit(design, ship.damage if ship else None)
        elif ship and ship.damage:
            raise BadDesign(["it has damage but no design."])
        for phase, station in ship.stations.items() if ship else ():
            system.check_figure(phase, station.figure)
    except ValidationError as error:
        yield f"{name}: {problems_in(error)[0]}"
    except (BadDesign, Refusal) as error:
        yield f"{name}: {str(error)[:300]}"
