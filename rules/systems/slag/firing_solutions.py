"""What would hit from here, and what it would take to hit otherwise."""

from collections.abc import Iterator, Sequence

from rules.names import counted, listed
from rules.systems.slag import arithmetic, launchers
from rules.systems.slag.arithmetic import CLOSE_COMBAT
from rules.systems.slag.board import Sight
from rules.systems.slag.boxes import Box
from rules.systems.slag.marks import Gunner, Mark, can_engage
from rules.systems.slag.pieces import Starship

_LIKELY_GROUP = 4
"""Combined fire is suggested only if it takes this many ships or fewer."""


def beams_at(sight: Sight, ship: Starship, boxes: Sequence[Box], mark: Mark) -> Iterator[str]:
    gunner = Gunner(sight, ship)
    for box in {box.code: box for box in boxes}.values():
        count = sum(other.code == box.code for other in boxes)
        beams = f"{count}× {box.code}" if count > 1 else box.code
        yield f"{beams} {_beam_at(gunner, ship, box, mark)}"


def _beam_at(gunner: Gunner, ship: Starship, box: Box, mark: Mark) -> str:
    working = gunner.working(mark, box.short)
    if working and working.margin >= 0:
        return f"hits at {working.margin:+}{_damage(mark, box.strength, box.graser)}"
    beside = gunner.working(mark._replace(at=ship.at), box.short)
    assert beside
    best = beside.margin - beside.close
    if best >= 0:
        ways = ["range 0" if box.short else f"range {best}"]
    elif best + CLOSE_COMBAT >= 0 and can_engage(ship, mark.thrust) and not beside.close:
        ways = ["Close Combat"]
    else:
        ways = []
    if not working:
        return f"needs {ways[0]}" if ways else f"would miss by {-best} even at range 0"
    if working.margin > -_LIKELY_GROUP:
        ways.append(f"{1 - working.margin} ships combined")
    miss = f"misses by {-working.margin}"
    return f"{miss}: needs {listed(ways, 'or')}" if ways else miss


def _damage(mark: Mark, strength: int, graser: bool) -> str:
    """Nothing is promised about a ship that is unidentified."""
    if not mark.ship:
        return ""
    boxes = arithmetic.boxes_destroyed(strength, mark.armour, mark.dm, graser)
    if not boxes:
        return ", burning 1 AA" if mark.armour > mark.fixed_armour < strength else ", but cannot pierce"
    told = f" for {counted(boxes, 'box', 'boxes')}"
    return f"{told} (a kill)" if boxes >= mark.stamina else told


def missiles_at(
    sight: Sight, ship: Starship, boxes: Sequence[Box], mark: Mark, modes: Sequence[str] = ()
) -> Iterator[str]:
    for box in {box.code: box for box in boxes}.values():
        salvo = launchers.one_of(ship, box, modes)
        if not launchers.can_launch(sight, ship, salvo, mark):
            yield "DM needs Close Combat" if box.kind == "DM" else "MD needs a target that cannot move"
        elif launchers.is_outrun(sight, salvo, mark):
            yield f"{box.code} is too slow to ram it"
        elif not mark.ship:
            group = launchers.to_hit(sight, salvo, mark)
            yield f"{box.code} takes {group} to hit" if group > 1 else f"{box.code} hits unless stopped"
        elif counts := launchers.needed(sight, salvo, mark):
            to_get_through, to_kill = counts
            if to_get_through > 1:
                yield f"{box.code} takes {to_get_through} to get through and {to_kill} to kill"
            else:
                yield f"{box.code} takes {to_kill} to kill"
        else:
            yield f"{box.code} cannot harm it"


def everything_at(sight: Sight, ship: Starship, mark: Mark, round: int) -> str:
    """Whatever would hit comes first, since a suggestion shows only the start of this."""
    gunner = Gunner(sight, ship)
    hitting = [box for box in ship.figures.beams if gunner.margin(mark, box.short) >= 0]
    missing = [box for box in ship.figures.beams if box not in hitting]
    launched = missiles_at(sight, ship, launchers.ready(ship, None, round), mark)
    return "; ".join([*beams_at(sight, ship, hitting, mark), *launched, *beams_at(sight, ship, missing, mark)])
