"""A scene as a PNG that can still be read on a phone."""

from dataclasses import replace

from PIL import Image

from bot.render.pictures import hexes, overlays, pieces, table
from bot.render.pictures.canvas import Canvas, encode
from bot.render.pictures.footer import footer
from bot.render.pictures.labels import ARROW_ROOM, Label, place_labels
from bot.render.pictures.lettering import write
from bot.render.pictures.plane import Box, bearing, placed, step
from bot.render.pictures.planets import draw_planet
from bot.render.pictures.sprites import NOSE_TIP
from bot.render.pictures.style import GREY, NIGHT, SIDE_COLOURS, WHITE, Colour, mix
from bot.render.pictures.tokens import nudges, place_tokens, token_radius
from bot.render.pictures.view import FEW, WIDTH, View, choose_view
from rules.battle.scene import HexField, Marker, OpenPlane, Scene

CROWDED_GHOST = 0.55  # In a crowd, full-sized ghosts would swamp the ships.


def draw_map(scene: Scene, focus: str | None = None) -> bytes:
    """Draw the action or, if `focus` is a marker's code, that marker's surroundings. Safe in any thread."""
    subject = next((marker for marker in scene.markers if focus and marker.code == focus), None)
    return encode(paint(scene, choose_view(scene, subject), subject))


def paint(scene: Scene, view: View, subject: Marker | None, zoom: int = 2) -> Image.Image:
    radius = token_radius(scene.markers, view)
    tokens = place_tokens(scene.markers, view, radius, subject)
    ghosts = [
        (track.side, view.pixel(track.points[-1]), track.heading)
        for track in scene.tracks
        if track.planned and track.points and track.heading is not None
    ]
    ghost_radius = radius * (1 if len(tokens) <= FEW else CROWDED_GHOST)
    span = 2 * NOSE_TIP * ghost_radius
    labels = place_labels(tokens, scene, view, [Box.around(at, span, span) for _, at, _ in ghosts])

    canvas = Canvas(WIDTH, view.height, NIGHT, zoom)
    _draw_ground(canvas, view, scene.ground)
    for planet in scene.planets:
        draw_planet(canvas, view, planet)
    for zone in scene.zones:
        overlays.draw_zone(canvas, view, zone)
    # Lines run to where a ship is drawn, or in a crowd they would seem to be its neighbour's.
    drawn = replace(view, nudged=nudges(tokens))
    overlays.draw_tracks(canvas, drawn, scene.tracks, radius)
    overlays.draw_drifts(canvas, drawn, scene.markers)
    overlays.draw_shots(canvas, drawn, scene.shots, radius)
    for side, at, heading in ghosts:
        pieces.draw_ghost(canvas, side, at, ghost_radius, heading)
    for token in tokens:
        if token.tethered:
            pieces.draw_tether(canvas, token.home, token.at)
    pieces.draw_darts(canvas, tokens)
    for token in tokens:
        if token.marker == subject:
            overlays.draw_focus(canvas, token.at, token.radius)
    for label in labels:
        if label.plated:
            _draw_pointer(canvas, label)
    for label in labels:
        if label.plated:
            _draw_plate(canvas, label)

    strip = footer(scene.ground, view, tokens, labels)
    picture = Image.new("RGB", (WIDTH, view.height + strip.height))
    picture.paste(canvas.finish())
    pieces.draw_tokens(picture, tokens, {label.owner for label in labels if label.owner and not label.plated})
    for label in labels:
        write(picture, label.text, label.size, label.text_centre, _ink(label))
    picture.paste(strip, (0, view.height))
    return picture


def _draw_ground(canvas: Canvas, view: View, ground: HexField | OpenPlane) -> None:
    origin = view.pixel((0, 0))
    if isinstance(ground, HexField):
        hexes.draw_field(canvas, ground, view.frame, origin, round(view.scale))
    else:
        edge = [view.pixel(point) for point in ground.edge]
        table.draw_plane(canvas, edge, view.frame, origin, ground.grid * view.scale)


def _ink(label: Label) -> Colour:
    if not label.plated:
        return WHITE if label.owner and label.owner.marker.kind == "drone" else NIGHT
    if label.owner is None:
        return _colour(label)
    return GREY if label.faint else WHITE


def _colour(label: Label) -> Colour:
    return SIDE_COLOURS.get(label.side, WHITE)


def _rim(label: Label) -> Colour:
    return mix(_colour(label), NIGHT, 0.1 if label.owner and not label.faint else 0.55)


def _draw_pointer(canvas: Canvas, label: Label) -> None:
    if label.owner:
        root = label.box.grown(-10).nearest(label.owner.at)
        towards = bearing(root, label.owner.at)
        tip = step(label.owner.at, towards, -0.8 * label.owner.radius)
        canvas.polygon([step(root, towards + 90, 11), tip, step(root, towards - 90, 11)], _rim(label))


def _draw_plate(canvas: Canvas, label: Label) -> None:
    box = label.box
    canvas.plate(box, 9, _rim(label))
    canvas.plate(box.grown(-2), 7, NIGHT)
    if label.arrow is not None:
        tip = step((box.right - 0.7 * ARROW_ROOM, box.centre[1]), label.arrow, 12)
        canvas.polygon(placed(overlays.ARROWHEAD, tip, 22, label.arrow), _colour(label))
