"""Honours that a GM gives or withdraws. Those that are earned come with their battle."""

from bot.services import engagements
from bot.services.access import changing, reading
from bot.services.caller import Caller
from rules.campaign.campaign import Notice, some_of
from rules.campaign.honours import HONOURS, title_for
from rules.names import counted
from rules.refusal import Refusal


async def award(caller: Caller, typed: str, honour: str, reason: str, withdraw: bool) -> Notice:
    reason = " ".join(reason.split())
    async with changing(caller) as context:
        context.require_gm("award or withdraw an honour")
        ship = await context.ship(typed, publicly=True)
        if ship.fighting_in:
            raise Refusal(f"{ship.name} is in a battle. Try again when that is over.")
        if not reason:
            raise Refusal("Give a reason.")
        held = [each.title for each in (await context.ledger.honours([ship]))[ship.id]]
        title, crew = title_for(honour, held), f"{ship.name}'s crew"
        if not withdraw:
            notice = await context.announce(f"awarded the honour {title} to {crew} ({reason}).")
            cause, citation = engagements.cause(notice.entry), f"{caller.name}: {reason}"
            await context.ledger.credit([ship.honour(cause, context.session.now, title, citation)])
            return notice
        if await context.ledger.withdraw_honour(ship.crew.number, title):
            return await context.announce(f"withdrew the honour {title} from {crew} ({reason}).")
        if title in held:
            raise Refusal(f"{title} comes with the crew's {counted(ship.kills, 'kill')}. Take kills away to remove it.")
        raise Refusal(f"{crew} has no honour called {title}. It has {some_of(held)}.")


async def titles(caller: Caller, typed: str) -> list[str]:
    """Those that the ship's crew holds, then the other usual ones."""
    async with reading(caller) as context:
        ship = await (await context.known()).find(typed)
        held = (await context.ledger.honours([ship]))[ship.id] if ship else []
    return list(dict.fromkeys([*(each.title for each in held), *HONOURS]))
