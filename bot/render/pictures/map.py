"""A scene as a PNG that can still be read on a phone."""

from collections.abc import Sequence

from PIL import Image

from bot.render.pictures import hexes, overlays, sprites
from bot.render.pictures.canvas import Canvas, encode, stamp
from bot.render.pictures.labels import ARROW_ROOM, MINOR_SIZE, Label, place_labels
from bot.render.pictures.lettering import write
from bot.render.pictures.plane import Box, bearing, placed, step
from bot.render.pictures.style import GREY, NIGHT, SIDE_COLOURS, WHITE, Colour, mix
from bot.render.pictures.tokens import draw_tokens, place_tokens, token_radius
from bot.render.pictures.view import WIDTH, choose_view
from rules.battle.scene import HexField, Scene

KEY_HEIGHT = 56


def draw_map(scene: Scene, focus: str | None = None) -> bytes:
    """Draw the action or, if `focus` is a marker's code, that marker's surroundings. Safe in any thread."""
    subject = next((marker for marker in scene.markers if marker.code == focus), None)
    view = choose_view(scene, subject)
    radius = token_radius(scene.markers, view)
    tokens = place_tokens(scene.markers, view, radius)
    labels = place_labels(tokens, scene, view)
    shortened = {label.side for label in labels if label.owner and label.text != label.owner.marker.code}

    canvas = Canvas(WIDTH, view.height + KEY_HEIGHT * bool(shortened), NIGHT, zoom=2)
    assert isinstance(scene.ground, HexField)
    hexes.draw_field(canvas, scene.ground, view.frame, view.pixel((0, 0)), view.scale)
    for zone in scene.zones:
        overlays.draw_zone(canvas, view, zone)
    overlays.draw_tracks(canvas, view, scene.tracks, radius)
    overlays.draw_shots(canvas, view, scene.shots, radius)
    if subject:
        overlays.draw_focus(canvas, view.pixel(subject.at), radius)
    for label in labels:
        if label.plated:
            _draw_plate(canvas, label)

    picture = canvas.finish()
    draw_tokens(picture, tokens, {label.owner for label in labels if label.owner and not label.plated})
    for label in labels:
        write(picture, label.text, label.size, label.text_centre, _ink(label))
    if shortened:
        _draw_key(picture, sorted(shortened))
    return encode(picture)


def _ink(label: Label) -> Colour:
    if not label.plated:
        return NIGHT
    if label.owner is None:
        return SIDE_COLOURS[label.side]
    return GREY if label.faint else WHITE


def _draw_plate(canvas: Canvas, label: Label) -> None:
    box, colour = label.box, SIDE_COLOURS[label.side]
    rim = mix(colour, NIGHT, 0.1 if label.owner and not label.faint else 0.55)
    if label.owner:
        root = box.grown(-10).nearest(label.owner.at)
        towards = bearing(root, label.owner.at)
        tip = step(label.owner.at, towards, -0.8 * label.owner.radius)
        canvas.polygon([step(root, towards + 90, 11), tip, step(root, towards - 90, 11)], rim)
    canvas.plate(box, 9, rim)
    canvas.plate(box.grown(-2), 7, NIGHT)
    if label.arrow is not None:
        tip = step((box.right - 0.7 * ARROW_ROOM, box.centre[1]), label.arrow, 12)
        canvas.polygon(placed(overlays.ARROWHEAD, tip, 22, label.arrow), colour)


def _draw_key(picture: Image.Image, sides: Sequence[str]) -> None:
    """Say which shape is which side, when the markers have room only for numbers."""
    strip = Box(0, picture.height - KEY_HEIGHT, WIDTH, picture.height)
    picture.paste(NIGHT, (0, picture.height - KEY_HEIGHT, *picture.size))
    for k, side in enumerate(sides):
        x, y = step(strip.centre, 0, 200 * (k - (len(sides) - 1) / 2))
        stamp(picture, sprites.body(side, 15), (x - 52, y))
        write(picture, f"Side {side}", MINOR_SIZE, (x + 18, y), WHITE)
