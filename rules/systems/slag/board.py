"""The board, and what one reader may see of it."""

from collections.abc import Mapping
from typing import Any, Generic, Self

from rules.battle.board import Board, S, Side, Viewer
from rules.frozen import Frozen
from rules.systems.slag.options import Options
from rules.systems.slag.pieces import Contact, Drone, Salvo, Starship


class Sky(Board[S], Generic[S]):
    """Everything that is public whatever the fog."""

    options: Options
    declared: bool = False
    """Whether any Thrust has been declared yet. Until then a contact shows nothing, so that a bluff can start."""
    tracking: int = 0
    """A bonus to every attack, which grows whenever the fighting stalls."""
    salvos: tuple[Salvo, ...] = ()
    drones: tuple[Drone, ...] = ()

    def in_flight(self) -> list[S]:
        ships: Mapping[str, Any] = self.ships
        return [ship for ship in ships.values() if not (ship.fate or ship.aboard)]


class Waiting(Frozen):
    """A beam that is holding its fire for others in its sector to join it."""

    ship: str
    box: int
    target: str
    insists: bool
    """It fires in the end even if it cannot hit."""


class Space(Sky[Starship]):
    draw: tuple[str, ...]
    """Who wins ties of Initiative, last first. It is reversed every round."""
    waiting: tuple[Waiting, ...] = ()
    bloodied: bool = False
    """Whether a box has been lost this round."""

    def seen_by(self, viewer: Viewer) -> "Sight":
        return see(self, viewer)

    def without_fog(self) -> Self:
        return self.but(
            ships={code: ship if ship.known else ship.but(revealed=True) for code, ship in self.ships.items()}
        )


class Sight(Sky[Starship | Contact]):
    unidentified: Mapping[Side, tuple[str, ...]]
    """The designs behind each side's contacts, in alphabetical order: the opening roster is no secret."""
    bounties: Mapping[Side, tuple[int, ...]]
    """What each side can score by getting ships away, least first. The scenario announces them."""

    def own(self, code: str) -> Starship:
        ship = self.ships[code]
        assert isinstance(ship, Starship), "a side knows its own ships"
        return ship

    def starships(self) -> list[Starship]:
        return [ship for ship in self.ships.values() if isinstance(ship, Starship)]


AnySky = Sky[Any]


def see(space: Space, viewer: Viewer) -> Sight:
    ships: dict[str, Starship | Contact] = {}
    designs: dict[Side, list[str]] = {}
    bounties: dict[Side, list[int]] = {}
    for code, ship in space.ships.items():
        if ship.bounty:
            bounties.setdefault(ship.flag, []).append(ship.bounty)
        if viewer in ("gm", ship.side) or (ship.known and (ship.flown or ship.fate)):
            ships[code] = ship
        elif ship.flown:
            ships[code] = _contact(ship, space.declared)
            designs.setdefault(ship.side, []).append(ship.design.name if ship.is_on_the_roster else "unknown")
    return Sight.model_construct(
        ships=ships,
        options=space.options,
        declared=space.declared,
        tracking=space.tracking,
        salvos=space.salvos,
        drones=space.drones,
        unidentified={side: tuple(sorted(names)) for side, names in designs.items()},
        bounties={side: tuple(sorted(points)) for side, points in bounties.items()},
    )


def _contact(ship: Starship, declared: bool) -> Contact:
    return Contact(
        code=ship.code,
        side=ship.side,
        at=ship.at,
        track=ship.track,
        drift=ship.drift,
        exposed=ship.exposed,
        depth=ship.depth,
        engaged=ship.engaged,
        aboard=ship.aboard,
        sig=ship.sig() if declared else None,
        thrust=ship.thrust if declared else 0,
    )
