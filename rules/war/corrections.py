"""What a GM may put right. The caller checks who asks, and announces it with the reason."""

from collections.abc import Collection

from rules.refusal import Refusal
from rules.war.state import Letter, Stage, War

_LARGEST_CORRECTION = 10


def correct_treasury(war: War, faction: Letter, change: float, reason: str) -> War:
    """It may go below nothing, since a refusal would tell the GM a secret. Orders that it cannot pay for lapse."""
    _require_begun(war)
    most = _LARGEST_CORRECTION * war.budget
    if not 0.01 <= abs(change) <= most:
        raise Refusal(f"Give a number of points to add or take away, other than 0 and at most {most:,.10g}.")
    return war.paid(faction, "correction", change, f"GM: {reason}")


def correct_holder(war: War, world: int, faction: Letter | None) -> War:
    """With no faction, it is neutral again."""
    _require_begun(war)
    if world in war.map.homes:
        raise Refusal(f"{war.map.name(world)} is a home, which never changes hands. Choose another {war.map.noun}.")
    others = {each: holder for each, holder in war.holders.items() if each != world}
    return war.but(holders=others | {world: faction} if faction else others)


def correct_position(war: War, ships: Collection[int], world: int) -> War:
    """Any move that they had been given is taken back."""
    _require_begun(war)
    if war.stage is Stage.BATTLES:
        raise Refusal("Ships cannot be moved while a turn's battles are open. Try again when the next turn begins.")
    if not war.postings.keys() >= set(ships):
        raise Refusal("Only a ship that is in the war can be moved on its map.")
    orders = {
        letter: each.but(moves={id: to for id, to in each.moves.items() if id not in ships})
        for letter, each in war.orders.items()
    }
    return war.but(postings={**war.postings, **{id: war.postings[id].but(world=world) for id in ships}}, orders=orders)


def _require_begun(war: War) -> None:
    war.require_running()
    if war.stage is Stage.LOBBY:
        raise Refusal("The war has not begun, so there is nothing to correct.")
