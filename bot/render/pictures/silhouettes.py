"""The shape of each kind of hull, facing right.

Points are written in hundredths of half its length, with y downwards. Spacecraft are seen from above, and ships of the
sea from the side, where masts and funnels tell them apart.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bot.render.pictures.plane import step
from rules.battle.scene import Hull, Outline

Tone = Literal["hull", "shade", "light", "dark", "flame"]
Part = tuple[Tone, Outline]


@dataclass(frozen=True, eq=False)
class Silhouette:
    parts: tuple[Part, ...]
    turns: bool = True
    """One that does not turn stays upright."""

    @cached_property
    def beam(self) -> float:
        """Its width, as a share of its length."""
        return max(abs(y) for _, outline in self.parts for _, y in outline)


def silhouette(hull: Hull, size: int, count: int = 1) -> Silhouette:
    if hull == "fighter" and count > 1:
        return _SQUADRON
    by_size = _SILHOUETTES[hull]
    return by_size[min(size, len(by_size)) - 1]


def _points(written: str) -> Outline:
    pairs = (pair.split(",") for pair in written.split())
    return tuple((int(x) / 100, int(y) / 100) for x, y in pairs)


def _flipped(outline: Outline) -> Outline:
    return tuple((x, -y) for x, y in reversed(outline))


def _part(tone: Tone, *written: str) -> tuple[Part, ...]:
    return tuple((tone, _points(each)) for each in written)


def _pair(tone: Tone, *written: str) -> tuple[Part, ...]:
    """One on each side of the keel."""
    return tuple((tone, outline) for half in map(_points, written) for outline in (half, _flipped(half)))


def _body(half: str) -> tuple[Part, ...]:
    """Given from bow to stern along one side, which is the side in shadow."""
    points = _points(half)
    return ("hull", points + _flipped(points)), ("shade", (*points, (points[-1][0], 0), (points[0][0], 0)))


def _disc(tone: Tone, x: int, y: int, radius: int, sides: int = 24) -> tuple[Part, ...]:
    return ((tone, tuple(step((x / 100, y / 100), 360 * k / sides, radius / 100) for k in range(sides))),)


def _shrunk(parts: tuple[Part, ...], share: float, x: float, y: float) -> tuple[Part, ...]:
    return tuple((tone, tuple((x + share * px, y + share * py) for px, py in outline)) for tone, outline in parts)


_FRIGATE = (
    _pair("flame", "-60,0 -60,14 -100,0")
    + _body("100,0 20,17 -10,20 -62,52 -78,52 -56,18 -66,12")
    + _pair("dark", "44,0 14,8 -8,0")
)
_DESTROYER = (
    _pair("flame", "-74,22 -74,42 -102,32")
    + _body("100,0 56,15 -8,18 -22,26 -10,40 -30,46 -78,46 -78,20 -62,14 -70,0")
    + _pair("dark", "56,0 34,7 14,0")
    + _pair("light", "-10,0 -18,8 -46,8 -46,0")
)
_CRUISER = (
    _pair("flame", "-80,4 -80,24 -104,14")
    + _body("100,0 94,14 66,34 46,34 40,14 6,14 -6,28 -30,30 -40,48 -72,48 -68,30 -84,26 -84,0")
    + _pair("dark", "82,0 72,12 60,12 60,0", "-14,16 -14,22 -66,22 -66,16")
    + _pair("light", "20,0 10,8 -52,8 -52,0")
)
_BATTLESHIP = (
    _pair("flame", "-82,0 -82,10 -106,0", "-80,18 -80,38 -102,28")
    + _body("100,0 100,9 62,22 58,30 24,34 18,44 -20,46 -26,58 -70,58 -76,44 -84,42 -84,0")
    + _pair("dark", "86,0 86,3 60,3 58,9 44,9 44,0", "46,20 46,24 16,24 14,30 0,30 0,16 14,16 16,20")
    + _pair("dark", "-8,37 -8,41 -36,41 -38,47 -54,47 -54,31 -38,31 -36,37")
    + _pair("light", "26,0 12,8 -24,8 -30,18 -62,18 -62,0")
)
_CARRIER = (
    _pair("flame", "-82,12 -82,36 -104,24")
    + _body("62,0 62,16 100,16 100,30 78,48 -62,48 -84,38 -84,0")
    + _pair("dark", "62,0 62,12 -66,12 -66,0")
    + _pair("light", "48,0 48,3 26,3 26,0", "10,0 10,3 -12,3 -12,0", "-28,0 -28,3 -50,3 -50,0")
    + _part("light", "6,-40 6,-22 -40,-22 -40,-40")
)
_FREIGHTER = (
    _pair("flame", "-82,0 -82,16 -104,0")
    + _body("100,0 94,16 70,20 66,8 -62,8 -66,26 -86,26 -86,0")
    + _pair("light", "56,13 56,44 24,44 24,13", "-22,13 -22,44 -54,44 -54,13")
    + _pair("hull", "17,13 17,44 -15,44 -15,13")
)
_BASE = (
    _disc("hull", 0, 0, 82, 8)
    + _disc("dark", 0, 0, 56, 8)
    + _part("shade", "-98,-11 98,-11 98,11 -98,11", "-11,-98 11,-98 11,98 -11,98")
    + _disc("light", 0, 0, 28)
)
_LIVING = (
    _pair("shade", "-20,26 -50,44 -78,40 -100,52 -80,28 -54,28 -36,12", "-30,0 -30,12 -66,9 -104,0")
    + _pair("shade", "30,30 62,44 88,36 102,16 82,26 62,28 48,16")
    + _body("74,0 68,14 52,27 28,37 0,41 -24,35 -42,22 -52,0")
    + _disc("dark", 34, 0, 17)
    + _disc("light", 36, 0, 10)
    + _pair("dark", "6,8 2,30 -4,30 0,8", "-16,6 -20,24 -26,22 -22,6")
)
_FIGHTER = _body("100,0 10,22 -60,78 -84,78 -50,20 -70,0") + _pair("dark", "44,0 6,11 -14,0")
_SQUADRON = Silhouette(
    _shrunk(_FIGHTER, 0.52, 0.48, 0) + _shrunk(_FIGHTER, 0.52, -0.5, -0.46) + _shrunk(_FIGHTER, 0.52, -0.5, 0.46)
)
_MISSILE = (
    _pair("flame", "-50,0 -50,16 -104,0")
    + _body("100,0 64,20 -20,20 -56,48 -56,0")
    + _pair("light", "100,0 64,20 48,20 48,0")
)
_DRONE = _part("shade", "-100,-26 100,-26 100,26 -100,26") + _disc("hull", 0, 0, 56, 6) + _disc("dark", 0, 0, 22)
_CONTACT = (
    _disc("hull", 0, 0, 92, 4)
    + _disc("dark", 0, 0, 74, 4)
    + _part("light", "-26,-18 -18,-36 0,-42 19,-35 26,-18 20,-3 7,6 7,16 -8,16 -8,-1 8,-13 7,-24 -5,-26 -11,-14")
    + _disc("light", 0, 33, 10, 8)
)

_GALLEY = (
    _part("shade", *(f"{x},26 {x + 9},26 {x - 9},64 {x - 18},64" for x in range(-44, 60, 22)))
    + _part("shade", "-3,-66 5,-66 5,14 -3,14")
    + _part("light", "-34,-58 36,-58 44,-32 38,-4 -32,-4 -26,-32")
    + _part("hull", "-76,-34 -92,-30 -100,-8 -88,20 -62,36 100,36 80,22 86,-12 74,-12 64,8 -66,8 -82,-4 -86,-18")
    + _part("dark", "-56,17 58,17 58,23 -56,23")
)
_SAILING_HULL = (
    _part("hull", "-88,22 -56,22 -52,36 52,36 102,16 76,44 58,72 -70,72 -82,52")
    + _part("dark", *(f"{x},47 {x + 11},47 {x + 11},57 {x},57" for x in range(-58, 50, 22)))
    + _part("light", "58,-34 94,12 56,26")
)
_SAILS = _part("shade", "-4,-100 4,-100 4,40 -4,40") + _part(
    "light", "-18,-88 16,-88 24,-66 20,-44 -22,-44 -15,-66", "-25,-34 23,-34 31,-6 25,24 -27,24 -19,-6"
)
_BRIG = _shrunk(_SAILS, 0.8, -0.42, 0.08) + _shrunk(_SAILS, 0.8, 0.18, 0.08) + _SAILING_HULL
_THREE_MASTER = (
    _shrunk(_SAILS, 0.62, -0.6, 0.02) + _shrunk(_SAILS, 0.84, -0.14, 0.08) + _shrunk(_SAILS, 0.7, 0.33, 0.1)
) + _SAILING_HULL
_IRONCLAD = (
    _disc("light", -34, -42, 12)
    + _disc("light", -60, -46, 9)
    + _part("shade", "-26,-32 -6,-32 -6,12 -26,12", "10,-10 44,-10 46,-4 82,-8 82,0 48,4 48,16 10,16")
    + _part("hull", "-100,14 102,14 84,46 -88,46", "-54,-4 2,-4 2,16 -62,16")
    + _part("dark", "-90,32 90,32 87,38 -88,38")
)
_DREADNOUGHT = (
    _part("shade", "-34,-34 -20,-34 -20,4 -34,4", "-12,-34 2,-34 2,4 -12,4", "14,-54 20,-54 20,0 14,0")
    + _part("light", "44,2 62,2 64,6 94,0 94,7 66,13 66,20 44,20", "-52,2 -68,2 -70,6 -98,0 -98,7 -72,13 -72,20 -52,20")
    + _part("hull", "-100,20 102,16 88,50 -90,50", "-44,-6 8,-6 8,-28 28,-28 28,-10 38,-6 38,20 -44,20")
    + _part("dark", "-92,35 92,35 90,41 -90,41")
)
_STARSHIP = (
    _part("flame", "-74,-8 -74,22 -106,7", "-44,30 -20,30 -32,52", "14,28 38,26 26,50")
    + _part("light", "-8,-14 4,-30 28,-30 48,-8")
    + _part("hull", "102,10 60,-8 -30,-18 -62,-52 -82,-52 -68,-14 -78,-10 -78,24 -50,32 44,28")
    + _part("dark", "-56,4 62,6 62,12 -56,12")
)


def _upright(*shapes: tuple[Part, ...]) -> tuple[Silhouette, ...]:
    made = {parts: Silhouette(parts, turns=False) for parts in shapes}
    return tuple(made[parts] for parts in shapes)


_SILHOUETTES: dict[Hull, tuple[Silhouette, ...]] = {
    "warship": tuple(map(Silhouette, (_FRIGATE, _DESTROYER, _CRUISER, _BATTLESHIP))),
    "carrier": (Silhouette(_CARRIER),),
    "freighter": (Silhouette(_FREIGHTER),),
    "living ship": (Silhouette(_LIVING),),
    "fighter": (Silhouette(_FIGHTER),),
    "missile": (Silhouette(_MISSILE),),
    "base": _upright(_BASE),
    "drone": _upright(_DRONE),
    "contact": _upright(_CONTACT),
    "galley": _upright(_GALLEY),
    "sailing ship": _upright(_BRIG, _BRIG, _THREE_MASTER),
    "steamship": _upright(_IRONCLAD, _IRONCLAD, _DREADNOUGHT),
    "starship": _upright(_STARSHIP),
}
"""By size, with the last standing for any that are larger."""
