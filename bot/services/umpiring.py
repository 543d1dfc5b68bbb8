"""The GM's tools and the players' requests: who may ask for each, and whose consent it needs."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.services import consent, designs, progress
from bot.services.access import Visit
from bot.services.caller import Caller
from bot.services.progress import Announcement, Loaded
from bot.store import battles, campaigns
from rules.battle.board import Result, Side, side_letter
from rules.battle.conduct import USUAL_DEADLINE
from rules.battle.muster import Entry, Player, autopilot
from rules.battle.proposals import NewDeadline, Pause, Request
from rules.battle.record import Called, Edited, Forced, Placed, Replaced, Undone
from rules.battle.view import Seen
from rules.campaign.campaign import Member
from rules.names import clean_name, pick
from rules.refusal import Refusal


@dataclass(frozen=True)
class _Bench:
    """A caller's transaction on the channel's battle."""

    visit: Visit
    loaded: Loaded

    @property
    def caller(self) -> Caller:
        return self.visit.caller

    @property
    def is_gm(self) -> bool:
        # Anyone can make themselves GM of a casual campaign, which must not give a bystander power over its battles.
        is_known = self.seat or self.caller.manages_server or not self.loaded.conduct.began_without_gm
        return bool(self.visit.is_gm and is_known) or self.caller.id == self.loaded.battle.referee

    @property
    def seat(self) -> Player | None:
        return self.loaded.battle.players.get(self.caller.id)

    def other_sides(self) -> list[tuple[str, ...]]:
        """The people of each side but the caller's. A GM who is not playing needs nobody's consent."""
        battle, seat = self.loaded.battle, self.seat
        if not seat:
            return []
        teams = (
            tuple(each for each in battle.people if battle.players[each].side == side)
            for side in battle.sides
            if side != seat.side
        )
        return list(filter(None, teams))

    async def seek(self, request: Request, needed: Sequence[tuple[str, ...]]) -> str:
        return await consent.seek(self.visit, self.loaded, request, needed)

    def side_called(self, typed: str) -> Side:
        return pick(side_letter(typed), {side: side for side in self.loaded.battle.sides}, "side")


@asynccontextmanager
async def _bench(caller: Caller, *, gm_only: bool, or_finished: bool = False) -> AsyncIterator[_Bench]:
    async with caller.write() as session:
        row = await battles.last_fought(session, caller.channel) if or_finished else None
        loaded = progress.load(row) if row else await progress.running(session, caller.channel)
        bench = _Bench(Visit(session, caller, await campaigns.by_id(session, loaded.row.campaign_id)), loaded)
        if not bench.is_gm and (gm_only or not bench.seat):
            bench.visit.require_gm("do that" if gm_only else "do that, or a player in the battle")
            raise Refusal("This battle began without a GM, so only its players and the server's managers can be one.")
        yield bench


async def force(caller: Caller) -> str:
    async with _bench(caller, gm_only=True) as bench:
        return await bench.seek(Forced(by=caller.name), bench.other_sides())


async def edit(caller: Caller, ship: str, figure: str, value: str, reason: str) -> str:
    async with _bench(caller, gm_only=True) as bench:
        view = bench.loaded.view(caller.id)
        code = view.ship(ship).code
        figure = pick(
            figure, {name: name for name in view.system.figures(view.sight, code)}, f"figure of {code} that you can see"
        )
        ruling = Edited(by=caller.name, ship=code, figure=figure, value=value, reason=" ".join(reason.split()))
        return await bench.seek(ruling, bench.other_sides())


async def place(caller: Caller, design: str, side: str, at: str, name: str | None, rank: str | None) -> str:
    async with _bench(caller, gm_only=True) as bench:
        system, battle = bench.loaded.system, bench.loaded.battle
        built = designs.design_named(design, await designs.in_campaign(bench.visit, system.id)).design
        commander = next(player for player in battle.players.values() if player.side == bench.side_called(side))
        entry = Entry(
            side=commander.side,
            commander=commander.id,
            name=clean_name(name or built.name),
            design=built.model_dump(mode="json"),
            battles=system.ladder(built).battles_for(rank),
        )
        index = 1 + max(ship.entry or 0 for ship in battle.board.ships.values())
        return await bench.seek(Placed(by=caller.name, entry=entry, at=at, index=index), bench.other_sides())


async def replace(
    caller: Caller, player: str, successor: Member | None, left_server: Callable[[str], Awaitable[bool]]
) -> str:
    """With no successor the ships go to the autopilot."""
    async with caller.read() as session:
        players = (await progress.running(session, caller.channel)).battle.players
    old = players.get(player) or pick(player, {each.name: each for each in players.values()}, "player")
    has_left = not old.pilot and await left_server(old.id)
    async with _bench(caller, gm_only=True) as bench:
        conduct = bench.loaded.conduct
        new = Player(id=successor.id, name=successor.name, side=old.side) if successor else autopilot(old.side)
        needed = bench.other_sides()
        if has_left or conduct.has_gone_quiet(old.id):
            needed = []
        if successor and successor.id != caller.id:
            needed.append((successor.id,))
        return await bench.seek(Replaced(by=caller.name, player=old.id, successor=new), needed)


async def end(caller: Caller, outcome: str, reason: str | None) -> str:
    async with _bench(caller, gm_only=True) as bench:
        sides = bench.loaded.battle.sides
        outcome = pick(side_letter(outcome), {each: each for each in (*sides, "draw", "called off")}, "result")
        why = " ".join((reason or "").split()) or f"{caller.name} has called it."
        result = Result(winner=outcome if outcome in sides else None, reason=why, called_off=outcome == "called off")
        return await bench.seek(Called(by=caller.name, result=result), bench.other_sides())


async def see_all(caller: Caller) -> Seen:
    async with _bench(caller, gm_only=True) as bench:
        session, loaded = bench.visit.session, bench.loaded
        if bench.seat:
            raise Refusal("You command a side, so you see only what it does.")
        if caller.id not in (conduct := loaded.conduct).seeing_all:
            conduct = conduct.but(
                have_seen_all=(*conduct.have_seen_all, caller.id), seeing_all=(*conduct.seeing_all, caller.id)
            )
            await battles.change(session, loaded.row, conduct=conduct.model_dump_json())
            told = f"{caller.name} can now see every side's secrets as the GM, and cannot take a side in this battle."
            await progress.announce(session, loaded.row, Announcement(text=told))
        return (await progress.running(session, caller.channel)).seen(caller.id)


async def set_deadline(caller: Caller, length: int | None) -> str:
    async with _bench(caller, gm_only=False) as bench:
        # A GM who plays could otherwise time an opponent out in minutes.
        is_fair = bench.is_gm and (length is None or length >= USUAL_DEADLINE)
        return await bench.seek(
            NewDeadline(by=caller.name, length=length),
            [] if is_fair else bench.other_sides(),
        )


async def pause(caller: Caller) -> str:
    async with _bench(caller, gm_only=False) as bench:
        if bench.loaded.conduct.paused:
            raise Refusal("The battle is paused already. /battle resume carries on.")
        return await bench.seek(Pause(by=caller.name), [] if bench.is_gm else bench.other_sides())


async def resume(caller: Caller) -> str:
    async with _bench(caller, gm_only=False) as bench:
        session, loaded = bench.visit.session, bench.loaded
        if not loaded.conduct.paused:
            raise Refusal("The battle is not paused. /status shows who it is waiting for.")
        waiting = [player for player in loaded.battle.waiting if player in loaded.battle.people]
        await progress.announce(
            session, loaded.row, Announcement(text=f"{caller.name} resumes the battle.", pings=waiting)
        )
        await progress.reconduct(
            session,
            loaded,
            loaded.conduct.but(paused=False, misses={}, idle_deadlines=0, last_acted_in=loaded.battle.wait - 1),
            restart_clock=True,
        )
    return "Done."


async def undo(caller: Caller, phases: int) -> str:
    async with _bench(caller, gm_only=False, or_finished=True) as bench:
        return await bench.seek(Undone(by=caller.name, phases=phases), bench.other_sides())
