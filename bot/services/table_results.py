"""What a record form says of a war's battle. The form knows owners, and the war factions."""

from collections.abc import Sequence

from bot.services import front_results
from bot.services.commissions import Stored
from bot.services.front_results import WarBattle
from bot.store.database import Session
from rules.campaign.campaign import Happening
from rules.campaign.draft import Form
from rules.campaign.fleet import FleetShip
from rules.refusal import Refusal
from rules.war import money
from rules.war.state import Letter


def check(fought: WarBattle, form: Form) -> None:
    factions, draft = _factions(fought, form), form.draft
    if len({factions[owner] for owner in draft.winners}) > 1:
        raise Refusal("The winners must all be of one faction. For a draw, choose no winner.")
    for ship in form.ships:
        if ship.id in draft.prizes and factions[draft.prizes[ship.id]] == factions[ship.owner.id]:
            raise Refusal(f"{ship.name} cannot be captured by its own faction. Change that under Prizes.")


def damage(ship: FleetShip, percent: int) -> Stored:
    """What it carries afterwards. A figure below what it came with repairs nothing."""
    if not percent:
        return ship.record.damage
    worn = ship.but(damage=ship.system.shipyard.damaged(ship.design, percent))
    return min(ship, worn, key=money.health).record.damage


async def enter(
    session: Session, fought: WarBattle, form: Form, happening: Happening, prizes: Sequence[FleetShip]
) -> None:
    factions = _factions(fought, form)
    winner = next((factions[owner] for owner in form.draft.winners), None)
    await front_results.enter(session, fought, happening, winner, {ship.id: factions[ship.owner.id] for ship in prizes})


def _factions(fought: WarBattle, form: Form) -> dict[str, Letter]:
    """By owner."""
    return {ship.owner.id: fought.war.war.postings[ship.id].faction for ship in form.fleet}
