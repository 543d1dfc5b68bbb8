"""Scenario files: the ships of each side, and the options that they fight under."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, JsonValue, ValidationError

from rules.battle import engine
from rules.battle.battle_setup import BattleSetup, Entry, Pace, Player, autopilot
from rules.battle.board import MOST_SHIPS_A_SIDE, SIDES, Design, Side
from rules.battle.system import AnySystem
from rules.fields import Name, Whole, problems_in
from rules.frozen import Frozen
from rules.names import LONGEST_NAME, pick
from rules.refusal import Refusal
from rules.systems import SYSTEMS


class _Ships(Frozen):
    design: str
    name: Name | None = None
    rank: str | None = None
    setup: Mapping[str, JsonValue] = {}
    count: Annotated[Whole, Field(ge=1, le=MOST_SHIPS_A_SIDE)] = 1


class _Side(Frozen):
    ships: Annotated[list[_Ships], Field(min_length=1, max_length=MOST_SHIPS_A_SIDE)]


class _Written(Frozen):
    system: str
    title: Name
    about: Annotated[str, Field(max_length=300)] = ""
    options: Mapping[str, JsonValue] = {}
    sides: Annotated[list[_Side], Field(min_length=2, max_length=len(SIDES))]


class Scenario(Frozen):
    id: str
    system_id: str
    title: str
    about: str
    options: Mapping[str, JsonValue]
    entries: tuple[Entry, ...]

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_id]

    @property
    def sides(self) -> list[Side]:
        return sorted({entry.side for entry in self.entries})

    def fleet(self, side: Side) -> list[Entry]:
        return [entry for entry in self.entries if entry.side == side]

    def battle_setup(self, players: Sequence[Player], pace: Pace = Pace.SWIFT) -> BattleSetup:
        """Deals each side's ships among its players. A side with none goes to the autopilot."""
        seated: list[Player] = []
        entries = []
        for side in self.sides:
            team = [player for player in players if player.side == side] or [autopilot(side)]
            seated += team
            entries += [ship.but(commander=team[n % len(team)].id) for n, ship in enumerate(self.fleet(side))]
        return BattleSetup(
            system=self.system.id,
            title=self.title,
            pace=pace,
            options=self.options,
            players=seated,
            entries=entries,
        )


def read_scenario(id: str, system: AnySystem, fields: Mapping[str, Any], designs: Sequence[Design]) -> Scenario:
    try:
        written = _Written.model_validate(fields)
        _check_sizes(written)
        system.options_model.model_validate(written.options)
        for ships in (ships for side in written.sides for ships in side.ships):
            system.setup_model.model_validate(ships.setup)
    except ValidationError as error:
        raise Refusal(" ".join(problems_in(error)[:8])) from None
    known = {design.name: design for design in designs}
    entries = []
    for side, fleet in zip(SIDES, written.sides, strict=False):
        for ships in fleet.ships:
            design = pick(ships.design, known, "design")
            name = ships.name or design.name
            entries += [
                Entry(
                    side=side,
                    name=f"{name[: LONGEST_NAME - 3].rstrip()} {number + 1}" if ships.count > 1 else name,
                    design=design.model_dump(mode="json"),
                    battles=system.shipyard.ladder(design).battles_for(ships.rank),
                    setup=ships.setup,
                )
                for number in range(ships.count)
            ]
    return Scenario(
        id=id, system_id=system.id, title=written.title, about=written.about, options=written.options, entries=entries
    )


def _check_sizes(written: _Written) -> None:
    """Before the ships are built, since counts multiply."""
    for side, fleet in zip(SIDES, written.sides, strict=False):
        total = sum(ships.count for ships in fleet.ships)
        if total > MOST_SHIPS_A_SIDE:
            raise Refusal(f"Side {side} has {total} ships, and the most is {MOST_SHIPS_A_SIDE}. Take some out.")


def read_own_scenario(name: str, system: AnySystem, fields: Mapping[str, Any], designs: Sequence[Design]) -> Scenario:
    scenario = read_scenario(name, system, fields, designs)
    # Only deployment can tell whether the rules allow this roster.
    engine.begin(system, scenario.battle_setup([]), seed="")
    return scenario
