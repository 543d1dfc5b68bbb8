"""A Univer6 design."""

from collections.abc import Mapping

from rules.battle.board import Design

LEAST_SKILL, MOST_SKILL = 5, 95


class ShipClass(Design):
    grid: str
    cargo_log: Mapping[str, str]
    reinforcing: int
    eye: int
    ace: int
    meat: int
    brawl: int
