"""A planet, as a banded gas giant."""

from itertools import pairwise

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.plane import Box, step
from bot.render.pictures.view import View
from rules.battle.scene import Planet, Point

# Muted, so that ships in front of it stand out.
BANDS = ((104, 82, 78), (150, 122, 100), (118, 84, 72), (168, 144, 118), (134, 96, 78))
LATITUDES = (90, 56, 40, 30, 14, 4, -10, -18, -36, -52, -90)
STORM = (112, 62, 56)
TILT, SMALLEST = 12, 12


def disc(planet: Planet, view: View) -> tuple[Point, float]:
    """Its centre and radius in pixels."""
    return view.pixel(planet.at), max(SMALLEST, planet.radius * view.scale)


def draw_planet(canvas: Canvas, view: View, planet: Planet) -> None:
    centre, radius = disc(planet, view)
    if not view.frame.overlaps(Box.around(centre, 2 * radius, 2 * radius)):
        return
    for k, (north, south) in enumerate(pairwise(LATITUDES)):
        east = range(south, north + 1, 2)
        rim = [*east, *(180 - angle for angle in reversed(east))]
        canvas.polygon([step(centre, angle + TILT, radius) for angle in rim], BANDS[k % len(BANDS)])
    for along in range(-3, 4):
        spot = step(step(centre, TILT - 50, 0.58 * radius), TILT, along * radius / 40)
        canvas.dot(spot, radius * (0.085 - along**2 / 450), STORM)
