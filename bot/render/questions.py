"""What a player is asked before something that cannot be taken back."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from discord import ButtonStyle

from bot.render import routes
from bot.render.message import Button, Message
from bot.render.orders import PERILS
from bot.render.status import moment
from bot.render.text import CONTENT, clip, plain
from rules.battle.board import Phase
from rules.battle.slips import Slips
from rules.battle.state import Readiness
from rules.battle.view import AnyView, BattleStatus
from rules.names import listed


def before_ready(
    seen: BattleStatus, readiness: Readiness, slips: Slips, is_unseen: bool, on_panel: bool = False
) -> Message:
    view = seen.view
    lines = ["**You are not ready yet.**"]
    if is_unseen:
        passed = "round" if readiness is Readiness.ROUND else "phase"
        lines.append(
            f"The battle has just moved on. It is now {moment(view).lower()}, and Ready would pass this {passed}."
        )
    lines += _slips(view, slips)
    asked = seen.battle, view.wait, readiness
    mend = routes.PANEL_READY(*asked, "mend") if on_panel else routes.MEND_AND_READY(*asked)
    anyway = routes.PANEL_READY(*asked, "anyway") if on_panel else routes.READY_ANYWAY(*asked)
    remedies = [Button(_remedy(slips), mend, ButtonStyle.success)] if slips.remedy else []
    controls = [
        *remedies,
        Button("Orders", routes.ORDERS(), ButtonStyle.primary),
        Button("Ready anyway", anyway),
    ]
    return Message(clip("\n".join(lines), CONTENT), controls=controls, in_place=on_panel)


def before_surrender(seen: BattleStatus, ships: Sequence[str]) -> Message:
    view = seen.view
    has_allies = any(ship.side == view.viewer and ship.code not in ships for ship in view.sight.afloat())
    outcome = "Your side fights on without you." if has_allies else "Your side will have no ships left."
    controls = [
        Button("Break off", routes.BREAK_OFF(seen.battle, view.wait), ButtonStyle.primary),
        Button("Surrender", routes.SURRENDER(seen.battle, view.wait), ButtonStyle.danger),
        Button("Fight on", routes.FIGHT_ON(seen.battle, view.wait)),
    ]
    has_mates = any(id != view.player and view.players[id].side == view.viewer for id in view.people)
    lines = [
        "**Break off** takes your whole side out of the battle, which it loses. Ships that can move go home, "
        f"and the rest surrender.{' Team-mates who have ships must agree.' if has_mates else ''}",
        f"**Surrender** gives up {listed(ships)} where {'it lies' if len(ships) == 1 else 'they lie'}. {outcome}",
        "Either way the crews come home with what they have earned. You cannot take this back on your own.",
    ]
    return Message("\n".join(lines), controls=controls)


def _slips(view: AnyView, slips: Slips) -> Iterator[str]:
    for crashes, peril in PERILS.items():
        strays = {code: order for code, order in slips.straying.items() if (code in slips.crashing) == crashes}
        for order, ships in _by_order(strays).items():
            saved = f"The green button orders **{plain(order)}** instead." if order else "No usual move can prevent it."
            yield f"{ships} {peril}. {saved}"
    for order, ships in _by_order(slips.idle).items():
        is_early = view.phase is Phase.MOVE and not view.decision
        reach = "may have an enemy in reach this round" if is_early else "can reach an enemy"
        yield f"{ships} {reach}, but would not fire without an order. The green button orders **{plain(order)}**."


def _by_order(orders: Mapping[str, str]) -> dict[str, str]:
    ships = defaultdict(list)
    for code, order in orders.items():
        ships[order].append(code)
    return {order: f"`{' '.join(codes)}`" for order, codes in ships.items()}


def _remedy(slips: Slips) -> str:
    if not any(slips.straying.values()):
        return "Fire, then Ready"
    remedy = "Steer clear" if slips.crashing else "Stay on the map"
    return f"{remedy} and fire, then Ready" if slips.idle else f"{remedy}, then Ready"
