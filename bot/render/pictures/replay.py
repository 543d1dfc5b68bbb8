"""A battle's maps as one animated GIF."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

from PIL import Image

from bot.render.pictures.lettering import write
from bot.render.pictures.map import paint
from bot.render.pictures.style import NIGHT, WHITE
from bot.render.pictures.view import WIDTH, View, choose_view
from rules.battle.scene import Scene

CAPTION_HEIGHT = 64
FRAME_MS, LAST_FRAME_MS = 1100, 3000
WORTH_A_CUT = 1.4  # How much larger the rest of a battle must look for the view to close in.


def draw_replay(frames: Sequence[tuple[str, Scene]]) -> bytes:
    """Each scene under its caption."""
    scenes = [scene for _, scene in frames]
    # Halving the frames smooths their edges, so they need not be drawn oversize first.
    painted = [paint(scene, view, None, zoom=1) for scene, view in zip(scenes, choose_views(scenes), strict=True)]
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


def choose_views(scenes: Sequence[Scene]) -> list[View]:
    """A view holds all that is still to come, so the ships move and the map stays put between its few cuts."""
    views: list[View] = []
    for k, scene in enumerate(scenes):
        to_come = {marker.at for later in scenes[k:] for marker in later.markers if not marker.wreck}
        to_come |= {shot.target for later in scenes[k:] for shot in later.shots}
        view = choose_view(scene, None, list(to_come))
        if views:
            held = views[-1]
            scale = view.scale * min(1, held.height / view.height)
            closer = replace(view, scale=int(scale) if view.hexed else scale, height=held.height)
            view = closer if closer.scale >= WORTH_A_CUT * held.scale else held
        views.append(view)
    return views
