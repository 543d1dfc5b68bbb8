"""What a player can expect of an order."""

from collections import Counter
from collections.abc import Iterator

from rules.battle.notation import BEST
from rules.battle.view import View
from rules.geometry.hexes import Hex, distance, label
from rules.names import counted, listed
from rules.systems.loe.aims import Fire
from rules.systems.loe.board import MAP_RADIUS, Sea, Warship
from rules.systems.loe.declaration import by_weapon, declare, share_out
from rules.systems.loe.helm import Course, plot
from rules.systems.loe.notation import FLEE, Legs, Move, read_line
from rules.systems.loe.odds import Quarry
from rules.systems.loe.orders import ranges_are_known


def expect(view: View[Sea], code: str, text: str, standing: bool) -> str:
    sea, ship = view.sight, view.sight.ships[code]
    (order,) = read_line(text, ship.design.armament)
    if not isinstance(order, Fire):
        return _of_move(sea, ship, order)
    notes = list(_of_fire(sea, ship, order)) if ranges_are_known(view, standing) else []
    if order.aims and not ranges_are_known(view, standing):
        notes.append("once ships have moved, with whatever is in range")
    if order.aims and (spare := Counter(ship.loaded()) - Counter(weapon for weapon, _ in share_out(ship, order))):
        notes.append(f"{_few([f'{fits} {weapon}' for weapon, fits in spare.items()])} still free for another /fire")
    return "; ".join(notes)


def where(sea: Sea, ship: Warship, at: Hex) -> str:
    return f"ends at {label(at)}, {_range_from(sea, ship, at)}"


def _range_from(sea: Sea, ship: Warship, at: Hex) -> str:
    gap, code = min((distance(at, enemy.at), enemy.code) for enemy in sea.enemies(ship.side))
    return f"{counted(gap, 'hex', 'hexes')} from {code}"


def _of_move(sea: Sea, ship: Warship, order: Move) -> str:
    if isinstance(order, Legs):
        end = Course(ship.at, order.steps).end
        blockers = [other.code for other in sea.afloat() if other.at == end and other.code != ship.code]
        return where(sea, ship, end) + "".join(f", or stops short if {other} is still there" for other in blockers)
    course = plot(sea, ship, order)
    if course.withdraws:
        return "leaves the battle for good"
    if order == FLEE and distance(course.end) == MAP_RADIUS:
        return f"reaches the rim at {label(course.end)}, and can withdraw next round"
    # Friends that move earlier may take the very hex, so only the range is told.
    return f"as things stand, ends {_range_from(sea, ship, course.end)}"


def _of_fire(sea: Sea, ship: Warship, order: Fire) -> Iterator[str]:
    declared = declare(sea, {ship.code: order})[ship.code]
    shots: Counter[str] = Counter()
    damage: dict[str, float] = {}
    for weapon, code in declared.fits:
        fit, fired = ship.design.fits[weapon], declared.shots(ship, weapon, code)
        shots[code] += fired
        damage[code] = damage.get(code, 0) + Quarry(sea.ships[code]).damage(ship, fit) * fired / fit.shots
    if shots:
        yield _few([f"{counted(shots[code], 'shot')} at {code} for about {damage[code]:.1f} MDP" for code in shots])
    if any(ship.design.fits[weapon].has.air and sea.ships[code].interceptors({}) for weapon, code in declared.fits):
        yield "less if missiles are shot down"
    is_fleet_action = sea.strength(ship.side) > 1 and len(sea.enemies(ship.side)) > 1
    if is_fleet_action and any(aim.target == BEST for aim in order.aims):
        yield "may shift to spread your side's fire"
    firing = by_weapon(declared.fits)
    if not declared.alphas and any(map(ship.alphas, firing)):
        yield "add “alpha” for its extra shots"
    if any(enemy.design.has.air for enemy in sea.enemies(ship.side)) and ship.interceptors({}):
        yield f"{counted(len(ship.interceptors(firing)), 'die', 'dice')} left to intercept with"


def _few(items: list[str]) -> str:
    return listed(items if len(items) <= 3 else [*items[:2], f"{len(items) - 2} more"])
