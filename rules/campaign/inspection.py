"""A ship's sheet while it is in harbour."""

from dataclasses import replace

from rules.battle.battle_setup import Entry
from rules.battle.sheet import Sheet
from rules.campaign.fleet import FleetShip
from rules.dice.source import SeededDice
from rules.library.stock import scenario_named
from rules.refusal import Refusal


def harbour_sheet(ship: FleetShip) -> Sheet | None:
    """Systems draw ships that are on a board, so this one is laid beside the duel's, and its place left out."""
    if not ship.record.design or not ship.is_afloat:
        return None
    battle_setup = scenario_named(f"{ship.system.id}/duel").battle_setup([])
    first = battle_setup.entries[0]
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
        board, _ = ship.system.deployment.deploy(
            battle_setup.but(entries=(*battle_setup.entries, entry)), SeededDice(0)
        )
    except Refusal:
        # A hulk with no hull left cannot be laid on a board. Its damage is still told in words.
        return None
    code = next(each.code for each in board.ships.values() if each.entry == len(battle_setup.entries))
    return replace(ship.system.display.sheet(board.seen_by(first.side), code), situation=())
