from contextlib import suppress

from bot.services import play
from bot.services.caller import Caller
from rules.battle.state import Readiness
from rules.refusal import Refusal

ANN, BEN, GM = "1", "2", "3"


def visitor(database, channel, who):
    return Caller(who, f"Player {who}", database, None, guild=1, channel=channel)


async def play_round(database, channel):
    for who in (ANN, BEN):
        with suppress(Refusal):  # A player may have nothing to decide.
            await play.take_suggestion(visitor(database, channel, who), None)
        await play.set_ready(visitor(database, channel, who), Readiness.ROUND)
