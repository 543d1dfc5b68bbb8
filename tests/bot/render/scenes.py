"""Made-up scenes, and ways to look at how they are drawn."""

import math
import random
from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageChops

from bot.render.pictures import key
from bot.render.pictures.map import draw_map, lay_out
from bot.render.pictures.plane import Box, between, edges, step
from bot.render.pictures.view import HEIGHT, WIDTH, choose_view
from rules.battle.scene import Feature, HexField, Marker, OpenPlane, Scene

FIELD, SEA = HexField(15), HexField(8, sea=True)
TABLE = OpenPlane(tuple(Box(0, -48, 72, 0).corners), "MU", 12)
DISC = OpenPlane(tuple(step((0, 0), angle, 150) for angle in range(0, 360, 5)), "units", 10)
PHONE = 400 / WIDTH


def at(q, r):
    return q + r / 2, r * math.sqrt(3) / 2


def hexes_within(radius):
    span = range(-radius, radius + 1)
    return [at(q, r) for q in span for r in span if abs(q + r) <= radius]


ALICE, BOB = Marker("A1", "A", at(-1, 0), 0), Marker("B1", "B", at(2, 0), 180)
DUEL = Scene(FIELD, (ALICE, BOB))


def duel(**alices):
    return Scene(FIELD, (replace(ALICE, **alices), BOB))


def ranks(count):
    blue = [Marker(f"A{k + 1}", "A", at(-8 - k // 8, k % 8), 0) for k in range(count)]
    orange = [Marker(f"B{k + 1}", "B", at(8 + k // 8, -(k % 8)), 180) for k in range(count)]
    return Scene(FIELD, (*blue, *orange))


def lines(left, right, gap, ground=TABLE, top=-34, count=6):
    sides = ("A", left, 0), ("B", right, 180)
    ships = [Marker(f"{side}{k + 1}", side, (x, top + gap * k), turn) for side, x, turn in sides for k in range(count)]
    return Scene(ground, tuple(ships))


def melee(sides, count, radius):
    chance = random.Random(count)
    spots = iter(chance.sample(hexes_within(radius), len(sides) * count))
    markers = [
        Marker(f"{side}{k + 1}", side, next(spots), 60 * chance.randrange(6), chance.random(), k == 2, size=1 + k % 4)
        for side in sides
        for k in range(count)
    ]
    firing = (replace(a, hit=(b.code,)) if a.health > 0.5 else a for a, b in zip(markers, markers[::-1], strict=True))
    return Scene(FIELD, tuple(firing), (square((40, 0), 1, "Home"),))


def square(centre, reach, name):
    return Feature(name, tuple(Box.around(centre, 2 * reach, 2 * reach).corners), "A")


def encloses(outline, point):
    x, y = point
    crossed = [(a, b) for a, b in edges(outline) if (a[1] > y) != (b[1] > y)]
    return sum(between(a, b, (y - a[1]) / (b[1] - a[1]))[0] > x for a, b in crossed) % 2 == 1


def view_for(scene):
    return choose_view(scene, HEIGHT - key.draw_key(list(key.entries(scene))).height)


def laid_out(scene):
    view = view_for(scene)
    tokens, _, labels = lay_out(scene, view)
    return view, tokens, labels


def picture(scene):
    return Image.open(BytesIO(draw_map(scene))).convert("RGB")


def pixels_changed(first, second):
    """How many pixels differ plainly in greyscale, at a phone's size, above the key."""
    small = [image.convert("L").reduce(2).crop((0, 0, 400, 260)) for image in (first, second)]
    return sum(ImageChops.difference(*small).histogram()[24:])
