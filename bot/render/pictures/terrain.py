"""Rocks and fields, or islands and shoals. What blocks is solid with a bright rim, and what hinders is a scatter."""

from collections.abc import Iterator, Sequence
from math import dist, pi, sqrt
from random import Random

from bot.render.pictures import hexes
from bot.render.pictures.canvas import Canvas
from bot.render.pictures.plane import Box, bearing, between, edges, placed, step
from bot.render.pictures.style import NIGHT, WHITE, mix
from bot.render.pictures.view import WIDTH, View
from rules.battle.scene import HexField, Patch, Point, Scene, TerrainName

# Muted, so that ships stand out.
STONE, DUST = (112, 106, 104), (176, 168, 156)
SAND, GRASS, SHALLOWS = (214, 196, 146), (84, 122, 76), (96, 178, 190)
SHADE = (*NIGHT, 150)
_ROOM_A_SPECK = 420
"""In square pixels."""
_MOST_SPECKS = 160


def draw_terrain(canvas: Canvas, view: View, scene: Scene) -> None:
    """Rocks go over fields, and both over the shadows of a plan."""
    whole = Box(0, 0, WIDTH, view.height)
    for shadow in _shadows(view, scene):
        canvas.polygon(shadow, SHADE)
    for patch in sorted(scene.terrain, key=lambda each: each.blocks):
        outline = _outline(view, patch)
        if whole.overlaps(Box.holding(outline)):
            draw_patch(canvas, patch.name, outline, Random(patch.place))


def draw_patch(canvas: Canvas, name: TerrainName, outline: Sequence[Point], random: Random) -> None:
    """With its outline in pixels. The same `random` gives it the same face at every scale."""
    centre = Box.holding(outline).centre
    radius = min(dist(centre, between(a, b, 0.5)) for a, b in edges(outline))
    {"rock": _rock, "island": _island, "field": _field, "shoal": _shoal}[name](canvas, outline, centre, radius, random)


def _outline(view: View, patch: Patch) -> list[Point]:
    """On hexes it follows their sides, so that there is no doubt which are covered."""
    centre = view.pixel(patch.at)
    if not view.hexed:
        return [step(centre, angle, patch.radius * view.scale) for angle in range(0, 360, 10)]
    return placed(hexes.border(HexField(int(patch.radius))), centre, view.scale)


def _shadows(view: View, scene: Scene) -> Iterator[list[Point]]:
    """What each rock hides from the ship of a plan, once it has made its move."""
    if not scene.plan:
        return
    eye = view.pixel(scene.marker(scene.plan.code).end)
    for patch in (each for each in scene.terrain if each.blocks):
        centre, reach = view.pixel(patch.at), (patch.radius + view.hexed / 2) * view.scale
        if dist(eye, centre) <= reach:
            continue
        ahead = bearing(eye, centre)
        rim = [step(centre, angle, reach) for angle in range(0, 360, 60 if view.hexed else 10)]
        rim.sort(key=lambda point: (bearing(eye, point) - ahead + 180) % 360)
        left, right = rim[0], rim[-1]
        far = [step(point, bearing(eye, point), 3 * WIDTH) for point in (right, centre, left)]
        yield [left, right, *far]


def _rock(canvas: Canvas, outline: Sequence[Point], centre: Point, radius: float, random: Random) -> None:
    canvas.polygon(outline, mix(STONE, NIGHT, 0.35))
    body = _lump(centre, 0.98 * radius, 13, random, roughness=0.13)
    canvas.polygon(body, STONE)
    # Facets, lit from the top left.
    peak = step(centre, 135, 0.18 * radius)
    for a, b in edges(body):
        turned = abs((bearing(centre, between(a, b, 0.5)) - 135 + 180) % 360 - 180) / 180
        tone = mix(mix(STONE, WHITE, 0.3), mix(STONE, NIGHT, 0.5), turned)
        canvas.polygon([a, b, between(b, peak, 0.3), between(a, peak, 0.3)], tone)
    for angle in range(0, 360, 120):
        crater = step(peak, angle + random.uniform(0, 70), random.uniform(0.24, 0.4) * radius)
        size = random.uniform(0.08, 0.16) * radius
        canvas.dot(step(crater, -45, size / 5), size, mix(STONE, WHITE, 0.25))
        canvas.dot(crater, size, mix(STONE, NIGHT, 0.35))
    canvas.outline(outline, DUST, 2)


def _island(canvas: Canvas, outline: Sequence[Point], centre: Point, radius: float, random: Random) -> None:
    canvas.polygon(outline, mix(SAND, NIGHT, 0.15))
    canvas.outline(outline, mix(SAND, WHITE, 0.5), 2)
    for share, light in (0.92, 0), (0.6, 0.14), (0.3, 0.3):
        hill = step(centre, 120, (0.92 - share) * radius / 4)
        canvas.polygon(_lump(hill, share * radius, 16, random, roughness=0.2), mix(GRASS, SAND, light))


def _field(canvas: Canvas, outline: Sequence[Point], centre: Point, radius: float, random: Random) -> None:
    canvas.polygon(outline, (*DUST, 30))
    canvas.line([*outline, outline[0]], (*DUST, 110), 1.5)
    for at in _specks(centre, radius):
        tone = mix(DUST, NIGHT, random.uniform(0.15, 0.5))
        canvas.polygon(_lump(at, random.uniform(0.45, 1) * min(5.5, radius / 3), 5, random, roughness=0.35), tone)


def _shoal(canvas: Canvas, outline: Sequence[Point], centre: Point, radius: float, random: Random) -> None:
    canvas.polygon(outline, (*SHALLOWS, 84))
    canvas.line([*outline, outline[0]], (*SHALLOWS, 190), 1.5)
    for at in _specks(centre, radius):
        canvas.dot(at, random.uniform(1.6, 2.8), SAND)


def _lump(centre: Point, radius: float, corners: int, random: Random, roughness: float) -> list[Point]:
    angles = (360 * (k + random.uniform(0, 0.5)) / corners for k in range(corners))
    return [step(centre, angle, radius * (1 - random.uniform(0, roughness))) for angle in angles]


def _specks(centre: Point, radius: float) -> list[Point]:
    """Spread evenly but in no rows, as a sunflower's seeds are."""
    count = min(max(round(pi * radius**2 / _ROOM_A_SPECK), 4), _MOST_SPECKS)
    return [step(centre, 137.5 * k, (radius - 2) * sqrt((k + 0.5) / count)) for k in range(count)]
