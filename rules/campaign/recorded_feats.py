"""The feats that the record of a battle fought elsewhere is enough to prove."""

from collections.abc import Sequence

from rules.campaign.draft import Draft
from rules.campaign.fleet import FleetShip, Status
from rules.campaign.honours import Showing, feats


def recorded_feats(draft: Draft, ships: Sequence[FleetShip]) -> dict[int, tuple[str, ...]]:
    """By ship. The winners are one side, and every other fleet is its own."""
    is_one_system = len({ship.record.system_id for ship in ships}) == 1
    points = {ship.id: ship.points if is_one_system else None for ship in ships}
    sides = {ship.id: "winners" if ship.owner.id in draft.winners else ship.owner.id for ship in ships}
    lost = [ship.id for ship in ships if draft.fate(ship.id) is not Status.ACTIVE]

    def showing(ship: FleetShip) -> Showing:
        kills = draft.kills.get(ship.id, 0)
        # It does not say who beat whom, so a ship's kills are taken to be the cheapest that they could be.
        victims = sorted(points[id] or 0 for id in lost if sides[id] != sides[ship.id])
        # It names the fleet that took a prize, and not the ship.
        is_captor = ship.owner.id in draft.prizes.values()
        return Showing(
            side=sides[ship.id],
            points=points[ship.id],
            won=ship.owner.id in draft.winners,
            came_home=draft.fate(ship.id) is Status.ACTIVE,
            kills=kills,
            dearest_kill=victims[kills - 1] if 0 < kills <= len(victims) else 0,
            took_prize=is_captor and sum(each.owner.id == ship.owner.id for each in ships) == 1,
        )

    showings = [showing(ship) for ship in ships]
    return dict(zip(points, feats(showings), strict=True))
