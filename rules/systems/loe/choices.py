"""The orders that are offered to a ship: by autocomplete, on menus, and to the random pilot."""

from collections.abc import Iterator, Sequence

from rules.battle.board import Phase
from rules.battle.parts import Choice
from rules.battle.view import View
from rules.geometry.hexes import DIRECTIONS, ahead
from rules.names import listed
from rules.systems.loe.board import Sea, Warship
from rules.systems.loe.checks import ranges_are_known
from rules.systems.loe.display import figures_of
from rules.systems.loe.forecast import where
from rules.systems.loe.helm import on_the_map
from rules.systems.loe.odds import Quarry
from rules.systems.loe.orders import EVADE, FLEE, FitAim
from rules.systems.loe.vocabulary import ALPHA
from rules.tabletop.orders import BEST, HOLD, NEAREST, Fire, Keep, Legs

_LONGEST = 100


def choices(view: View[Sea], code: str, phase: Phase) -> Sequence[Choice]:
    ship = view.sight.ships[code]
    return list(_moves(view.sight, ship) if phase is Phase.MOVE else _fire(view, ship))


def targets(view: View[Sea], code: str) -> Sequence[Choice]:
    ship = view.sight.ships[code]
    if not (reach := ship.reach):
        return []
    is_settled, fits = ranges_are_known(view), ship.design.fits
    loaded = {short: left * fits[short].shots for short, left in ship.loaded().items()}

    def note(gap: int, enemy: Warship) -> str:
        shots = {short: dice for short, dice in loaded.items() if fits[short].range >= gap or not is_settled}
        place = f"range {gap}," if is_settled else f"now at {gap}; in range,"
        return f"{enemy.name}, {place} {Quarry(enemy).odds_in_words(ship, shots)}"

    ranges = view.sight.ranges(ship)
    named = [Choice(enemy.code, note(gap, enemy)) for gap, enemy in ranges if gap <= reach or not is_settled]
    return [Choice(BEST, "each weapon at the enemy in range that is most worth it"), *named] if named else []


def idle_shot(view: View[Sea], code: str, phase: Phase) -> str:
    ship = view.sight.ships[code]
    if phase is not Phase.FIRE or not ship.reach:
        return ""
    for gap, enemy in view.sight.ranges(ship):
        closing = 0 if ranges_are_known(view) else ship.design.move + enemy.design.move
        if gap <= ship.reach + closing:
            return str(Fire((FitAim(BEST),)))
    return ""


def weapons(view: View[Sea], code: str) -> Sequence[Choice]:
    ship = view.sight.ships[code]
    usable = _usable(view, ship)
    offered = [Choice(ALPHA, "every weapon, with its Alpha shots")] if any(map(ship.alphas, usable)) else []
    for short, left in usable.items():
        fit = ship.design.fits[short]
        offered.append(Choice(short, f"{left} × {fit.name}: {figures_of(fit)}"))
        if ship.alphas(short):
            offered.append(Choice(f"{short} {ALPHA}", f"+{fit.has.alpha} to the shots of each, once a battle"))
    return offered


def _usable(view: View[Sea], ship: Warship) -> dict[str, int]:
    """Its loaded weapons, without those that are known to reach nobody."""
    nearest = min((gap for gap, _ in view.sight.ranges(ship)), default=0) if ranges_are_known(view) else 0
    return {short: left for short, left in ship.loaded().items() if ship.design.fits[short].range >= nearest}


def _fire(view: View[Sea], ship: Warship) -> Iterator[Choice]:
    usable, fits = _usable(view, ship), ship.design.fits
    if aimed := targets(view, ship.code):
        if any(map(ship.alphas, usable)):
            yield Choice(str(Fire((FitAim(BEST, modes=(ALPHA,)),))), "with its Alpha shots, once a battle")
        best, *named = (Choice(str(Fire((FitAim(each.text),))), each.note) for each in aimed)
        yield best
        anti_air = [short for short in usable if fits[short].has.anti_air]
        if not any(enemy.design.has.air for enemy in view.sight.enemies(ship.side)):
            anti_air = []
        single_shots = [short for short in usable if fits[short].has.single_shot]
        for held, note in ((anti_air, "to shoot down missiles"), (single_shots, "for a better moment")):
            if 0 < len(held) < len(usable):
                yield _holding(held, note)
        yield from named
    yield Choice(str(Fire()))


def _holding(weapons: Sequence[str], why: str) -> Choice:
    """Of as many of them as a menu has room to spell out."""
    text = str(Fire((FitAim(BEST), *(FitAim(HOLD, short) for short in weapons))))
    return Choice(text, f"keeps {listed(weapons)} {why}") if len(text) <= _LONGEST else _holding(weapons[:-1], why)


def _moves(sea: Sea, ship: Warship) -> Iterator[Choice]:
    if sea.enemies(ship.side):
        yield Choice(str(Keep(0, NEAREST)), "get as near as it can")
        fits = [ship.design.fits[short] for short in ship.loaded()]
        for reach in sorted({fit.range for fit in fits}, reverse=True):
            reaching = listed(fit.short for fit in fits if fit.range == reach)
            yield Choice(str(Keep(reach, NEAREST)), f"the range of {reaching}")
        yield Choice(str(EVADE), "get away, but stay on the map")
    for way in range(len(DIRECTIONS)):
        if steps := on_the_map(ship.at, (way,) * ship.design.move):
            yield Choice(str(Legs(steps)), where(sea, ship, ahead(ship.at, way, len(steps))))
    yield Choice(str(Legs()), "stay put")
    yield Choice(
        str(FLEE), "withdraw from the battle" if ship.is_on_rim else "make for the rim, to withdraw from there"
    )
    for gap, enemy in sea.ranges(ship):
        yield Choice(str(Keep(0, enemy.code)), f"{enemy.name}, now at range {gap}")
