"""What comes before ships fire: dogfights, point defence, and the attacks of the salvos and fighters that are left."""

from collections import Counter
from math import fsum

from rules.battle.steps import Table
from rules.systems.fullthrust import defence, rolls
from rules.systems.fullthrust.board import Group, Human, Space, Vessel
from rules.systems.fullthrust.defence import Allocation
from rules.systems.fullthrust.design import FULL_GROUP
from rules.systems.fullthrust.energy import ADAF_COST
from rules.systems.fullthrust.event_text import Shot
from rules.systems.fullthrust.events import Cut, Dogfight, Nerve, PointDefence
from rules.systems.fullthrust.firepower import weapon_of
from rules.systems.fullthrust.hangars import lose_fighters
from rules.systems.fullthrust.orders import Defend
from rules.systems.fullthrust.rolls import WEAK_DRONES
from rules.systems.fullthrust.steps.damage import strike
from rules.systems.fullthrust.steps.fighters import STRIKE_REACH, prey
from rules.tabletop.orders import BEST, NEAREST, Fire

STRIKE = "strike"
"""The kind of a group's fire order, which runs before any ship's."""


def raid(table: Table[Space]) -> None:
    for group in table.board.groups():
        if table.order(group.code, STRIKE):
            _retarget(table, group, table.order_for(group.code, Fire(), STRIKE))
    _dogfights(table)
    stopped = _point_defence(table)
    for number, salvo in enumerate(table.board.salvos):
        if salvo.target and table.board.piece(salvo.target):
            shot = Shot(weapon="salvo", roll=rolls.salvo(stopped[number], table.dice), stopped=stopped[number])
            strike(table, table.board.ships[salvo.parent], salvo.target, [shot])
    table.board = table.board.but(salvos=())
    for group in table.board.groups():
        if group.target and table.board.piece(group.target):
            _attack(table, group, table.board.vessel(group.target))


def concerns(space: Space, code: str) -> bool:
    """Whether a ship has point defence to allocate, or a group an attack to make."""
    piece = space.ships[code]
    return bool(piece.target) if isinstance(piece, Group) else defence.has_a_choice(space, code)


def target_of(space: Space, group: Group, order: Fire) -> str | None:
    """`best` leaves a group on the target that its mission gave it."""
    if not (order.aims and group.endurance):
        return None
    for named in (*(aim.target for aim in order.aims), *order.fallbacks()):
        if named == BEST and group.target:
            return group.target
        if found := prey(space, group, named, STRIKE_REACH):
            return found.code
    return None


def _retarget(table: Table[Space], group: Group, order: Fire) -> None:
    target = target_of(table.board, group, order)
    if order.aims and (wanted := order.aims[0].target) not in (BEST, NEAREST, target):
        instead = f"attacks {target}" if target else "holds its fire"
        table.tell(Cut(ship=group.code, why=f"it cannot attack {wanted}, so it {instead}"))
    table.put(group.but(target=target))


def _dogfights(table: Table[Space]) -> None:
    """A group that is set upon fights back at its first attacker, and gives up any attack on a ship."""
    groups = {group.code: group for group in table.board.groups()}
    opponents = {code: group.target for code, group in groups.items() if group.target and group.target in groups}
    for code, enemy in list(opponents.items()):
        opponents.setdefault(enemy, code)
    losses: Counter[str] = Counter()
    for code, enemy in opponents.items():
        group, fit = groups[code], bool(groups[code].endurance)
        score = rolls.dogfight_score(spent=not fit)
        rerolls = fit and table.board.options.rerolls
        roll = rolls.kills(group.fighters, table.dice, rerolls, score)
        losses[enemy] += roll.total
        parents = {"attacker": group.parent, "target": groups[enemy].parent}
        luck = {"expected": round(group.fighters * rolls.kill_mean(score, rerolls), 3), "scored": roll.total}
        table.tell(Dogfight(**parents, **luck, group=code, enemy=enemy, roll=roll, spent=not fit))
        table.put(group.but(target=None, endurance=group.endurance - fit))
    for code, kills in losses.items():
        lose_fighters(table, code, kills)


def _point_defence(table: Table[Space]) -> Counter[str | int]:
    """Every ship allocates before any rolls. Returns the kills on each threat."""
    space, kills = table.board, Counter[str | int]()
    if not (threats := defence.threats(space)):
        return kills
    planned: dict[defence.Threat, float] = {}
    for ship in space.vessels():
        dice = defence.allocate(space, ship, table.order_for(ship.code, Defend()), threats, planned)
        for threat in dict.fromkeys(threat for threat, _ in dice):
            rolled = {
                weapon: rolls.kills(count, table.dice, space.options.rerolls, rolls.defence_score(weapon))
                for (at, weapon), count in dice.items()
                if at == threat
            }
            scored = sum(roll.total for roll in rolled.values())
            kills[threat.key] += scored
            means = (
                len(roll.dice) * rolls.kill_mean(rolls.defence_score(w), space.options.rerolls)
                for w, roll in rolled.items()
            )
            luck = {"expected": round(fsum(means), 3), "scored": scored}
            group = threat.key if isinstance(threat.key, str) else None
            table.tell(PointDefence(attacker=ship.code, target=threat.parent, group=group, rolls=rolled, **luck))
        if dice:
            _pay(table, ship, dice)
    for key, count in kills.items():
        if isinstance(key, str):
            lose_fighters(table, key, count)
    return kills


def _pay(table: Table[Space], ship: Vessel, dice: Allocation) -> None:
    if isinstance(ship, Human):
        beams = sum(count for (_, weapon), count in dice.items() if weapon == rolls.LIGHT_BEAM)
        table.put(ship.but(busy=tuple(defence.light_beams(ship)[:beams])))
        return
    pools = table.board.pools[ship.code]
    table.put(ship.but(controls_used=len(dice)))
    table.board = table.board.with_pools(ship.code, pools.but(adaf=pools.adaf - ADAF_COST * dice.total()))


def _attack(table: Table[Space], group: Group, target: Vessel) -> None:
    options, screens = table.board.options, table.board.screens_of(target)
    if options.morale and group.fighters < FULL_GROUP:
        face = table.dice.roll(6)
        held = rolls.keeps_nerve(group.fighters, face)
        table.tell(Nerve(group=group.code, fighters=group.fighters, roll=face, held=held))
        if not held:
            return
    weapon = weapon_of(table.board, group)
    if weapon == WEAK_DRONES:
        roll = rolls.weak_beams(group.fighters, screens, table.dice)
    else:
        roll = rolls.beams(group.fighters, screens, table.dice, options.rerolls)
    table.put(group.but(endurance=group.endurance - 1, fired=((target.code, roll.total > 0),)))
    strike(table, group, target.code, [Shot(weapon=weapon, roll=roll, screens=screens)])
