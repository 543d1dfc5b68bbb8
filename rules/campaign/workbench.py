"""What the ship designer shows: a player's draft, with all of the campaign that bears on it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from rules.battle.shipyard import Parts
from rules.battle.system import AnySystem
from rules.campaign.archive import DESIGN, Imported, parts_among
from rules.campaign.campaign import Campaign
from rules.campaign.fleet import free_name, missing_research
from rules.campaign.kept_draft import KeptDraft
from rules.library.designs import Blueprint
from rules.library.drafts import Change, DesignDraft
from rules.library.stock_designs import stock_designs
from rules.names import LONGEST_NAME, key
from rules.systems import SYSTEMS

_MARK = " Mk"


@dataclass(frozen=True)
class Beginnings:
    """What a player can start from in one system."""

    system: AnySystem
    hulls: Sequence[Change]
    blueprints: Sequence[Blueprint]


@dataclass(frozen=True)
class Workbench:
    id: int
    kept: KeptDraft
    user: str
    campaign: Campaign
    imported: Sequence[Imported]
    """The campaign's own designs and parts, in the draft's system."""
    needs_approval: bool
    """Whether ships that this user builds wait for a GM."""
    news: Sequence[str] = ()
    """What came of the last tap, in plain text."""

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.kept.system_id]

    @property
    def parts(self) -> Parts:
        return parts_among(self.imported, self.system)

    @cached_property
    def draft(self) -> DesignDraft:
        """Not for the event loop. Refuses if the campaign has lost a part that the draft uses."""
        return DesignDraft.stored(self.system, self.kept.fields, self.parts)

    @property
    def namesake(self) -> Imported | None:
        """The campaign's design of the draft's name."""
        name = key(self.kept.name)
        return next((each for each in self.imported if each.kind == DESIGN and key(each.name) == name), None)

    @property
    def is_revision(self) -> bool:
        """Whether it is a later form of its `namesake`, and so may take its place."""
        namesake = self.namesake
        return bool(namesake and namesake.author == self.user and key(namesake.name) == key(self.kept.saved_as or ""))

    @property
    def is_saved(self) -> bool:
        namesake = self.namesake
        return namesake is not None and namesake.content == self.draft.design.model_dump(mode="json")

    @property
    def name_clash(self) -> str:
        """Why it cannot be saved under its name, if it cannot."""
        if key(self.kept.name) in stock_names(self.system):
            return f"{self.kept.name} is the name of a stock design."
        if (namesake := self.namesake) and not (self.is_revision or self.is_saved):
            return f"This campaign already has a design called {namesake.name}."
        return ""

    @property
    def name_to_save_as(self) -> str:
        taken = {*stock_names(self.system), *(key(each.name) for each in self.imported)}
        return next_mark(self.kept.name, taken) if self.name_clash else self.kept.name

    @property
    def lacks_research(self) -> str:
        return missing_research(self.campaign, self.user, self.system, self.draft.design)

    def telling(self, *news: str) -> Self:
        return replace(self, news=news)


def stock_names(system: AnySystem) -> set[str]:
    return {key(each.design.name) for each in stock_designs(system.id)}


def next_mark(name: str, taken: Collection[str]) -> str:
    """What a copy is called: Lance Mk 2, and after that Lance Mk 3."""
    stem = re.sub(rf"{_MARK} \d+$", "", name)[: LONGEST_NAME - 5 - len(_MARK)].rstrip() + _MARK
    return free_name(stem, {*taken, key(stem)})
