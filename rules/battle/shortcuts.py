"""Whole sets of orders at a stroke: suggested, repeated or pasted."""

import re
from random import Random

from rules.battle import pilots
from rules.battle.board import Phase
from rules.battle.orders import commanded
from rules.battle.view import AnyView
from rules.refusal import Refusal


def suggested(view: AnyView, random: Random) -> dict[str, str]:
    """The autopilot's plan for the phase. In the move phase it adds fire, so that the round needs only one visit."""
    lines = pilots.plan(view, "expert", random)
    if view.phase is Phase.MOVE:
        for code in view.own_ships():
            if not view.has_order(code, Phase.FIRE) and (choices := view.choices(code, Phase.FIRE)):
                lines[code] = "; ".join(filter(None, [lines.get(code), choices[0].text]))
    if not lines:
        raise Refusal("Your ships have nothing to decide in this phase. Press Ready.")
    return lines


def as_last_round(view: AnyView) -> dict[str, str]:
    lines = {
        code: "; ".join(
            order.text for kind, order in view.last_round.get(code, {}).items() if view.can_order(code, kind)
        )
        for code in view.own_ships()
    }
    if not any(lines.values()):
        raise Refusal("You gave no orders last round that could be repeated now. Try Suggest orders.")
    return {code: line for code, line in lines.items() if line}


def pasted(view: AnyView, block: str) -> dict[str, str]:
    """A line for each ship, starting with its code, or its name and a colon. `all` serves those with no line."""
    own: dict[str, list[str]] = {}
    for_all: list[str] = []
    for number, line in enumerate(block.splitlines(), 1):
        if not (line := line.strip().lstrip("-*• ")):
            continue
        found = re.fullmatch(r"(?i)([a-d][0-9]{1,3}[a-z]?|all)\b\s*:?(.*)", line) or re.fullmatch(r"(.+?):(.*)", line)
        try:
            if not found:
                raise Refusal("Start it with the ship, as in “A1: close B1; fire best”.")
            if not (order := found[2].strip()):
                continue
            if found[1].lower() == "all":
                for_all.append(order)
            else:
                own.setdefault(commanded(view, found[1])[0], []).append(order)
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from None
    lines = {code: "; ".join(own.get(code) or for_all) for code in view.own_ships() if code in own or for_all}
    if not lines:
        raise Refusal("There were no orders in that. Write one line a ship, as in “A1: close B1; fire best”.")
    return lines
