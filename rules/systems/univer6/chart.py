"""How Univer6 ships look on the map."""

from dataclasses import replace

from rules.battle.scene import Scene, Zone
from rules.battle.view import View
from rules.geometry.hexes import outline
from rules.systems.univer6 import convoy
from rules.systems.univer6.board import Space, Spacecraft
from rules.tabletop.chart import Chart, Token


class Univer6Chart(Chart[Space, Spacecraft]):
    def token(self, space: Space, ship: Spacecraft) -> Token:
        return Token(ship.life_left / ship.life_limit, 60 * ship.facing, track=ship.track, fired=ship.fired)

    def reach(self, ship: Spacecraft) -> list[Zone]:
        return [Zone(ship.side, outline(ship.at, ship.range))]

    def scene(self, view: View[Space], focus: str | None) -> Scene:
        scene = super().scene(view, focus)
        haven = Zone(convoy.CONVOY, outline(convoy.HAVEN, convoy.HAVEN_RADIUS), "Haven")
        return replace(scene, zones=(*scene.zones, haven)) if view.sight.options.cargo_goal else scene
