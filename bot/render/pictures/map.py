"""A scene as a PNG that can still be read on a phone."""

from collections.abc import Sequence
from random import Random

from PIL import Image

from bot.render.pictures import hexes, key, plan, rulers, sprites, table, trails
from bot.render.pictures.canvas import Canvas, stamp
from bot.render.pictures.features import draw_feature, draw_objective
from bot.render.pictures.labels import ARROW_ROOM, Label, place_labels
from bot.render.pictures.palette import to_png
from bot.render.pictures.plane import Box, placed, step
from bot.render.pictures.style import GREY, NIGHT, SIDE_COLOURS, WHITE, mix
from bot.render.pictures.terrain import draw_terrain
from bot.render.pictures.tokens import Token, place_tokens
from bot.render.pictures.view import HEIGHT, WIDTH, View, choose_view
from rules.battle.scene import HexField, OpenPlane, Scene

_sky = Random(0)
STARS = [((_sky.uniform(0, WIDTH), _sky.uniform(0, HEIGHT)), _sky.random() ** 3) for _ in range(110)]
"""Each with its brightness."""


def draw_map(scene: Scene) -> bytes:
    """Safe in any thread."""
    strip = key.draw_key(list(key.entries(scene)))
    return to_png(paint(scene, choose_view(scene, HEIGHT - strip.height), strip))


def lay_out(scene: Scene, view: View) -> tuple[list[Token], list[Token], list[Label]]:
    """The tokens, the ghosts of their planned moves, and the labels. Ships have tags if all can, or else badges."""
    for badges in False, True:
        tokens = place_tokens(scene, view, badges)
        ghosts = plan.ghosts(tokens, view, scene.plan.code if scene.plan else None)
        if (labels := place_labels(tokens, scene, view, [ghost.box for ghost in ghosts])) is not None:
            break
    return tokens, ghosts, labels or []


def paint(scene: Scene, view: View, strip: Image.Image, zoom: int = 2) -> Image.Image:
    """Fills come first. Lines are drawn on them oversize and shrunk, and sprites that are already smooth come last."""
    tokens, ghosts, labels = lay_out(scene, view)
    hits = trails.hits(tokens)

    canvas = Canvas(WIDTH, HEIGHT, NIGHT, zoom=1)
    _fill_ground(canvas, view, scene.ground)
    if scene.plan:
        plan.tint_plan(canvas, view, scene, scene.plan)
    canvas.magnify(zoom)
    _draw_ground(canvas, view, scene)
    if view.hexed:
        # A token may be larger than its hex, or have had to leave it.
        for side, at in dict.fromkeys(
            (each.marker.side, each.home) for each in tokens if each.marker.code and not each.marker.wreck
        ):
            canvas.polygon(placed(hexes.CORNERS, at, 0.94 * view.scale), (*SIDE_COLOURS[side], 44))
    if scene.plan:
        plan.draw_plan(canvas, view, scene, scene.plan)
    _draw_moves(canvas, view, scene)
    for side, start, end in hits:
        trails.draw_beam(canvas, side, start, end, trails.strength(len(hits)))
    for token in tokens:
        if any(marker.is_objective for marker in token.markers):
            draw_objective(canvas, token.at, 1.25 * token.radius + 4)
        if token.tethered:
            trails.draw_tether(canvas, token)
    for label in labels:
        _draw_pointer(canvas, label)

    picture = canvas.finish()
    _stamp_hulls(picture, scene, tokens, ghosts)
    for _, _, end in hits:
        stamp(picture, sprites.burst(round(5 + 8 * trails.strength(len(hits)))), end)
    for label in labels:
        stamp(picture, label.sprite, label.box.centre)
    rulers.draw_rulers(picture, scene.ground, view)
    picture.paste(strip, (0, view.height))
    return picture


def _fill_ground(canvas: Canvas, view: View, ground: HexField | OpenPlane) -> None:
    whole = Box(0, 0, WIDTH, view.height)
    if isinstance(ground, HexField):
        hexes.draw_grid(canvas, ground, whole, view.origin, round(view.scale))
    else:
        edge = [view.pixel(point) for point in ground.edge]
        table.draw_plane(canvas, edge, whole, view.origin, table.grid_step(ground, view.scale) * view.scale)


def _draw_ground(canvas: Canvas, view: View, scene: Scene) -> None:
    ground, whole = scene.ground, Box(0, 0, WIDTH, view.height)
    if isinstance(ground, HexField):
        rulers.draw_slants(canvas, ground, view)
        hexes.draw_edge(canvas, ground, whole, view.origin, round(view.scale))
    else:
        table.draw_edge(canvas, [view.pixel(point) for point in ground.edge], whole)
    for at, brightness in () if isinstance(ground, HexField) and ground.sea else STARS:
        canvas.dot(at, 0.6 + 0.7 * brightness, (*WHITE, round(70 + 130 * brightness)))
    draw_terrain(canvas, view, scene)
    for feature in scene.features:
        outline = [view.pixel(point) for point in feature.outline]
        if whole.overlaps(Box.holding(outline)):
            draw_feature(canvas, feature, outline)


def _draw_moves(canvas: Canvas, view: View, scene: Scene) -> None:
    tracks = dict.fromkeys((marker.side, marker.track) for marker in scene.markers if marker.track)
    for side, track in tracks:
        trails.draw_track(canvas, side, [view.pixel(point) for point in track], trails.strength(len(tracks)))
    drifts = key.shows_drift(scene)
    for marker in scene.markers:
        side = marker.side
        if marker.course:
            is_chosen = scene.plan and scene.plan.code == marker.code
            ink = mix(SIDE_COLOURS[side], WHITE, 0.6) if is_chosen else mix(SIDE_COLOURS[side], NIGHT, 0.25)
            course = map(view.pixel, (marker.at, *marker.course))
            trails.draw_dashes(canvas, course, ink, 4.5 if is_chosen else 2.5, view.frame)
        elif marker.drift and drifts:
            trails.draw_drift(canvas, side, view.pixel(marker.at), view.pixel(marker.drift), view.frame)


def _stamp_hulls(picture: Image.Image, scene: Scene, tokens: Sequence[Token], ghosts: Sequence[Token]) -> None:
    for ghost in ghosts:
        stamp(picture, sprites.hull(ghost.shape, ghost.marker.side, ghost.radius, ghost.heading, 0, "ghost"), ghost.at)
    for token in tokens:
        if len(token.markers) > 1 and token.marker.code:
            stamp(picture, token.sprite, step(token.at, 120, 8))
        stamp(picture, token.sprite, token.at)
    for token in tokens:
        if scene.plan and token.marker.code in scene.plan.targets:
            stamp(picture, plan.sights(token.radius + 3), token.at)


def _draw_pointer(canvas: Canvas, label: Label) -> None:
    """From a tag to its ship, or from a name towards what is out of the picture."""
    colour = SIDE_COLOURS.get(label.side, GREY)
    if label.arrow is not None:
        _, rim = label.box.clip(label.box.centre, step(label.box.centre, label.arrow, WIDTH)) or (0, label.box.centre)
        canvas.polygon(placed(trails.ARROWHEAD, step(rim, label.arrow, ARROW_ROOM - 2), 18, label.arrow), colour)
    elif label.owner and not label.owner.badge:
        canvas.line([label.box.centre, label.owner.at], mix(colour, NIGHT, 0.6 if label.look == "faint" else 0.1), 2)
