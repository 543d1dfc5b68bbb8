"""A digest for a player who is coming back to a battle."""

from dataclasses import dataclass

from rules.tabletop.digest import Digest


@dataclass(frozen=True)
class CatchUp:
    round: int
    """The round that it starts in."""
    starts_at_orders: bool
    """False if the player has given none, or their last were undone or are too long ago."""
    digest: Digest
