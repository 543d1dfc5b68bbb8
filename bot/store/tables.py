"""The schema. Any change here needs a migration, and a test checks that the two agree.

Times are Unix seconds. Users are Discord ids as text, because the autopilot sits in the same columns.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _part_of(table: str, name: str, *, key: bool = False) -> Column[int]:
    return Column(name, Integer, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, primary_key=key)


campaigns = Table(
    "campaigns",
    metadata,
    _id(),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False, unique=True),
    Column("name", Text),
)

game_masters = Table(
    "game_masters",
    metadata,
    _part_of("campaigns", "campaign_id", key=True),
    Column("user_id", Text, primary_key=True),
)

designs = Table(
    "designs",
    metadata,
    _part_of("campaigns", "campaign_id", key=True),
    Column("system", Text, primary_key=True),
    Column("name_key", Text, primary_key=True),
    Column("author_id", Text, nullable=False),
    Column("design", JSON, nullable=False),
)

battles = Table(
    "battles",
    metadata,
    _id(),
    _part_of("campaigns", "campaign_id"),
    Column("channel_id", BigInteger, nullable=False),
    # The channel again while the lobby or battle is open, which holds a channel to one at a time.
    Column("open_in", BigInteger, unique=True),
    Column("system", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("touched_at", BigInteger, nullable=False),
    # The latest post that is still edited: the lobby, or the report of this wait.
    Column("message_id", BigInteger),
    Column("message_wait", Integer),
    Column("lobby", Text, nullable=False),
    Column("state", Text),
    Column("aftermath", Text),
    Index(None, "channel_id", "id"),
    Index(None, "campaign_id"),
    sqlite_autoincrement=True,
)

snapshots = Table(
    "snapshots",
    metadata,
    _part_of("battles", "battle_id", key=True),
    Column("wait", Integer, primary_key=True),
    Column("state", Text, nullable=False),
)

log = Table(
    "log",
    metadata,
    _id(),
    _part_of("battles", "battle_id"),
    Column("kind", Text, nullable=False),
    # Set on reports only: the round told of, and the snapshot that it led to.
    Column("round", Integer),
    Column("wait", Integer),
    Column("entry", Text, nullable=False),
    Index(None, "battle_id", "wait"),
)

ships = Table(
    "ships",
    metadata,
    _id(),
    _part_of("campaigns", "campaign_id"),
    Column("owner_id", Text, nullable=False),
    Column("owner_name", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("design", JSON(none_as_null=True)),
    Column("battle_id", Integer, ForeignKey("battles.id", ondelete="SET NULL"), index=True),
    # The battle and code of a scenario's survivor, so that it can be kept only once.
    Column("kept_from", Text, unique=True),
    UniqueConstraint("campaign_id", "name_key"),
    sqlite_autoincrement=True,
)

experience = Table(
    "experience",
    metadata,
    _id(),
    _part_of("ships", "ship_id"),
    Column("cause", Text, nullable=False),
    Column("battles", Integer, nullable=False),
    Column("kills", Integer, nullable=False),
    Column("note", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    UniqueConstraint("ship_id", "cause"),
)

outbox = Table(
    "outbox",
    metadata,
    _id(),
    _part_of("battles", "battle_id"),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("wait", Integer),
    # An id is a post's nonce, so it must never come round again.
    sqlite_autoincrement=True,
)

jobs = Table(
    "jobs",
    metadata,
    _id(),
    _part_of("battles", "battle_id"),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("wait", Integer, nullable=False),
    Column("player_id", Text, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

interactions = Table(
    "interactions",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)
