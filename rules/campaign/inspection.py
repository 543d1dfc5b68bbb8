"""A ship's sheet and its looks, while it is in harbour."""

from dataclasses import replace
from typing import Any

from rules.battle.battle_setup import Entry
from rules.battle.scene import Looks
from rules.battle.sheet import Sheet
from rules.battle.system import AnySystem
from rules.campaign.fleet import FleetShip
from rules.dice.source import SeededDice
from rules.library.designs import Blueprint
from rules.library.stock import scenario_named
from rules.ranks import REGULAR
from rules.refusal import Refusal


def harbour_sheet(ship: FleetShip) -> Sheet | None:
    if not ship.record.design or not ship.is_afloat:
        return None
    entry = Entry(
        side="A",
        name=ship.name,
        design=ship.record.design,
        battles=ship.battles,
        damage=ship.record.damage,
        bonus=ship.bonus,
    )
    try:
        return _sheet(ship.system, entry)
    except Refusal:
        # A hulk with no hull left cannot be laid on a board. Its damage is still told in words.
        return None


def looks(ship: FleetShip) -> Looks | None:
    """As a map would show it when new."""
    if not ship.record.design:
        return None
    entry = Entry(side="A", name=ship.name, design=ship.record.design, battles=ship.battles)
    try:
        sight, code = _laid_out(ship.system, entry)
    except Refusal:
        return None
    return ship.system.chart.looks(sight, code)


def design_sheet(blueprint: Blueprint) -> Sheet:
    """A new ship of the design, with a Regular crew."""
    design = blueprint.design
    entry = Entry(side="A", name=design.name, design=design.model_dump(mode="json"), battles=REGULAR.battles)
    return _sheet(blueprint.system, entry)


def _sheet(system: AnySystem, entry: Entry) -> Sheet:
    return replace(system.display.sheet(*_laid_out(system, entry)), situation=())


def _laid_out(system: AnySystem, entry: Entry) -> tuple[Any, str]:
    """Systems draw ships that are on a board, so this one is laid beside the duel's. Gives the sight, and its code."""
    battle_setup = scenario_named(f"{system.id}/duel").battle_setup([])
    first = battle_setup.entries[0]
    entries = (*battle_setup.entries, entry.but(side=first.side, commander=first.commander))
    board, _ = system.deployment.deploy(battle_setup.but(entries=entries), SeededDice(0))
    code = next(each.code for each in board.ships.values() if each.entry == len(battle_setup.entries))
    return board.seen_by(first.side), code
