"""What a private map adds: a ship's reach, its enemies' room to move, its target, and the ghosts of planned moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from PIL import Image

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.plane import Box, placed, step
from bot.render.pictures.style import NIGHT, SIDE_COLOURS, WHITE, mix
from bot.render.pictures.tokens import Token, drawn_heading
from bot.render.pictures.trails import draw_dashes
from bot.render.pictures.view import View
from rules.battle.scene import Plan, Point, Scene

LESSER_GHOST = 0.6  # Full-sized ghosts of a whole fleet would swamp the ships.
SMALLEST_ROOM = 12  # In pixels. A ship that can only coast still shows where to.


def tint_plan(canvas: Canvas, view: View, scene: Scene, plan: Plan) -> None:
    """The insides of what `draw_plan` outlines."""
    for band in plan.bands:
        tint_band(canvas, scene.marker(plan.code).side, [view.pixel(point) for point in band.outline])
    for room in plan.enemy_rooms:
        if room.code in plan.foes:
            tint_room(canvas, scene.marker(room.code).side, [view.pixel(point) for point in room.outline])


def draw_plan(canvas: Canvas, view: View, scene: Scene, plan: Plan) -> None:
    side = scene.marker(plan.code).side
    for band in plan.bands:
        draw_band(canvas, side, [view.pixel(point) for point in band.outline])
    for room in plan.enemy_rooms:
        enemy, outline = scene.marker(room.code), [view.pixel(point) for point in room.outline]
        draw_room(canvas, enemy.side, outline, view.frame, faint=room.code not in plan.foes)
        # A fast ship's room lies well ahead of it, so a line says whose it is.
        if (box := Box.holding(outline)).distance(start := view.pixel(enemy.at)):
            canvas.line([start, box.centre], (*SIDE_COLOURS[enemy.side], 110), 1.5)


def tint_band(canvas: Canvas, side: str, outline: Sequence[Point]) -> None:
    """Bands lie one on another, so the nearer are the brighter."""
    canvas.polygon(outline, (*SIDE_COLOURS[side], 26))


def draw_band(canvas: Canvas, side: str, outline: Sequence[Point]) -> None:
    canvas.line([*outline, outline[0]], mix(SIDE_COLOURS[side], NIGHT, 0.25), 1.5)


def tint_room(canvas: Canvas, side: str, outline: Sequence[Point]) -> None:
    canvas.polygon(_visible(outline), (*SIDE_COLOURS[side], 36))


def draw_room(canvas: Canvas, side: str, outline: Sequence[Point], frame: Box, faint: bool = False) -> None:
    outline, colour = _visible(outline), SIDE_COLOURS[side]
    draw_dashes(canvas, [*outline, outline[0]], (*colour, 110) if faint else colour, 1.5 if faint else 2.5, frame, 13)


def _visible(room: Sequence[Point]) -> Sequence[Point]:
    box = Box.holding(room)
    if max(box.width, box.height) < SMALLEST_ROOM:
        return [step(box.centre, angle, SMALLEST_ROOM / 2) for angle in range(0, 360, 30)]
    return room


def ghosts(tokens: Sequence[Token], view: View, focus: str | None) -> list[Token]:
    """Each ship as it will lie after its move, unless that is just as it lies now."""
    found = []
    for token in tokens:
        marker = token.marker
        facing = marker.heading if marker.final_heading is None else marker.final_heading
        heading = drawn_heading(marker, facing, token.heading)
        if marker.course and (marker.end != marker.at or (marker.code == focus and heading != token.heading)):
            radius = token.radius if marker.code == focus else 2 * round(LESSER_GHOST * token.radius / 2)
            found.append(replace(token, at=view.pixel(marker.end), radius=radius, heading=heading, badge=""))
    return found


@lru_cache(maxsize=32)
def sights(radius: int) -> Image.Image:
    """The brackets round a target."""
    canvas = Canvas(2 * radius + 6, 2 * radius + 6, zoom=2)
    for turn in range(0, 360, 90):
        canvas.line(placed([(1, 0.5), (1, 1), (0.5, 1)], (radius + 3, radius + 3), radius, turn), WHITE, 3)
    return canvas.finish()
