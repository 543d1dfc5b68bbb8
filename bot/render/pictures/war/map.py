"""A war as a PNG that can be read on a phone, and all its turns as one GIF."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image

from bot.render.pictures import sprites
from bot.render.pictures.canvas import Canvas, stamp
from bot.render.pictures.lettering import fitting_size, measure, write
from bot.render.pictures.palette import indexed, to_png
from bot.render.pictures.plane import bearing, step
from bot.render.pictures.style import GREY, NIGHT, SIDE_COLOURS, WHITE, mix
from bot.render.pictures.war import backdrop, emblems
from bot.render.pictures.war.layout import FOOT, HEAD, HEIGHT, RADIUS, WIDTH, burst_at, crown_at, lay_out, spread
from bot.render.pictures.war.theatre import Place, Theatre
from rules.battle.scene import Point

KEY_SIZE = 23
FRAME_MS, LAST_FRAME_MS = 1300, 4000
_LANE = mix(GREY, WHITE, 0.2)


def draw_war(theatre: Theatre) -> bytes:
    """Safe in any thread."""
    return to_png(paint(theatre))


def draw_chronicle(turns: Sequence[Theatre]) -> bytes:
    """It opens on the last turn, which is all that a reader sees who has animations off."""
    gif, (*earlier, last) = BytesIO(), indexed([paint(turn) for turn in turns])
    durations = [LAST_FRAME_MS] + [FRAME_MS] * len(earlier)
    last.save(gif, "GIF", save_all=True, append_images=earlier, duration=durations, loop=0, optimize=False)
    return gif.getvalue()


def paint(theatre: Theatre) -> Image.Image:
    spots = spread(theatre.places)
    under = backdrop.ground((WIDTH, HEIGHT), theatre.at_sea).copy()
    backdrop.tint_territory(under, {spots[place.name]: place.holder for place in theatre.places})

    canvas = Canvas(WIDTH, HEIGHT, NIGHT, zoom=1)
    canvas.image.paste(under)
    canvas.magnify(2)
    for start, end in theatre.lanes:
        canvas.line([spots[start], spots[end]], NIGHT, 7)
        canvas.line([spots[start], spots[end]], _LANE, 3)
    for place in theatre.places:
        backdrop.draw_world(canvas, place.name, spots[place.name], place.value, theatre.at_sea)
    for voyage in theatre.voyages:
        tail, head = spots[voyage.start], spots[voyage.end]
        heading = bearing(tail, head)
        emblems.draw_arrow(canvas, voyage.side, tail, step(head, heading, -RADIUS - 5), heading, 11)
    tags = lay_out(theatre, spots)
    for tag in tags:
        if tag.side:
            canvas.line([tag.place, tag.box.grown(-8).nearest(tag.place)], SIDE_COLOURS[tag.side], 4)

    picture = canvas.finish()
    for place in theatre.places:
        _stamp_place(picture, place, spots[place.name])
    for tag in tags:
        stamp(picture, tag.sprite, tag.box.centre)
    _write_head(picture, theatre)
    _write_key(picture, theatre)
    return picture


def _stamp_place(picture: Image.Image, place: Place, at: Point) -> None:
    if place.is_blockaded:
        stamp(picture, emblems.blockade(42), at)
    if place.has_battle:
        stamp(picture, sprites.burst(26), burst_at(at))
    stamp(picture, emblems.emblem(place.holder, RADIUS, str(place.value)), at)
    if place.is_home:
        stamp(picture, emblems.crown(15), crown_at(at))


def _write_head(picture: Image.Image, theatre: Theatre) -> None:
    """The turn, and each faction's shape, name and score."""
    picture.paste(NIGHT, (0, 0, WIDTH, HEAD))
    texts = [f"{score.name} {score.points}" for score in theatre.scores]
    size = fitting_size(theatre.caption + "".join(texts), WIDTH - 28 - 52 * len(texts), 30)
    write(picture, theatre.caption, size, (14 + measure(theatre.caption, size) / 2, HEAD / 2), WHITE)
    x = WIDTH - 14 - sum(52 + measure(text, size) for text in texts)
    for score, text in zip(theatre.scores, texts, strict=True):
        stamp(picture, emblems.emblem(score.side, 11), (x + 32, HEAD / 2))
        x += 52 + measure(text, size)
        write(picture, text, size, (x - measure(text, size) / 2, HEAD / 2), mix(SIDE_COLOURS[score.side], WHITE, 0.3))


def _write_key(picture: Image.Image, theatre: Theatre) -> None:
    picture.paste(NIGHT, (0, HEIGHT - FOOT, WIDTH, HEIGHT))
    entries, y = list(_key(theatre)), HEIGHT - FOOT / 2
    size = fitting_size("".join(text for text, _ in entries), WIDTH - 54 * len(entries), KEY_SIZE)
    x = (WIDTH - 12 - sum(54 + measure(text, size) for text, _ in entries)) / 2
    for text, sign in entries:
        stamp(picture, sign, (x + 33, y))
        x += 54 + measure(text, size)
        write(picture, text, size, (x - measure(text, size) / 2, y), mix(GREY, WHITE, 0.6))


def _key(theatre: Theatre) -> Iterator[tuple[str, Image.Image]]:
    places = theatre.places
    yield "Value", emblems.emblem(None, 14, "2")
    yield "Home", emblems.crown(11)
    if force := next((force for place in places for force in place.forces), None):
        yield "Ships", emblems.ship(force.side, 3, theatre.at_sea, 16)
    if theatre.voyages:
        yield "Your move", emblems.arrow(theatre.voyages[0].side)
    if any(place.has_battle for place in places):
        yield "Past battle" if theatre.battles_are_past else "Battle", sprites.burst(14)
    if any(place.is_blockaded for place in places):
        yield "Blockade", emblems.blockade(11)
