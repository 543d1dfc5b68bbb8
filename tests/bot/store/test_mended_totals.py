import gzip
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from bot.services import crews
from bot.store.database import Database
from tests.bot.kept.playing import BEN, visitor

KEPT = Path(__file__).parent.parent / "kept"


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
async def test_migration_brings_a_total_below_nothing_to_nothing_and_leaves_the_rest(tmp_path, release):
    file = tmp_path / "kept.db"
    file.write_bytes(gzip.decompress((KEPT / release / "database.gz").read_bytes()))
    totals = "select campaign_id, crew, sum(battles) from experience group by campaign_id, crew order by 1, 2"
    with closing(sqlite3.connect(file)) as old, old:
        old.execute("update experience set battles = -1 where campaign_id = 1")
        before = old.execute(totals).fetchall()

    database = Database(f"sqlite:///{file}", datetime.now)
    await database.open()
    try:
        with closing(sqlite3.connect(file)) as new:
            assert new.execute(totals).fetchall() == [(*whose, max(total, 0)) for *whose, total in before]
        (ship,) = await crews.league(visitor(database, 1, BEN), "")
        assert ship.battles == 0
    finally:
        await database.close()
