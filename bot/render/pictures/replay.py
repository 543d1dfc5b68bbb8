"""A battle's maps as one animated GIF."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

from PIL import Image

from bot.render.pictures.lettering import write
from bot.render.pictures.map import paint
from bot.render.pictures.style import NIGHT, WHITE
from bot.render.pictures.view import WIDTH, choose_view
from rules.battle.scene import Scene

CAPTION_HEIGHT = 64
FRAME_MS, LAST_FRAME_MS = 1100, 3000


def draw_replay(frames: Sequence[tuple[str, Scene]]) -> bytes:
    """Each scene under its caption, all from one place, so that it is the ships that move and not the map."""
    everywhere = tuple(marker for _, scene in frames for marker in scene.markers)
    view = choose_view(replace(frames[0][1], markers=everywhere, tracks=(), shots=()), None)
    painted = [paint(scene, view, None) for _, scene in frames]
    size = WIDTH, CAPTION_HEIGHT + max(picture.height for picture in painted)
    pictures = []
    for (caption, _), picture in zip(frames, painted, strict=True):
        frame = Image.new("RGB", size, NIGHT)
        frame.paste(picture, (0, CAPTION_HEIGHT))
        write(frame, caption, 44, (WIDTH / 2, CAPTION_HEIGHT / 2), WHITE)
        pictures.append(frame.reduce(2).quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))
    gif, durations = BytesIO(), [FRAME_MS] * (len(pictures) - 1) + [LAST_FRAME_MS]
    pictures[0].save(gif, "GIF", save_all=True, append_images=pictures[1:], duration=durations, loop=0, optimize=False)
    return gif.getvalue()
