"""The last post of a battle: the result, what the crews earned, and the means to check the dice."""

import gzip
from collections import Counter
from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.render import routes
from bot.render.message import Button, File, Message
from bot.render.pictures.replay import draw_replay
from bot.render.status import side_name, verdict
from bot.render.text import BRASS, FILE_BYTES, Item, listing, mention, plain
from rules.battle.board import Side
from rules.battle.proof import BattleExport
from rules.battle.view import AnyView
from rules.campaign.experience import Aftermath, Service
from rules.names import counted
from rules.ranks import REGULAR


def ending(view: AnyView, aftermath: Aftermath, export: BattleExport, battle: int) -> Message:
    assert view.result
    people = [player for player in view.players.values() if not player.pilot]
    ids = {player.id for player in people}
    crews = [each for each in aftermath.services if each.entry.fleet_id or ids & {each.commander, each.entry.commander}]
    crews.sort(key=lambda each: each.promotion(view.system) is None)
    keepable = any(map(aftermath.keepable, ids))
    offer = "Press **Keep my ships** to add your survivors to your fleet, with this battle to their credit.\n"
    if any(each.entry.battles > REGULAR.battles for id in ids for each in aftermath.keepable(id)):
        offer += f"A rank above {REGULAR.name} was the scenario's, so such a crew is kept as {REGULAR.name}.\n"
    earned, files = listing(
        "The crews", [_crew(view, each) for each in crews], "crews.txt", offer if keepable else "", limit=3000
    )

    result = Embed(
        title=f"{plain(view.title)} · {verdict(view)}",
        description=f"{plain(view.result.reason)} It ended in round {view.round}.",
        colour=BRASS,
    )
    for side in view.sight.sides():
        result.add_field(name=side_name(side), value=_account(view, aftermath, side))
    check = (
        f"Seed: `{view.seed}`\nSHA-256 of the log: `{aftermath.digest}`\n`quarterdeck verify` checks the attached file."
    )
    result.add_field(name="Check the dice", value=check, inline=False)

    winners = ", ".join(mention(player) for player in view.players.values() if player.side == view.result.winner)
    others = ", ".join(mention(player) for player in people if player.side != view.result.winner)
    outcome, joint = (f"Victory to {winners}", ", over") if winners else (verdict(view), ":")
    return Message(
        content=f"**The battle is over.** {outcome}{f'{joint} {others}' if others else ''}.",
        embeds=[result, earned] if crews else [result],
        files=[export_file(export, battle), *files],
        controls=[Button("Keep my ships", routes.KEEP_SHIPS(battle), ButtonStyle.success)] if keepable else [],
        pings=list(ids),
    )


def export_file(export: BattleExport, battle: int) -> File:
    content = export.model_dump_json().encode()
    if len(content) > FILE_BYTES:
        return File(f"battle-{battle}.json.gz", gzip.compress(content))
    return File(f"battle-{battle}.json", content)


def replay(frames: Sequence[tuple[int, AnyView]]) -> Message:
    scenes = [
        (f"Round {round}" if round else "The start", view.system.chart.scene(view, None)) for round, view in frames
    ]
    picture = File("replay.gif", draw_replay(scenes), f"The map, from the start to round {frames[-1][0]}.")
    return Message(embeds=[Embed(title="Replay", colour=BRASS).set_image(url=picture.url)], files=[picture])


def _account(view: AnyView, aftermath: Aftermath, side: Side) -> str:
    ships = [each for each in aftermath.services if each.entry.side == side]
    fates = Counter(
        "captured" if each.captured else view.sight.ships[each.code].fate
        for each in ships
        if each.code in view.sight.ships
    )
    unharmed = "Called off, so no loss counts" if view.result and view.result.called_off else "No losses"
    lines = [", ".join(f"{number} {fate}" for fate, number in fates.items() if fate) or unharmed]
    if side in aftermath.luck:
        (scored, expected), unit = aftermath.luck[side], view.system.display.luck_in
        lines.append(f"Luck {scored / expected - 1:+.0%}: {scored:g} {unit}, against {expected:.1f} expected")
    return "\n".join(lines)


def _crew(view: AnyView, service: Service) -> Item:
    ladder, total = service.ladder(view.system), service.entry.battles + service.earned
    if not service.survived:
        told = "is lost with all hands"
    elif not service.counts:
        told = "earns nothing, since battles against the autopilot do not count here"
    elif not service.took_part:
        told = "took no part"
    elif promotion := service.promotion(view.system):
        told = f"is promoted from {ladder.rank(service.entry.battles).name} to {promotion.name} ⭐"
    else:
        told = f"is {ladder.rank(total).name}, {counted(total, 'battle')}"
    if service.captured or (service.destroyed and service.survived):
        fate = "captured" if service.captured else "destroyed"
        if service.prize:
            fate += f", and joins its captor's fleet as {service.prize}"
        told = f"is {fate}. Its crew gets home, and {told}"
    kills = f" · {counted(service.kills, 'kill')}" if service.kills else ""
    return Item(f"{service.code} {service.entry.name}", told + kills)
