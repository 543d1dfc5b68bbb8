"""How Slag! ships, missiles and drones look on the map."""

from dataclasses import replace

from rules.battle.scene import Marker, Planet, Scene
from rules.battle.view import View
from rules.geometry.hexes import centre
from rules.systems.slag.board import Sight
from rules.systems.slag.design import figures
from rules.systems.slag.options import GIANT, GIANT_RADIUS
from rules.systems.slag.pieces import Contact, Starship
from rules.tabletop.chart import Chart, Token


class SlagChart(Chart[Sight, Starship | Contact]):
    def is_shown(self, ship: Starship | Contact) -> bool:
        return super().is_shown(ship) and not ship.aboard

    def token(self, sight: Sight, ship: Starship | Contact) -> Token:
        drift = (ship.at[0] + ship.drift[0], ship.at[1] + ship.drift[1]) if any(ship.drift) else None
        if isinstance(ship, Contact):
            return Token(drift=drift, track=ship.track)
        return Token(
            health=ship.figures.has["H"] / figures(ship.design).has["H"],
            kind="base" if ship.design.is_base else "ship" if ship.figures.size else "craft",
            drift=drift,
            track=ship.track,
            fired=[(target, hit) for target, hit in ship.shots if sight.ships[target].at != ship.at],
        )

    def scene(self, view: View[Sight], focus: str | None) -> Scene:
        scene, sight = super().scene(view, focus), view.sight
        salvos = (Marker("", each.side, centre(each.at), kind="missile", count=each.count) for each in sight.salvos)
        drones = (Marker("", each.side, centre(each.at), kind="drone") for each in sight.drones)
        return replace(
            scene,
            markers=(*scene.markers, *salvos, *drones),
            tracks=tuple(track for track in scene.tracks if len(track.points) > 1),
            planets=(Planet(centre(GIANT), GIANT_RADIUS + 0.5, "Gas giant"),) if sight.options.gas_giant else (),
        )
