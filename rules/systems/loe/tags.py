"""The tags of a fit, such as `P1, Energy`."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.names import key, listed
from rules.refusal import quoted

HIGHEST_RATING = 9


class Tags(NamedTuple):
    """A tag with a rating holds it, any other holds 1, and one that the fit lacks holds 0."""

    pierce: int = 0
    breaks: int = 0
    anti_air: int = 0
    alpha: int = 0
    point_defence: int = 0
    vaporise: int = 0
    slow: int = 0
    single_shot: int = 0
    air: int = 0
    energy: int = 0
    hybrid: int = 0
    burning: int = 0
    bees: int = 0
    layered: int = 0
    fragile: int = 0
    anti_energy: int = 0
    anti_slow: int = 0
    scatter: int = 0

    def spellings(self) -> list[str]:
        """The keys of `WEAPON_TAGS` and `DEFENCE_TAGS` that apply."""
        return [spelling for spelling, field in _ALL.items() if getattr(self, field)]

    def __str__(self) -> str:
        return ", ".join(each.replace("#", str(getattr(self, _ALL[each]))) for each in self.spellings())


WEAPON_TAGS = {
    "P#": "pierce",
    "B#": "breaks",
    "AA#": "anti_air",
    "Alpha#": "alpha",
    "PD": "point_defence",
    "V": "vaporise",
    "Slow": "slow",
    "Single Shot": "single_shot",
    "Air": "air",
    "Energy": "energy",
    "Hybrid": "hybrid",
    "Burning": "burning",
    "Bees": "bees",
}
DEFENCE_TAGS = {
    "Layered": "layered",
    "Fragile": "fragile",
    "Anti-Energy#": "anti_energy",
    "Anti-Slow#": "anti_slow",
    "Scatter#": "scatter",
}
_ALL = WEAPON_TAGS | DEFENCE_TAGS
_IN_FULL = {"Pierce#": "pierce", "Break#": "breaks", "Anti-Air#": "anti_air", "Vaporise": "vaporise"}
_PATTERNS = [
    (re.sub("[ -]", "[ _-]?", spelling.lower()).replace("#", f" ?([1-{HIGHEST_RATING}])") + r"\b[ ,;]*", field)
    for spelling, field in (_ALL | _IN_FULL).items()
]


@lru_cache(maxsize=1024)
def read_tags(text: str) -> Tags:
    """Raises `ValueError` at the first word that is no tag."""
    left, ratings = key(text).strip(" ,;"), dict[str, int]()
    while left:
        for pattern, field in _PATTERNS:
            if found := re.match(pattern, left):
                if field in ratings:
                    raise ValueError(f"{quoted(found[0].strip(' ,;'))} repeats a tag. Keep one.")
                ratings[field] = int(found[1]) if found.groups() else 1
                left = left[found.end() :]
                break
        else:
            raise ValueError(
                f"{quoted(left.split(',')[0])} is not a tag. Use {listed(_ALL, 'or')}, "
                f"with 1 to {HIGHEST_RATING} for #."
            )
    return Tags(**ratings)
