"""Adds this release's database and exports to those that every later release must open."""

import asyncio
import gzip
import sqlite3
from contextlib import closing
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.services import aftermath, archives, campaigns, jobs, lobbies, play, profiles, records, umpiring, watching
from bot.store.database import Database
from rules.campaign.archive import write_archive
from rules.campaign.draft import Part
from rules.lobby import Terms
from rules.systems import SYSTEMS
from tests.bot.kept.playing import ANN, BEN, GM, play_round, visitor


async def fill(database, folder):
    """Each system has a channel with a finished duel, its kept ships, and a fleet action in mid-round."""
    await profiles.update(database, ANN, "London", "22-7", None, None)
    for channel, system in enumerate(SYSTEMS, 1):
        ann, ben, gm = (visitor(database, channel, who) for who in (ANN, BEN, GM))
        await campaigns.create(gm, system)
        for scenario in ("duel", "fleet"):
            await lobbies.start(ann, lobbies.new_lobby(scenario, system, Terms()))
            await lobbies.join(ben)
            await lobbies.begin(ann)
            for _ in range(2):
                await play_round(database, channel)
            if scenario == "duel":
                await umpiring.undo(gm, 1)
                battle = (await play.surrender(ben)).battle
                await aftermath.keep_survivors(ben, battle)
                export = (await watching.export(ann))[1].model_dump_json()
                (folder / f"{system}-battle.json.gz").write_bytes(gzip.compress(export.encode(), mtime=0))
        form, _ = await records.begin(gm, "Club night", None)
        await records.choose(gm, form.id, Part.FLEETS, [BEN], [BEN])
        await records.save(gm, form.id)
        await campaigns.advance(gm, 1)
        await play.take_suggestion(ann, None)
        _, export = write_archive((await archives.export(gm)).archive)
        (folder / f"{system}-campaign.json.gz").write_bytes(gzip.compress(export, mtime=0))
        while await jobs.run_next(database, channel):
            pass


async def main():
    folder = Path(__file__).parent / version("quarterdeck")
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        database = Database(f"sqlite:///{scratch}/kept.db", datetime.now)
        await database.open()
        try:
            await fill(database, folder)
        finally:
            await database.close()
        with closing(sqlite3.connect(f"{scratch}/kept.db")) as connection:
            connection.execute("vacuum into ?", [f"{scratch}/small.db"])
        (folder / "database.gz").write_bytes(gzip.compress(Path(scratch, "small.db").read_bytes(), mtime=0))


asyncio.run(main())
