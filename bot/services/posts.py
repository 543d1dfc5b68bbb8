"""What the outbox has waiting, as public views that are ready to be drawn."""

from dataclasses import dataclass

from bot.services import progress
from bot.services.aftermath import log_file
from bot.store import battles, queues
from bot.store.battles import BattleRow
from bot.store.database import Database, Session
from bot.store.queues import Post, PostKind
from rules.battle.events import Event
from rules.battle.record import Report, read_battle, read_report
from rules.battle.view import AnyView, view_of
from rules.campaign.experience import Aftermath
from rules.lobby import Lobby


@dataclass(frozen=True)
class LobbyNews:
    lobby: Lobby
    is_open: bool


@dataclass(frozen=True)
class ReportNews:
    view: AnyView
    report: Report[Event]
    is_current: bool


@dataclass(frozen=True)
class RollCallNews:
    view: AnyView


@dataclass(frozen=True)
class EndingNews:
    view: AnyView
    aftermath: Aftermath
    log: bytes


News = LobbyNews | ReportNews | RollCallNews | EndingNews


@dataclass(frozen=True)
class Delivery:
    rows: list[int]
    """The outbox rows that it answers. The first is its nonce."""
    battle: int
    message: int | None
    """The battle's latest post that is still being edited."""
    news: News | None
    is_last: bool


async def next_delivery(database: Database, channel: int) -> Delivery | None:
    async with database.read() as session:
        if not (posts := await queues.posts(session, channel)):
            return None
        first, *later = posts
        row = await battles.by_id(session, first.battle_id)
        assert row, "a post is deleted with its battle, and nothing else is using the connection"
        news = await _news(session, row, first)
    # These show the battle as it is now, so the edits that are queued behind them would change nothing.
    is_live = isinstance(news, LobbyNews | RollCallNews) or (isinstance(news, ReportNews) and news.is_current)
    edit = PostKind.LOBBY if isinstance(news, LobbyNews) else PostKind.ROLL_CALL
    rows = [
        first.id,
        *(post.id for post in later if is_live and (post.battle_id, post.kind) == (row.id, edit)),
    ]
    return Delivery(rows, row.id, row.message_id, news, is_last=len(rows) == len(posts))


async def delivered(database: Database, delivery: Delivery, posted: int | None) -> None:
    """`posted` is a new message that later edits should go to."""
    async with database.write() as session:
        await queues.remove_posts(session, delivery.rows)
        if posted:
            wait = delivery.news.view.wait if isinstance(delivery.news, ReportNews) else None
            await battles.note_post(session, delivery.battle, posted, wait)


async def channels_with_work(database: Database) -> list[int]:
    async with database.read() as session:
        return list(await queues.channels_with_work(session))


async def _news(session: Session, row: BattleRow, post: Post) -> News | None:
    if post.kind == PostKind.LOBBY:
        return None if row.state else LobbyNews(Lobby.model_validate_json(row.lobby), row.open_in is not None)
    system, battle = progress.load(row)
    if post.kind == PostKind.ROLL_CALL:
        return RollCallNews(view_of(system, battle)) if row.message_wait == battle.wait else None
    if post.kind == PostKind.ENDING:
        assert row.aftermath
        log = log_file(await battles.entries(session, row.id))
        return EndingNews(view_of(system, battle), Aftermath.model_validate_json(row.aftermath), log)
    assert post.wait is not None
    state, report = await battles.stop(session, row.id, post.wait)
    is_current = post.wait == battle.wait
    shown = battle if is_current else read_battle(system, state)
    return ReportNews(view_of(system, shown), read_report(system, report), is_current)
