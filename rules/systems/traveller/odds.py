"""The odds of one ship's fire at one enemy, in words."""

from collections.abc import Sequence
from math import fsum, prod

from rules.systems.traveller.board import Space, Starship
from rules.systems.traveller.hits import mean_damage, meson_hit
from rules.systems.traveller.salvos import Salvo, meetings
from rules.systems.traveller.screens import chance_past, through_globes
from rules.systems.traveller.targets import Sighting, is_hardened, screens, verdict
from rules.systems.traveller.tasks import chance
from rules.systems.traveller.weapons import DEFENCES, Group, Type


def odds_in_words(space: Space, ship: Starship, seen: Sighting, firing: Sequence[tuple[Group, int]]) -> str:
    """`firing` is how many of each group fire. Damage is a mean, as if no other ship drew the target's defences."""
    target = seen.target
    salvos = [Salvo(ship, seen, group, shots, live=shots) for group, shots in firing]
    percents = sorted({round(100 * chance(seen.task(salvo.group))) for salvo in salvos})
    to_hit = f"{percents[0]}–{percents[-1]}% to hit" if len(percents) > 1 else f"{percents[0]}% to hit"
    hits = _mean_hits(space, target, salvos)
    if target.design.fighters:
        return f"{to_hit}, about {min(fsum(hits.values()), target.craft):.1f} fighters"
    deadly = [salvo for salvo in salvos if verdict(salvo.group, target)]
    damage = fsum(mean * _mean_damage(salvo) for salvo, mean in hits.items() if salvo not in deadly)
    survives = prod((1 - hits[salvo] / salvo.shots) ** salvo.shots for salvo in deadly)
    told = f"{to_hit}, about {damage:,.0f} damage"
    return f"{told}, {1 - survives:.0%} to knock out" if deadly else told


def _mean_hits(space: Space, target: Starship, salvos: Sequence[Salvo]) -> dict[Salvo, float]:
    """Tactics, and which lasers hold their fire, are in orders that the firer cannot see, so they are left out."""
    through = {salvo: float(salvo.shots) for salvo in salvos}
    ready = [group.count * target.craft if group.type in DEFENCES else 0 for group in target.groups]
    for salvo, _, task, met in meetings(target, ready, salvos, space.options.dice):
        through[salvo] -= met * chance(task)
    return {
        salvo: shots * chance(salvo.seen.task(salvo.group)) * chance_past(screens(salvo.group, target))
        for salvo, shots in through.items()
    }


def _mean_damage(salvo: Salvo) -> float:
    group, target = salvo.group, salvo.seen.target
    points, _ = through_globes(group.points, salvo.ship.flicker, target.flicker)
    if group.type is Type.MESON:
        # The dice only move a meson hit's points about, so any throw gives the total.
        return meson_hit(points, [1] * group.factor).total()
    return mean_damage(points, group.penetration, target.armour(salvo.seen.facing), is_hardened(target, group))
