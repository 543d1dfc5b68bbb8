"""Campaigns, fleets, designs and crews."""

from collections.abc import Sequence

from discord import Embed

from bot.render.message import Message
from bot.render.text import BRASS, Item, bar, leading, listing, plain
from rules.campaign.fleet import Campaign, CampaignStatus, Deed, FleetShip
from rules.library.designs import Blueprint
from rules.names import counted


def created(campaign: Campaign) -> Message:
    return Message(f"This channel's campaign is **{plain(campaign.name or '')}**. {_gms(campaign)}", public=True)


def status(state: CampaignStatus) -> Message:
    lines = [
        f"{counted(state.battles_fought, 'battle')} fought, {counted(len(state.ships), 'ship')}.",
    ]
    if state.open_in:
        lines.append("Open now in " + " ".join(f"<#{channel}>" for channel in state.open_in[:20]))
    embed = Embed(title=plain(state.campaign.name or "A casual campaign"), description="\n".join(lines), colour=BRASS)
    if best := sorted(state.ships, key=lambda ship: (-ship.battles, -ship.kills))[:10]:
        crews = (f"**{plain(ship.name)}** · {_record(ship)} · {plain(ship.owner_name)}" for ship in best)
        embed.add_field(name="Most experienced crews", value="\n".join(leading(crews, 1024)))
    return Message(_gms(state.campaign), [embed], public=True)


def added(ship: FleetShip) -> Message:
    told = f"**{plain(ship.name)}** ({plain(ship.design_name)}, {ship.rank.name} crew) joins <@{ship.owner}>'s fleet."
    onward = f" Bring it to `/battle start system:{ship.system.id}`." if ship.design else ""
    return Message(told + onward, public=True)


def kept(ships: Sequence[FleetShip]) -> Message:
    intro = f"These are yours now. Bring them to `/battle start system:{ships[0].system.id}`."
    embed, files = listing("Kept", list(map(_fleet_item, ships)), "fleet.txt", intro)
    return Message(embeds=[embed], files=files)


def fleet(owner: str, ships: Sequence[FleetShip]) -> Message:
    if not ships:
        return Message(f"<@{owner}> has no ships here. `/fleet add` builds one, or keep a scenario's survivors.")
    embed, files = listing(
        "Fleet",
        list(map(_fleet_item, ships)),
        "fleet.txt",
        f"{plain(ships[-1].owner_name)}, {counted(len(ships), 'ship')}",
    )
    return Message(embeds=[embed], files=files)


def designs(title: str, blueprints: Sequence[Blueprint]) -> Message:
    items = [
        Item(each.design.name, f"· {each.system.name} · {each.system.outline(each.design)}") for each in blueprints
    ]
    embed, files = listing(title, items, "designs.txt", "Build one with `/fleet add`.")
    return Message(embeds=[embed], files=files)


def crew(ship: FleetShip, record: Sequence[Deed]) -> Message:
    lines = [
        f"{plain(ship.design_name)} · {ship.system.name} · {plain(ship.owner_name)}",
        f"**{_record(ship)}**",
        f"{plain(ship.system.rank_effect(ship.rank))}.",
    ]
    if following := ship.system.ladder(None).next_rank(ship.battles):
        progress = bar(ship.battles - ship.rank.battles, following.battles - ship.rank.battles, 10)
        lines.append(f"{progress} {counted(following.battles - ship.battles, 'more battle')} to {following.name}")
    embed = Embed(title=f"The crew of {plain(ship.name)}", description="\n".join(lines), colour=BRASS)
    embed.add_field(name="Service record", value="\n".join(leading(map(_deed, reversed(record)), 1024)))
    return Message(embeds=[embed], public=True)


def _gms(campaign: Campaign) -> str:
    if not campaign.game_masters:
        return "It has no GM: `/campaign create` names it and makes you one."
    return f"GM: {', '.join(f'<@{gm}>' for gm in campaign.game_masters[:20])}."


def _record(ship: FleetShip) -> str:
    return f"{ship.rank.name}, {counted(ship.battles, 'battle')}, {counted(ship.kills, 'kill')}"


def _fleet_item(ship: FleetShip) -> Item:
    fighting = " · in a battle" if ship.fighting_in else ""
    return Item(ship.name, f"· {ship.design_name} ({ship.system.name}) · {_record(ship)}{fighting}")


def _deed(deed: Deed) -> str:
    earned = [f"+{counted(deed.battles, 'battle')}"] * bool(deed.battles) + [counted(deed.kills, "kill")] * bool(
        deed.kills
    )
    return " · ".join([f"<t:{deed.at}:d> {plain(deed.note)}", *earned])
