"""What a GM may put right. The caller checks who asks, and announces it with the reason."""

from collections.abc import Collection

from rules.battle.proposals import WarCorrection
from rules.names import key, pick
from rules.refusal import Refusal
from rules.war.state import Letter, Stage, War

NOBODY = "nobody"

_LARGEST_CORRECTION = 10
_HOW = (
    "Give points to correct the faction's treasury, a world to make it the holder, "
    "or a world and to, to move its ships from the one to the other."
)


def read_correction(
    war: War, by: str, reason: str, faction: str, points: float | None, world: str, to: str
) -> WarCorrection:
    """From the names as they were typed. It is refused now if it could not be made."""
    if not (reason := " ".join(reason.split())):
        raise Refusal("Give a reason.")
    if (points is None) == (not world) or (to and not world):
        raise Refusal(_HOW)
    factions: dict[str, Letter | None] = {each.name: letter for letter, each in war.factions.items()}
    if world and not to:
        factions[NOBODY] = None
    lettered = {key(letter): letter for letter in war.factions}
    worlds = {each.name: each.id for each in war.map.worlds}
    correction = WarCorrection(
        by=by,
        reason=reason,
        faction=lettered.get(key(faction)) or pick(faction, factions, "faction"),
        points=points,
        world=pick(world, worlds, war.map.noun) if world else None,
        to=pick(to, worlds, war.map.noun) if to else None,
    )
    if corrected(war, correction).holders == war.holders and world and not to:
        raise Refusal("That is who holds it already.")
    if world and correction.world == correction.to:
        raise Refusal(f"Name another {war.map.noun} for them to move to.")
    return correction


def corrected(war: War, correction: WarCorrection) -> War:
    faction, world = correction.faction, correction.world
    if world is None:
        assert faction
        return correct_treasury(war, faction, correction.points or 0, correction.reason)
    if correction.to is None:
        return correct_holder(war, world, faction)
    # With no ship there it does nothing, since a refusal would tell the GM a secret.
    there = [id for id, posting in war.postings.items() if (posting.faction, posting.world) == (faction, world)]
    return correct_position(war, there, correction.to)


def worded(war: War, correction: WarCorrection) -> str:
    """To follow “asks to”. It tells no secret, so it is for everyone."""
    whom = f"the {war.factions[correction.faction].name}" if correction.faction else ""
    if correction.world is None:
        points = correction.points or 0
        amount = f"{round(abs(points), 2):,.10g} points"
        what = f"give {amount} to {whom}" if points > 0 else f"take {amount} from {whom}"
    elif correction.to is None:
        world = war.map.name(correction.world)
        what = f"give {world} to {whom}" if whom else f"make {world} neutral"
    else:
        what = f"move any ships of {whom} at {war.map.name(correction.world)} to {war.map.name(correction.to)}"
    return f"{what} ({correction.reason})"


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
