"""One of two bots on a database, each with a simulated Discord. It reads steps, and answers in JSON."""

import asyncio
import json
import sys

import simcord

from bot.store.database import Database
from tests.club import Clock, open_club


async def main(url, shard):
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
    clock = Clock()
    Database.now = lambda _: clock.now
    print(json.dumps("loaded"), flush=True)
    sys.stdin.readline()
    async with open_club(url, clock, shard_count=2, shard_ids=shard) as club:
        # Both simulations hand out the same ids, unless their clocks differ.
        await club.env.advance_time(int(shard) + 1)
        channel = club.channel = club.guild.create_text_channel("war")

        async def begin():
            await club.begin("univer6/duel", club.ben, deadline="1h")
            await club.say(club.ann, "move", ship="A1", order="F")  # A quiet phase would leave no report.
            club.env.inject_error("POST", "/channels/*/messages", status=500, times=1)
            for who in (club.ann, club.ben):
                await club.ready(who)

        steps = {"begin": begin, "wait": lambda: club.wait(1)}
        while step := sys.stdin.readline().strip():
            await steps[step]()
            paths = {request.path for request in club.env.http_requests if request.path.startswith("/channels/")}
            seen = {
                "channel": channel.id,
                "asked_about": sorted({int(path.split("/")[2]) for path in paths}),
                "posts": [post.embeds[0].title if post.embeds else post.content for post in club.posts()],
            }
            print(json.dumps(seen), flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
