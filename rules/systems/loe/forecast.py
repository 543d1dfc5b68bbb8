"""What a player can expect of an order."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rules.battle.parts import Plotted
from rules.battle.view import View
from rules.geometry.hexes import Hex, label
from rules.names import counted, listed
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.declaration import Declared, by_weapon, declare, share_out
from rules.systems.loe.helm import Course, plot
from rules.systems.loe.odds import Quarry
from rules.systems.loe.orders import FLEE, Move
from rules.tabletop.forecast import Forecast, if_blocked, if_hidden, may_reach
from rules.tabletop.goals import Leave, Seek
from rules.tabletop.hex_routes import passable
from rules.tabletop.orders import BEST, Fire, Legs

_NEAREST_FEW = 3


class LoeForecast(Forecast[Sea, Warship]):
    def expect(self, view: View[Sea], code: str, order: Move | Fire, standing: bool) -> str:
        sea, ship = view.sight, view.sight.ships[code]
        if not isinstance(order, Fire):
            return _of_move(sea, ship, order)
        notes = list((_of_fire if view.ranges_are_known(standing) else _of_early_fire)(sea, ship, order))
        if order.aims and (spare := Counter(ship.loaded()) - Counter(weapon for weapon, _ in share_out(ship, order))):
            notes.append(f"{_few([f'{fits} {weapon}' for weapon, fits in spare.items()])} still free for another /fire")
        return "; ".join(notes)

    def course(self, view: View[Sea], code: str) -> Plotted:
        return Plotted(plot(view.sight, view.sight.ships[code], view.order_for(code, Legs())).track)

    def leaves_map(self, view: View[Sea], code: str) -> bool:
        """Only “flee” takes a ship off the sea."""
        return False

    def has_shot(self, view: View[Sea], ship: Warship) -> bool:
        return bool(ship.reach) and may_reach(view, ship, ship.reach, lambda each: each.design.move)

    def why_no_shot(self, view: View[Sea], code: str, enemy: str) -> str:
        reach = view.sight.ships[code].reach
        return (if_hidden(view.sight, code, enemy) or f"too far: it reaches {reach}") if reach else "no weapon is ready"


def where(sea: Sea, ship: Warship, at: Hex) -> str:
    return f"ends at {label(at)}, {_range_from(sea, ship, at)}"


def where_by_hand(sea: Sea, ship: Warship, order: Legs) -> str:
    track = Course(ship.at, order.steps).track
    moved, aground = passable(sea, track, ship.design.move)
    return f"{aground}, and {where(sea, ship, track[moved])}" if aground else where(sea, ship, track[-1])


def _range_from(sea: Sea, ship: Warship, at: Hex) -> str:
    if not (enemies := sea.enemies(ship.side)):
        return "with no enemy on the map"
    gap, code = min((sea.ground.distance(at, enemy.at), enemy.code) for enemy in enemies)
    return f"{counted(gap, 'hex', 'hexes')} from {code}"


def _of_move(sea: Sea, ship: Warship, order: Move) -> str:
    if isinstance(order, Legs):
        return where_by_hand(sea, ship, order) + if_blocked(sea, ship.code, Course(ship.at, order.steps).end)
    course = plot(sea, ship, order)
    if course.withdraws:
        return "leaves the battle for good"
    if order in (FLEE, Leave(sea.ground.edge_beyond(course.end))) and sea.is_rim(course.end):
        return f"reaches the rim at {label(course.end)}, and can withdraw next round"
    if isinstance(order, Seek):
        return f"{where(sea, ship, course.end)}, as things stand"
    # Friends that move earlier may take the very hex, so only the range is told.
    return f"ends {_range_from(sea, ship, course.end)}, as things stand"


def _of_fire(sea: Sea, ship: Warship, order: Fire) -> Iterator[str]:
    declared = declare(sea, {ship.code: order})[ship.code]
    if declared.fits:
        yield _odds(sea, ship, declared)
    is_fleet_action = sea.strength(ship.side) > 1 and len(sea.enemies(ship.side)) > 1
    if is_fleet_action and any(aim.target == BEST for aim in order.aims):
        yield "may shift to spread your side's fire"
    firing = by_weapon(declared.fits)
    if not declared.alphas and any(map(ship.alphas, firing)):
        yield "add “alpha” for its extra shots"
    if sea.faces_missiles(ship.side) and ship.interceptors({}):
        yield f"{counted(len(ship.interceptors(firing)), 'shot')} kept to shoot down missiles"


def _of_early_fire(sea: Sea, ship: Warship, order: Fire) -> Iterator[str]:
    if not order.aims:
        return
    yield "once ships have moved, with whatever is in range"
    # Of the enemies that it has not named, only the nearest are likely to come into range.
    named = {aim.target for aim in order.aims}.union(order.reserves)
    likely = [enemy for place, (_, enemy) in enumerate(sea.ranges(ship)) if place < _NEAREST_FEW or enemy.code in named]
    near = sea.but(ships={each.code: each for each in (ship, *likely)})
    declared = declare(near, {ship.code: order})[ship.code]
    yield f"as things stand, {_odds(sea, ship, declared) if declared.fits else 'no weapon reaches'}"


def _odds(sea: Sea, ship: Warship, declared: Declared) -> str:
    shots: dict[str, dict[str, int]] = defaultdict(dict)
    for weapon, code in declared.fits:
        shots[code][weapon] = declared.shots(ship, weapon, code)
    odds = {code: Quarry(sea.ships[code]).odds_in_words(sea, ship, fired) for code, fired in shots.items()}
    return _few([f"{counted(sum(fired.values()), 'shot')} at {code} ({odds[code]})" for code, fired in shots.items()])


def _few(items: list[str]) -> str:
    return listed(items if len(items) <= 3 else [*items[:2], f"{len(items) - 2} more"])
