"""A ship's sheet while it is in harbour."""

from dataclasses import replace

from rules.battle.muster import Entry
from rules.battle.sheet import Sheet
from rules.campaign.fleet import FleetShip
from rules.dice.source import SeededDice
from rules.library.stock import scenario_named
from rules.refusal import Refusal


def harbour_sheet(ship: FleetShip) -> Sheet | None:
    """Systems draw ships that are on a board, so this one is laid beside the duel's, and its place left out."""
    if not ship.record.design or not ship.is_afloat:
        return None
    muster = scenario_named(f"{ship.system.id}/duel").muster([])
    first = muster.entries[0]
    entry = Entry(
        side=first.side,
        commander=first.commander,
        name=ship.name,
        design=ship.record.design,
        battles=ship.battles,
        damage=ship.record.damage,
        bonus=ship.bonus,
    )
    try:
        board, _ = ship.system.deploy(muster.but(entries=(*muster.entries, entry)), SeededDice(0))
    except Refusal:
        # A hulk with no hull left cannot be laid on a board. Its damage is still told in words.
        return None
    code = next(each.code for each in board.ships.values() if each.entry == len(muster.entries))
    return replace(ship.system.sheet(ship.system.see(board, first.side), code), facts=())
