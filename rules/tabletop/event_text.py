"""Wording that every system's reports share, so that dice, shots and moves read alike in all of them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from rules.geometry.hexes import COMPASS
from rules.names import counted, listed

_EIGHT_WAYS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
_HEX_WAYS = dict(zip(COMPASS, (way for way in _EIGHT_WAYS if way not in ("north", "south")), strict=True))

Outcomes = tuple[str, str]
"""What a roll that succeeds has done, and what one that fails has."""

AIMED: Outcomes = ("on target", "missed")
STOPPED: Outcomes = ("stopped", "failed")


def by_outcome(task: str, rolls: Iterable[tuple[str, Sequence[object]]]) -> str:
    """Dice under what each did: “To hit: on target with 8, 9; missed with 2”. Words need no key, as marks would."""
    groups = (f"{outcome} with {', '.join(map(str, faces))}" for outcome, faces in rolls if faces)
    return f"{task}: {'; '.join(groups)}"


def tested(task: str, faces: Sequence[int], succeeds: Callable[[int], bool], outcomes: Outcomes) -> str:
    """Dice that each pass or fail."""
    passed, failed = [face for face in faces if succeeds(face)], [face for face in faces if not succeeds(face)]
    return by_outcome(task, zip(outcomes, (passed, failed), strict=True))


def rolled_off(task: str, rolls: Iterable[tuple[str, Sequence[int]]]) -> str:
    """Each rival's die, and those that it rolled to break ties."""
    return f"{task}: " + "; ".join(f"{rival} rolls {' then '.join(map(str, faces))}" for rival, faces in rolls)


def fires(attacker: str, target: str, gap: float, weapons: str = "") -> str:
    return f"{attacker} fires{f' {weapons}' if weapons else ''} at {target} (range {round(gap, 1):g})"


def shots_to_hits(shots: int, hits: int, stopped: Mapping[str, int], intercepted: int = 0) -> str:
    """“9 shots, 6 on target, 2 dodged: 4 hits”. Shots are `intercepted` before they are aimed, and `stopped` after."""
    stages = [counted(shots, "shot")]
    if intercepted:
        stages.append(f"{intercepted} intercepted")
    if any(stopped.values()):
        stages.append(f"{hits + sum(stopped.values())} on target")
        stages += [f"{count} {how}" for how, count in stopped.items() if count]
    return f"{', '.join(stages)}: {counted(hits, 'hit') if hits else 'no hits'}"


def changed(figures: Mapping[str, tuple[int, int]]) -> str:
    """Those that differ, before and after: “armour 2 → 0, hull 15 → 11”."""
    return ", ".join(f"{name} {was:,} → {now:,}" for name, (was, now) in figures.items() if was != now)


def tallied(names: Iterable[str]) -> str:
    """“jump drive and hull ×2”."""
    return listed(f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items())


def sentence(text: str) -> str:
    return f"{capital(text)}."


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves codes and initials as they are."""
    return text[:1].upper() + text[1:]


def compass(facing: int) -> str:
    """A facing on hexes."""
    return _HEX_WAYS[COMPASS[facing]]


def nearest_compass(heading: float) -> str:
    """A heading in degrees anticlockwise from east."""
    return _EIGHT_WAYS[round(heading / 45) % 8]


def legs(path: str, unit: str, units: str = "") -> str:
    """Compass legs such as “NE3 E2”, as “3 hexes north-east and 2 east”."""
    (way, length), *rest = re.findall(r"([A-Z]+)([0-9.]+)", path)
    first = f"{length} {unit if length == '1' else units or unit + 's'} {_HEX_WAYS[way]}"
    return listed([first, *(f"{length} {_HEX_WAYS[way]}" for way, length in rest)])


def turns(degrees: int) -> str:
    """Left is positive."""
    return f"turns {abs(degrees)}° {'left' if degrees > 0 else 'right'}"


def changes_speed(by: int) -> str:
    return f"speeds up by {by}" if by > 0 else f"slows by {-by}"


def moves(ship: str, deeds: Iterable[str], place: str) -> str:
    return f"{ship} {listed(deeds)}: now at {place}."
