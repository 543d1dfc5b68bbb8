"""What each release stored still opens, and its battles play on."""

import gzip
from datetime import datetime
from pathlib import Path

import pytest

from bot.render import reports
from bot.services import archives, crews, play, posts, umpiring, watching
from bot.store.database import Database
from rules.battle import proof
from rules.systems import SYSTEMS
from tests.bot.kept.playing import ANN, BEN, GM, play_round, visitor

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/database.gz"))


@pytest.fixture(params=RELEASES, ids=[each.name for each in RELEASES])
async def kept(request, tmp_path):
    (tmp_path / "kept.db").write_bytes(gzip.decompress((request.param / "database.gz").read_bytes()))
    database = Database(f"sqlite:///{tmp_path}/kept.db", datetime.now)
    await database.open()
    yield database, request.param
    await database.close()


async def test_every_systems_running_battle_plays_on_and_its_exports_open(kept):
    database, folder = kept
    systems = []
    for channel in range(1, len(list(folder.glob("*-battle.json.gz"))) + 1):
        ann, ben, gm = (visitor(database, channel, who) for who in (ANN, BEN, GM))
        view = await watching.look(ann)
        systems.append(system := view.system)
        assert (view.round, bool(view.orders)) == (3, True)
        assert (await posts.next_delivery(database, channel)).rows

        await play_round(database, channel)
        await umpiring.undo(gm, 4)
        log = await watching.log(ben, None, None)
        assert reports.log(log.view, log.reports, log.standing, None).embeds
        await play.surrender(ben)
        proof.verify(system, (await watching.export(ann))[1])
        proof.verify(system, proof.read_export(gzip.decompress((folder / f"{system.id}-battle.json.gz").read_bytes())))

        (ship,) = await crews.league(ben, "")
        elsewhere = visitor(database, 100 + channel, GM)
        await archives.restore(
            elsewhere, "campaign.json.gz", (folder / f"{system.id}-campaign.json.gz").read_bytes(), False
        )
        assert await crews.league(elsewhere, "") == [ship]
        assert ship.battles >= 1
    assert len(set(systems)) >= 5
    assert set(systems) <= set(SYSTEMS.values())
