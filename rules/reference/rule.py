"""One entry of a rulebook, which keeps apart what the source says and what we decided."""

from rules.frozen import Frozen

_HEADINGS = {
    "source": "From the source",
    "published": "From the published rules",
    "ruling": "Our ruling",
    "why": "Why",
    "design": "A stock design",
}


class Rule(Frozen):
    section: str
    title: str
    also: tuple[str, ...] = ()
    """Other names that players know it by."""
    source: str = ""
    """What the text that the system is built on says."""
    published: str = ""
    """What comes from the game's other books and pages."""
    ruling: str = ""
    why: str = ""
    """The reason for a ruling, which one that departs from its source must give."""
    design: str = ""

    def passages(self) -> list[tuple[str, str]]:
        return [
            (heading, " ".join(text.split())) for field, heading in _HEADINGS.items() if (text := getattr(self, field))
        ]
