"""Which orders are legal now, and what a player can expect of them."""

from collections.abc import Sequence

from rules.battle.board import Phase
from rules.battle.state import Order
from rules.battle.system import Checked
from rules.battle.view import View
from rules.geometry.hexes import COMPASS, distance, label
from rules.names import counted
from rules.refusal import Refusal
from rules.systems.univer6 import convoy
from rules.systems.univer6.board import Space, Spacecraft
from rules.systems.univer6.helm import Course, follow, plot
from rules.systems.univer6.orders import RUN, Aim, Fire, Move, Path, read_fire, read_line, read_move
from rules.systems.univer6.steps.gunnery import declare, share_out
from rules.systems.univer6.targets import in_range, odds_in_words
from rules.tabletop.orders import BEST, NEAREST, Keep, present


def has_choice(space: Space, code: str, phase: Phase) -> bool:
    ship = space.ships[code]
    return bool(ship.move if phase is Phase.MOVE else in_range(space, ship))


def check(view: View[Space], code: str, line: str, standing: bool) -> Sequence[Checked]:
    ship = view.sight.ships[code]
    checked = []
    for order in read_line(line):
        if isinstance(order, Fire):
            _check_fire(view.sight, ship, order, _ranges_are_known(view, standing))
        else:
            _check_move(view.sight, ship, order)
        checked.append(Checked(order.kind, Order(text=str(order), complete=not _spare_shots(ship, order))))
    return checked


def expect(view: View[Space], code: str, text: str, standing: bool) -> str:
    space, ship, (order,) = view.sight, view.sight.ships[code], read_line(text)
    if isinstance(order, Path):
        course = follow(ship.at, ship.facing, order.steps)
        blockers = [other.code for other in space.afloat() if other.at == course.end and other.code != code]
        return where(course) + "".join(f", or stops short if {other} is still there" for other in blockers)
    if not isinstance(order, Fire):
        return f"as things stand, {where(plot(space, ship, order))}"
    if _ranges_are_known(view, standing):
        notes = [
            f"{counted(shots, 'shot')} at {target}, {odds_in_words(ship, space.ships[target], shots)}"
            for target, shots in declare(space, ship, order)[0].items()
        ]
    else:
        named = [
            (space.ships.get(aim.target), shots)
            for aim, shots in zip(order.aims, share_out(order, ship.shots), strict=True)
        ]
        notes = [f"{target.code}: {odds_in_words(ship, target, shots)}" for target, shots in named if target]
        if named:
            notes.append(f"if within {counted(ship.range, 'hex', 'hexes')} once ships have moved")
    if spare := _spare_shots(ship, order):
        notes.append(f"{counted(spare, 'shot')} still free for another /fire with shots")
    return "; ".join(notes)


def leaves_map(view: View[Space], code: str) -> bool:
    order = view.order(code, Path.kind)
    return plot(view.sight, view.sight.ships[code], read_move(order.text if order else None)).leaves_map


def aim(view: View[Space], code: str, target: str, weapon: str | None, shots: int | None) -> str:
    if weapon:
        raise Refusal("A Univer6 ship has one battery, so leave out the weapon. To split its fire, give shots.")
    if shots is None:
        return target if target.lower().startswith(("hold fire", "fire ")) else f"fire {target}"
    if target.lower() not in (BEST, NEAREST):
        target = view.ship(target, enemy=True).code
    (added,) = read_fire(f"fire {target} {shots}").aims
    earlier = view.orders.get(code, {}).get(Fire.kind)
    kept = (
        each for each in read_fire(earlier.text if earlier else None).aims if each.shots and each.target != added.target
    )
    return str(Fire((*kept, added)))


def where(course: Course) -> str:
    if course.leaves_map:
        return "leaves the map, and the battle for good"
    return f"ends at {label(course.end)} facing {COMPASS[course.facing]}"


def _ranges_are_known(view: View[Space], standing: bool) -> bool:
    return view.phase is Phase.FIRE and not standing


def _spare_shots(ship: Spacecraft, order: Move | Fire) -> int:
    return ship.shots - sum(share_out(order, ship.shots)) if isinstance(order, Fire) and order.aims else 0


def _check_move(space: Space, ship: Spacecraft, order: Move) -> None:
    if isinstance(order, Path):
        if len(order.steps) > ship.move:
            raise Refusal(
                f"That takes {counted(len(order.steps), 'move')}, and {ship.code}'s Max Move is {ship.move}: "
                f"each hex and each turn costs 1. The nearest legal order is “{Path(order.steps[: ship.move])}”."
            )
        return
    if not ship.move:
        raise Refusal(f"{ship.code} has no Engine cells left, so it can only “hold”.")
    if order == RUN and not convoy.carries_the_goal(space, ship):
        raise Refusal(f"“run” takes a convoy's cargo to the haven, and {ship.code} has none. Try “evade” or “flee”.")
    if isinstance(order, Keep) and order.target == ship.code:
        raise Refusal(f"{ship.code} cannot steer by itself. Name another ship, or order “hold”.")
    if isinstance(order, Keep):
        present(space, order.target)


def _check_fire(space: Space, ship: Spacecraft, order: Fire, settled: bool) -> None:
    if not order.aims:
        return
    if not ship.shots:
        raise Refusal(f"{ship.code} has under 5 Weapons cells, so it cannot fire.")
    ordered = sum(aim.shots or 1 for aim in order.aims)
    if ordered > ship.shots:
        raise Refusal(
            f"“{order}” needs {ordered} shots, and {ship.code} has {ship.shots}. "
            f"“{Fire((Aim(order.aims[-1].target),))}” would use them all."
        )
    for target in (*(aim.target for aim in order.aims), *order.reserves):
        _check_target(space, ship, target, settled)


def _check_target(space: Space, ship: Spacecraft, named: str, settled: bool) -> None:
    target = present(space, named, enemy_of=ship.side)
    if not settled or (target and distance(ship.at, target.at) <= ship.range):
        return
    if not (reachable := in_range(space, ship)):
        raise Refusal(f"No enemy is within {ship.code}'s range of {ship.range}, so it can only “hold fire”.")
    if target:
        raise Refusal(
            f"{named} is {distance(ship.at, target.at)} hexes away, and {ship.code}'s range is {ship.range}. "
            f"In range: {', '.join(enemy.code for enemy in reachable)}."
        )
