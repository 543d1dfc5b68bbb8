"""Nothing that a faction or an onlooker is shown of a war, pictures included, changes when the enemy's secrets do.

One war is played twice from the same seed, in two channels. Only what Ben keeps secret differs.
"""

from types import SimpleNamespace

from bot.services import war_lobbies
from tests.bot.commands.test_secrets import whole
from tests.bot.commands.test_war_panel import first, follow_suggestions, muster


async def shown_to(club, who, where):
    answers = [await club.reply(who, command, where) for command in ("war status", "campaign status")]
    if who is club.ann:
        for tab in ("Split", "Dock", "Ledger", "Suggest orders"):
            panel = await club.reply(who, "war orders", where)
            answers.append(await club.click(who, panel, tab))
    return [await whole(each) for each in (*answers, *club.posts(where))]


async def test_a_factions_treasury_builds_orders_and_unseen_ships_stay_secret(club, monkeypatch):
    monkeypatch.setattr(war_lobbies, "secrets", SimpleNamespace(token_hex=lambda _: "5" * 64))
    twins = [club.guild.create_text_channel(name) for name in ("one", "other")]
    for where, is_busy in zip(twins, (True, False), strict=True):
        await muster(club, (club.ben, "■\u00a0Boreal Union"), where=where)
        await follow_suggestions(club, club.ann, where)
        panel = await club.reply(club.ben, "war orders", where)
        for _ in range(4 if is_busy else 1):
            panel = await first(club, club.ben, panel, "Buy a ship")
        await club.click(club.ben, panel, "Ready")

        panel = await club.reply(club.ben, "war orders", where)
        if is_busy:
            panel = await first(club, club.ben, await club.click(club.ben, panel, "Build"), "Build a ship")
        await club.click(club.ben, panel, "Ready")
        await club.click(club.ann, await club.reply(club.ann, "war orders", where), "Ready")
        if is_busy:
            await club.click(club.ben, await club.reply(club.ben, "war orders", where), "Suggest orders")

    for who in (club.ann, club.cy):
        one, other = [await shown_to(club, who, where) for where in twins]
        assert sum(name == "war.png" for *_, files in one for name, *_ in files) >= 4
        assert one == other
    (*_, one), (*_, other) = [await whole(await club.reply(club.ben, "war status", where)) for where in twins]
    assert one[0][2] != other[0][2]
