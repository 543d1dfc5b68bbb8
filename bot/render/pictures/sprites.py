"""Hulls as cached pictures. Each is drawn large once, and then only scaled, scorched and turned."""

from functools import cache, lru_cache
from typing import Literal

from PIL import Image

from bot.render.pictures.canvas import Canvas
from bot.render.pictures.plane import placed, step
from bot.render.pictures.silhouettes import Silhouette, Tone
from bot.render.pictures.style import FIRE, NIGHT, SIDE_COLOURS, SPARK, WHITE, Colour, mix

Finish = Literal["whole", "burnt", "wreck", "ghost"]

DAMAGE_STEPS = 4
_BURNT_A_STEP = 0.18  # Of its length. Even the worst hurt keeps a bow in its side's colour.
_MASTER, _MARGIN = 80, 1.2  # Half a master's length in pixels, and the room round it.
_CHAR: Colour = (84, 66, 66)
_ASH: Colour = (92, 98, 112)
_FLAME = [(0, -1), (0.3, -0.3), (0.62, -0.55), (0.7, 0.3), (0.3, 0.8), (-0.3, 0.8), (-0.7, 0.3), (-0.5, -0.35)]


@lru_cache(maxsize=2048)
def hull(
    shape: Silhouette, side: str, radius: int, heading: int, damage: int = 0, finish: Finish = "whole"
) -> Image.Image:
    """`radius` is half its length. It burns from the stern forwards as `damage` rises to DAMAGE_STEPS."""
    sprite = _level(shape, side, radius, damage, finish)
    if shape.turns:
        sprite = sprite.rotate(heading, Image.Resampling.BILINEAR)
    elif heading == 180:
        sprite = sprite.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return sprite.reduce(2).convert("RGBA")


@lru_cache(maxsize=64)
def portrait(shape: Silhouette, radius: int, colour: Colour, finish: Finish) -> Image.Image:
    """Larger than any on a map, and cropped to the hull."""
    half = round(radius * _MARGIN)
    canvas, (_, tones) = Canvas(2 * half, 2 * half, zoom=2), _paints(colour, finish)
    for tone, outline in shape.parts:
        if tone in tones:
            canvas.polygon(placed(outline, (half, half), radius), tones[tone])
    picture = canvas.finish()
    return picture.crop(picture.getbbox())


@lru_cache(maxsize=64)
def burst(radius: int) -> Image.Image:
    canvas, centre = Canvas(2 * radius + 4, 2 * radius + 4), (radius + 2, radius + 2)
    star = [step((0, 0), 22.5 * k + 8, 0.45 if k % 2 else 1 - 0.2 * (k % 4 == 2)) for k in range(16)]
    for share, colour in (1, FIRE), (0.72, SPARK), (0.4, WHITE):
        canvas.polygon(placed(star, centre, share * radius), colour)
    return canvas.finish()


@lru_cache(maxsize=256)
def _level(shape: Silhouette, side: str, radius: int, damage: int, finish: Finish) -> Image.Image:
    """Twice its size, so that it turns smoothly."""
    size = 4 * round(radius * _MARGIN)
    if not damage:
        return _master(shape, side, finish).resize((size, size), Image.Resampling.BOX)
    sprite = _level(shape, side, radius, 0, finish).copy()
    front = round(size / 2 + 2 * radius * (2 * _BURNT_A_STEP * damage + 0.1 - 1))
    sprite.paste(_level(shape, side, radius, 0, "burnt").crop((0, 0, front, size)))
    if damage > 1:
        flame = _flame(round(radius * (0.3 + 0.08 * damage)))
        sprite.paste(flame.convert("RGBa"), (front - 3 * flame.width // 4, (size - flame.height) // 2), flame)
    return sprite


@cache
def _master(shape: Silhouette, side: str, finish: Finish) -> Image.Image:
    half = round(_MASTER * _MARGIN)
    canvas, (rim, tones) = Canvas(2 * half, 2 * half, zoom=1), _paints(SIDE_COLOURS[side], finish)
    parts = [(tone, placed(outline, (half, half), _MASTER)) for tone, outline in shape.parts if tone in tones]
    for tone, outline in parts:
        if tone not in ("flame", "dark"):
            canvas.outline(outline, rim, 11)
    for tone, outline in parts:
        canvas.polygon(outline, tones[tone])
    if finish == "wreck":
        crack = [(0.2, -1.2), (-0.08, -0.2), (0.12, 0.1), (-0.2, 1.2)]
        canvas.erase(placed(crack, (half, half), _MASTER), 16)
    # With its colours multiplied out, it is scaled and turned without a fringe and without converting each time.
    return canvas.image.convert("RGBa")


def _paints(colour: Colour, finish: Finish) -> tuple[Colour, dict[Tone, Colour]]:
    """The colour of the rim, and of each tone that is painted."""
    if finish == "ghost":
        fill = mix(colour, NIGHT, 0.55)
        return mix(colour, WHITE, 0.8), {"hull": fill, "shade": fill, "light": mix(fill, colour, 0.4)}
    hull = {"whole": colour, "burnt": mix(colour, _CHAR, 0.7), "wreck": mix(colour, _ASH, 0.82)}[finish]
    tones: dict[Tone, Colour] = {"hull": hull, "shade": mix(hull, NIGHT, 0.24), "dark": mix(hull, NIGHT, 0.85)}
    tones["light"] = mix(hull, WHITE, 0.8 if finish == "whole" else 0.15)
    if finish == "whole":
        tones["flame"] = WHITE
    return NIGHT, tones


@lru_cache(maxsize=64)
def _flame(radius: int) -> Image.Image:
    canvas = Canvas(2 * radius, 2 * radius, zoom=2)
    canvas.polygon(placed(_FLAME, (radius, radius), radius), FIRE)
    canvas.polygon(placed(_FLAME, (radius, 1.25 * radius), 0.5 * radius), SPARK)
    return canvas.finish()
