"""What a player can expect of an order."""

from collections.abc import Iterator

from rules.battle.parts import Plotted
from rules.battle.view import View
from rules.geometry.hexes import label
from rules.names import counted
from rules.systems.univer6.board import Space, Spacecraft
from rules.systems.univer6.checks import spare_shots
from rules.systems.univer6.helm import Course, by_hand, plot
from rules.systems.univer6.orders import HOLD, Move, Path
from rules.systems.univer6.steps.gunnery import declare, share_out
from rules.systems.univer6.targets import odds_in_words
from rules.tabletop.event_text import compass
from rules.tabletop.forecast import Forecast, if_blocked, if_hidden, may_reach
from rules.tabletop.goals import Leave
from rules.tabletop.orders import Dash, Fire


class Univer6Forecast(Forecast[Space, Spacecraft]):
    def expect(self, view: View[Space], code: str, order: Move | Fire, standing: bool) -> str:
        space, ship = view.sight, view.sight.ships[code]
        if isinstance(order, Path):
            course = by_hand(space, ship, order.steps)
            told = f"{course.cut}, and {where(course)}" if course.cut else where(course)
            return told + if_blocked(space, code, course.end)
        if isinstance(order, Fire):
            return "; ".join(_of_fire(space, ship, order, view.ranges_are_known(standing)))
        return f"{where(plot(space, ship, order))}, as things stand"

    def course(self, view: View[Space], code: str) -> Plotted:
        course = plot(view.sight, view.sight.ships[code], view.order_for(code, HOLD))
        return Plotted(course.track, 60 * course.facing)

    def leaves_map(self, view: View[Space], code: str) -> bool:
        """Any other order steers to stay on the map, and plotting it is slow."""
        order = view.order_for(code, HOLD)
        return (isinstance(order, Path | Leave) or order == Dash("flee")) and super().leaves_map(view, code)

    def why_no_shot(self, view: View[Space], code: str, enemy: str) -> str:
        ship = view.sight.ships[code]
        return (
            (if_hidden(view.sight, code, enemy) or f"too far: it reaches {ship.range}")
            if ship.shots
            else "no weapon is left"
        )

    def has_shot(self, view: View[Space], ship: Spacecraft) -> bool:
        return bool(ship.shots) and may_reach(view, ship, ship.range, lambda each: each.move)


def where(course: Course) -> str:
    if course.leaves_map:
        return "leaves the map, and the battle for good"
    return f"ends at {label(course.end)} facing {compass(course.facing)}"


def _of_fire(space: Space, ship: Spacecraft, order: Fire, settled: bool) -> Iterator[str]:
    if settled:
        for target, shots in declare(space, ship, order)[0].items():
            yield f"{counted(shots, 'shot')} at {target}, {odds_in_words(space, ship, space.ships[target], shots)}"
    elif order.aims:
        for aim, shots in zip(order.aims, share_out(order, ship.shots), strict=True):
            if aim.target in space.ships:
                yield f"{aim.target}: {odds_in_words(space, ship, space.ships[aim.target], shots)}"
        yield f"fires if the target is within {counted(ship.range, 'hex', 'hexes')} after the move"
    if spare := spare_shots(ship, order):
        yield f"{counted(spare, 'shot')} still free for another /fire with shots"
