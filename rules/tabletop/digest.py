"""What changed between two views of a battle, for a reader who wants the outcome and not the dice.

It is made from one reader's views and from events, which are public, so it can tell nothing that they may not know.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import fsum

from rules.battle.board import Fate, Side
from rules.battle.events import Attack, Blow, Event, Line, Loss, Weight
from rules.battle.sheet import Gauge
from rules.battle.view import AnyView


@dataclass(frozen=True)
class Named:
    """A ship as it is introduced. A contact has only a code."""

    code: str
    name: str = ""
    design: str = ""


@dataclass(frozen=True)
class Lost:
    ship: Named
    how: str
    """A fate, or "captured"."""
    by: Named | None
    why: str = ""
    is_prize: bool = False
    """It had been captured, so the side that it started on may be the one that sank it."""


@dataclass(frozen=True)
class Note:
    weight: Weight
    line: Line


@dataclass(frozen=True)
class Cause:
    """The attacker that did the most harm, and its weapon if one did most of that."""

    by: str
    weapon: str
    share: float
    others: int


@dataclass(frozen=True)
class Change:
    """What became of a ship that is still in the battle."""

    ship: Named
    side: Side
    life: Gauge
    """Its main gauge, as it is now."""
    gauge: Gauge
    """The one that tells what happened: the main gauge, unless another took the harm."""
    was: int | None
    """What that read before, unless the ship was unidentified."""
    cause: Cause | None
    lost: Mapping[str, int]
    repaired: Mapping[str, int]

    @property
    def severity(self) -> tuple[float, int, float]:
        fall = (self.gauge.full if self.was is None else self.was) - self.gauge.left
        share = fall / max(self.gauge.full, 1)
        return share if self.gauge == self.life else 0, sum(self.lost.values()), share


@dataclass(frozen=True)
class Digest:
    losses: Sequence[Lost]
    notes: Sequence[Note]
    """The weightiest first."""
    identified: Sequence[Named]
    changes: Sequence[Change]
    """The worst first."""
    attacks: int
    sides: frozenset[Side]
    """Those that lost a ship, or have one that changed."""

    def __bool__(self) -> bool:
        return bool(self.losses or self.notes or self.identified or self.changes or self.attacks)


def digest(before: AnyView, after: AnyView, events: Sequence[Event]) -> Digest:
    """`events` are those that led from one view to the other, over any number of phases."""
    blows: dict[str, list[Blow]] = defaultdict(list)
    losses, notes = [], []
    reasons: dict[str, str] = {}
    sides: set[Side] = set()
    for event in events:
        reasons |= event.reasons_out()
        for blow in event.blows():
            if blow.amount:
                blows[blow.target].append(blow)
        if loss := event.loss():
            if _stands(loss, after):
                losses.append(_lost(loss, blows[loss.ship], reasons.get(loss.ship, ""), before, after))
                if ship := before.sight.ships.get(loss.ship) or after.sight.ships.get(loss.ship):
                    sides.add(ship.side)
        elif event.weight >= Weight.NOTABLE and not event.is_digested():
            notes.append(Note(event.weight, event.line()))
    gone = {each.ship.code for each in losses if each.how in (Fate.DESTROYED, Fate.DISABLED)}
    notes = [note for note in notes if note.weight > Weight.SETBACK or gone.isdisjoint(note.line.ships)]
    changes = [each for ship in after.sight.afloat() if (each := _change(before, after, ship.code, blows[ship.code]))]
    return Digest(
        losses=sorted(losses, key=lambda each: each.how == Fate.WITHDRAWN),
        notes=sorted(notes, key=lambda each: -each.weight),
        identified=() if after.result else _identified(before, after),
        changes=sorted(changes, key=lambda each: each.severity, reverse=True),
        attacks=sum(isinstance(event, Attack) for event in events),
        sides=frozenset(sides.union(each.side for each in changes)),
    )


def named(code: str, *views: AnyView) -> Named:
    """From the first of the views that has it, since a piece can leave the board without a trace."""
    for view in views:
        if ship := view.sight.ships.get(code):
            return Named(code, ship.name, view.system.display.summary(view.sight, code).design)
    return Named(code)


def _stands(loss: Loss, after: AnyView) -> bool:
    """A GM may have brought the ship back since."""
    ship = after.sight.ships.get(loss.ship)
    return loss.how == "captured" or not ship or bool(ship.fate)


def _lost(loss: Loss, blows: Sequence[Blow], why: str, before: AnyView, after: AnyView) -> Lost:
    ship = after.sight.ships.get(loss.ship)
    by = loss.by or (blows[-1].by if blows and not ship else None)
    # A ship keeps the code of the side that it started on.
    is_prize = bool(ship and loss.how != "captured" and not ship.code.startswith(ship.side))
    return Lost(named(loss.ship, after, before), loss.how, named(by, after, before) if by else None, why, is_prize)


def _identified(before: AnyView, after: AnyView) -> list[Named]:
    contacts = {ship.code for ship in before.sight.afloat() if not ship.commander}
    return [named(ship.code, after) for ship in after.sight.afloat() if ship.commander and ship.code in contacts]


def _change(before: AnyView, after: AnyView, code: str, blows: Sequence[Blow]) -> Change | None:
    display, ship = after.system.display, after.sight.ships[code]
    if not blows and before.sight.ships.get(code) == ship:
        return None
    now = display.summary(after.sight, code)
    if not now.gauges:
        return None
    earlier = display.summary(before.sight, code).gauges if code in before.sight.ships else ()
    was = {gauge.name: gauge.left for gauge in earlier}
    life = now.gauges[0]
    has = display.parts(after.sight, code)
    if was:
        had = display.parts(before.sight, code)
        lost, repaired = had - has, has - had
    else:
        lost, repaired = Counter(part for blow in blows for part in blow.wrecked), Counter()
    if not (blows or lost or repaired or was.get(life.name, life.left) != life.left):
        return None

    fallen = [gauge for gauge in now.gauges if blows and gauge.left < was.get(gauge.name, 0)]
    # A gauge that only adds the parts to the main one says less than their names do.
    telling = [gauge for gauge in fallen if gauge.left != life.left + has.total()]
    gauge = telling[0] if telling and was[life.name] == life.left else life
    # Part of the way through a phase, blows that were struck earlier in it may only now have taken effect.
    is_partial = bool(before.acted and (fallen or lost)) and any(blow.is_delayed for blow in blows)
    return Change(
        ship=Named(code, ship.name, now.design),
        side=ship.side,
        life=life,
        gauge=gauge,
        was=was.get(gauge.name),
        cause=None if is_partial else _cause([blow for blow in blows if blow.by != code]),
        lost=lost,
        repaired=repaired,
    )


def _cause(blows: Sequence[Blow]) -> Cause | None:
    if not blows:
        return None
    by, share = _greatest((blow.by, blow.amount) for blow in blows)
    weapon, its_share = _greatest((blow.weapon, blow.amount) for blow in blows if blow.by == by)
    return Cause(by, weapon if its_share > 0.5 else "", share, len({blow.by for blow in blows}) - 1)


def _greatest(amounts: Iterable[tuple[str, float]]) -> tuple[str, float]:
    """The name with the largest total, and its share of the whole."""
    totals: dict[str, float] = defaultdict(float)
    for name, amount in amounts:
        totals[name] += amount
    greatest = max(totals, key=totals.__getitem__)
    return greatest, totals[greatest] / fsum(totals.values())
