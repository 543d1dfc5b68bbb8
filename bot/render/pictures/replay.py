"""A battle's maps as one animated GIF."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

from PIL import Image

from bot.render.pictures import key
from bot.render.pictures.lettering import measure, write
from bot.render.pictures.map import paint
from bot.render.pictures.palette import indexed
from bot.render.pictures.style import GRID, NIGHT, WHITE
from bot.render.pictures.view import HEIGHT, WIDTH, View, choose_view
from rules.battle.scene import Scene

CAPTION_SIZE, CAPTION_HEIGHT = 32, 40
FRAME_MS, LAST_FRAME_MS = 1100, 3000
WORTH_A_CUT = 1.4  # How much larger the rest of a battle must look for the view to close in.


def draw_replay(frames: Sequence[tuple[str, Scene]]) -> bytes:
    """Each scene over its caption, and a bar that shows how far through the battle it is."""
    # The next frame shows where ships went, so their drift would be only clutter.
    scenes = [replace(scene, markers=tuple(replace(each, drift=None) for each in scene.markers)) for _, scene in frames]
    listed = {entry.text: entry for scene in scenes for entry in key.entries(scene) if entry.sign}
    strip = key.draw_key(list(listed.values())) if listed else Image.new("RGB", (WIDTH, 0))
    views, pictures = choose_views(scenes, HEIGHT - CAPTION_HEIGHT - strip.height), []
    for number, ((caption, _), scene, view) in enumerate(zip(frames, scenes, views, strict=True)):
        # Discord shows it at half its size, which smooths its lines, and drawing it oversize would double the wait.
        picture = paint(scene, view, strip, zoom=1)
        picture.paste(_caption(caption, number / max(1, len(frames) - 1)), (0, HEIGHT - CAPTION_HEIGHT))
        pictures.append(picture)
    gif, durations = BytesIO(), [FRAME_MS] * (len(pictures) - 1) + [LAST_FRAME_MS]
    first, *rest = indexed(pictures)
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return gif.getvalue()


def choose_views(scenes: Sequence[Scene], height: int) -> list[View]:
    """A view holds all that is still to come, so the ships move and the map stays put between its few cuts."""
    views: list[View] = []
    for k, scene in enumerate(scenes):
        to_come = {marker.at for later in scenes[k:] for marker in later.markers if not marker.wreck}
        to_come |= {later.marker(code).at for later in scenes[k:] for each in later.markers for code in each.hit}
        view = choose_view(scene, height, list(to_come))
        views.append(view if not views or view.scale >= WORTH_A_CUT * views[-1].scale else views[-1])
    return views


def _caption(text: str, progress: float) -> Image.Image:
    strip, middle = Image.new("RGB", (WIDTH, CAPTION_HEIGHT), NIGHT), CAPTION_HEIGHT // 2
    write(strip, text, CAPTION_SIZE, (20 + measure(text, CAPTION_SIZE) / 2, middle), WHITE)
    left, right = 180, WIDTH - 20
    strip.paste(GRID, (left, middle - 4, right, middle + 4))
    strip.paste(WHITE, (left, middle - 4, left + round(progress * (right - left)), middle + 4))
    return strip
