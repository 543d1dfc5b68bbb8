"""A side leaves the battle by choice."""

from bot.services import consent
from bot.services.access import context_of
from bot.services.authority import Authority
from bot.services.caller import Caller
from bot.services.resolving import resolves, wait_in_line
from bot.services.seats import Pressed, seated
from rules.battle import engine
from rules.battle.record import Withdrew


@resolves
async def break_off(caller: Caller, pressed: Pressed) -> bool:
    """It takes every ship of the side, so each team-mate who has one must agree. False while that is awaited."""
    async with caller.write() as session:
        loaded, view = await seated(session, caller, pressed)
        engine.to_surrender(view)
        wait_in_line(loaded.row)
        asker = Authority(await context_of(session, caller, loaded.row), loaded)
        needed = [(mate,) for mate in engine.mates_with_ships(loaded.battle, caller.id)]
        await consent.seek(asker, Withdrew(by=caller.name, side=loaded.battle.players[caller.id].side), [*needed])
        return not needed
