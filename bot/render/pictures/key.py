"""The strip under a map, which names whatever on it is not plain."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from PIL import Image

from bot.render.pictures import plan, sprites, terrain, trails
from bot.render.pictures.canvas import Canvas, stamp
from bot.render.pictures.features import draw_feature, draw_objective
from bot.render.pictures.hexes import ROW
from bot.render.pictures.lettering import measure, write
from bot.render.pictures.plane import Box, step
from bot.render.pictures.plates import plate
from bot.render.pictures.silhouettes import silhouette
from bot.render.pictures.style import GREY, GRID, NIGHT, SIDE_COLOURS, WHITE, mix
from bot.render.pictures.tokens import is_crowd, leaders
from bot.render.pictures.view import WIDTH
from rules.battle.scene import Feature, Hull, OpenPlane, Scene, TerrainName

SIZE = 22  # A font size.
LINE, GAP, MOST_LINES = 30, 18, 2
ICON = Box(0, 0, 34, 26)
NAMED_HULLS: dict[Hull, str] = {"contact": "Unidentified", "missile": "Missiles", "drone": "Drone"}

Sign = (
    Literal["track", "hit", "drift", "course", "band", "room", "target", "badge", "area", "planet", "exit", "objective"]
    | Literal["shadow"]
    | Hull
    | TerrainName
)


class Entry(NamedTuple):
    text: str
    sign: Sign | None = None
    side: str = "A"

    @property
    def width(self) -> float:
        return (ICON.width + 5 if self.sign else 0) + measure(self.text, SIZE) + GAP


def entries(scene: Scene) -> Iterator[Entry]:
    """The most needed first."""
    if is_crowd(scene):
        yield from (Entry(f"Side {side}", "badge", side) for side in sorted({marker.side for marker in scene.markers}))
    yield from {each.name: Entry(each.name[:24], each.look, each.side) for each in scene.features}.values()
    if any(marker.is_objective for marker in scene.markers):
        yield Entry("Objective", "objective")
    yield from (Entry(name.capitalize(), name) for name in dict.fromkeys(patch.name for patch in scene.terrain))
    sides = {marker.hull: marker.side for marker in leaders(scene)}
    yield from (Entry(name, hull, sides[hull]) for hull, name in NAMED_HULLS.items() if hull in sides)
    markers, drifts = scene.markers, shows_drift(scene)
    lines: list[tuple[str, Sign, list[str]]] = [
        ("Planned move", "course", [marker.side for marker in markers if marker.end != marker.at]),
        ("Hit", "hit", [marker.side for marker in markers if marker.hit]),
        ("Last move", "track", [marker.side for marker in markers if marker.track]),
        ("Drift", "drift", [marker.side for marker in markers if marker.drift and drifts]),
    ]
    if about := scene.plan:
        side = scene.marker(about.code).side
        lines += [
            ("In range", "band", [side] * len(about.bands)),
            ("Enemy can move here", "room", [scene.marker(room.code).side for room in about.enemy_rooms]),
            ("Target", "target", [side] * len(about.targets)),
            ("No shot", "shadow", [side for patch in scene.terrain if patch.blocks]),
        ]
    yield from (Entry(text, sign, sides[0]) for text, sign, sides in lines if sides)
    if isinstance(scene.ground, OpenPlane):
        yield Entry(f"Distances: {scene.ground.unit}")
    elif not scene.plan and (example := next((each for each in leaders(scene) if each.place and not each.wreck), None)):
        x, y = example.at
        row = round(y / ROW)
        yield Entry(f"{example.code} {example.place}: slant {round(x - row / 2)}, row {row}")


def shows_drift(scene: Scene) -> bool:
    return not (scene.plan or is_crowd(scene))


def draw_key(listed: Sequence[Entry]) -> Image.Image:
    """What does not fit on its lines is left out. A note, which has no sign, is not worth a line of its own."""
    lines: list[list[Entry]] = [[]]
    for entry in listed:
        if sum(each.width for each in (*lines[-1], entry)) <= WIDTH:
            lines[-1].append(entry)
        elif entry.sign:
            lines.append([entry])
    strip = Image.new("RGB", (WIDTH, LINE * min(len(lines), MOST_LINES) + 4), NIGHT)
    for down, line in enumerate(lines[:MOST_LINES]):
        x, y = (WIDTH + GAP - sum(entry.width for entry in line)) / 2, (down + 0.5) * LINE + 1
        for entry in line:
            if entry.sign:
                stamp(strip, _icon(entry.sign, entry.side), (x + ICON.width / 2, y))
            x += entry.width
            middle = x - GAP - measure(entry.text, SIZE) / 2
            write(strip, entry.text, SIZE, (middle, y), WHITE if entry.sign else mix(GREY, WHITE, 0.3))
    return strip


@cache
def _icon(sign: Sign, side: str) -> Image.Image:
    """Drawn by the same code as on the map."""
    canvas = Canvas(round(ICON.width), round(ICON.height), NIGHT)
    left, right = (3, ICON.centre[1]), (ICON.right - 3, ICON.centre[1])
    patch = [step(ICON.centre, angle, 11) for angle in range(0, 360, 60)]
    match sign:
        case "track":
            trails.draw_track(canvas, side, [left, right])
        case "hit":
            trails.draw_beam(canvas, side, left, ICON.centre)
        case "drift":
            trails.draw_drift(canvas, side, left, right, ICON)
        case "course":
            trails.draw_dashes(canvas, [left, right], mix(SIDE_COLOURS[side], WHITE, 0.5), 4, ICON, 11)
        case "band":
            for _ in range(2):
                plan.tint_band(canvas, side, patch)
            plan.draw_band(canvas, side, patch)
        case "room":
            plan.tint_room(canvas, side, patch)
            plan.draw_room(canvas, side, patch, ICON)
        case "area" | "planet":
            draw_feature(canvas, Feature("", (), side, sign), patch)
        case "exit":
            draw_feature(canvas, Feature("", (), side, sign), [ICON.centre])
        case "objective":
            draw_objective(canvas, ICON.centre, 11)
        case "rock" | "field" | "island" | "shoal":
            terrain.draw_patch(canvas, sign, patch, Random(0))
        case "shadow":
            canvas.polygon(ICON.corners, GRID)
            canvas.polygon([step(left, 90, 3), (ICON.right, 0), (ICON.right, ICON.bottom), step(left, 270, 3)], NIGHT)
            canvas.dot(step(left, 0, 3), 5, terrain.DUST)
        case "target":
            return plan.sights(10)
        case "badge":
            return plate("1", SIZE, side, "badge")
        case _:
            return sprites.hull(silhouette(sign, 1), side, 14, 0)
    icon = canvas.finish().convert("RGBA")
    if sign == "hit":
        icon.alpha_composite(sprites.burst(10), (10, 1))
    return icon
