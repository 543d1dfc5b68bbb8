"""The last post of a battle: the result, what the crews earned, and the means to check the dice."""

from discord import ButtonStyle, Embed

from bot.render.message import Action, Button, File, Message
from bot.render.status import verdict
from bot.render.text import BRASS, FILE_BYTES, Item, listing, mention, plain
from rules.battle.view import AnyView
from rules.campaign.experience import Aftermath, Service
from rules.names import counted


def ending(view: AnyView, aftermath: Aftermath, log: bytes, battle: int) -> Message:
    assert view.result
    people = [player for player in view.players.values() if not player.pilot]
    winners = ", ".join(mention(player) for player in view.players.values() if player.side == view.result.winner)
    crews = [each for each in aftermath.services if not view.players[each.entry.commander].pilot]
    crews.sort(key=lambda each: each.promotion(view.system) is None)

    keepable = any(aftermath.keepable(player.id) for player in people)
    offer = "Press **Keep my ships** to add your survivors to your fleet, with this battle to their credit.\n"
    earned, files = listing("The crews", [_crew(view, each) for each in crews], "crews.txt", offer * keepable)

    result = Embed(
        title=f"{plain(view.title)} · {verdict(view)}",
        description=f"{plain(view.result.reason)} It ended in round {view.round}.",
        colour=BRASS,
    ).add_field(name="Check the dice", value=f"Seed: `{view.seed}`\nSHA-256 of the log: `{aftermath.digest}`")
    if len(log) <= FILE_BYTES:
        files.append(File(f"battle-{battle}.jsonl", log))
    others = " ".join(mention(player) for player in people if player.side != view.result.winner)
    return Message(
        content=f"**The battle is over.** {f'Victory to {winners}.' if winners else 'It is a draw.'} {others}".strip(),
        embeds=[result, earned],
        files=files,
        controls=[Button("Keep my ships", Action.KEEP, (battle,), ButtonStyle.success)] * keepable,
        pings=[player.id for player in people],
    )


def _crew(view: AnyView, service: Service) -> Item:
    ladder, total = service.ladder(view.system), service.entry.battles + service.earned
    if not service.survived:
        told = "is lost with all hands"
    elif not service.counts:
        told = "earns nothing, since battles against the autopilot do not count here"
    elif not service.took_part:
        told = "took no part, and earns nothing"
    elif promotion := service.promotion(view.system):
        told = f"is promoted from {ladder.rank(service.entry.battles).name} to {promotion.name} ⭐"
    else:
        told = f"has {counted(total, 'battle')} now, and is {ladder.rank(total).name}"
    if service.captor or (service.destroyed and service.survived):
        told = f"is {'captured' if service.captor else 'destroyed'}. Its crew gets home, and {told}"
    kills = f" · {counted(service.kills, 'kill')}" if service.kills else ""
    return Item(f"{service.code} {service.entry.name}", told + kills)
