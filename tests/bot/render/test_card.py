from io import BytesIO
from typing import get_args

from PIL import Image

from bot.render.pictures.card import MOST_MEDALS, Card, Medal, draw_card
from bot.render.pictures.silhouettes import silhouette
from rules.battle.scene import Hull

SHAPES = {silhouette(hull, size, size): (hull, size, size) for hull in get_args(Hull) for size in range(1, 5)}


def card(looks, name="Osprey", medals=0):
    honours = [Medal(f"{name} {n}", n + 1, "For valour") for n in range(medals)]
    return draw_card(Card(name, name, "Univer6", name, looks, "", name, "Green", 1, 0.5, "Soon", 2, 1, honours))


def test_every_silhouette_makes_its_own_card():
    assert len(set(map(card, SHAPES.values()))) == len(SHAPES)


def test_honours_past_the_most_do_not_make_it_taller():
    full, over = (Image.open(BytesIO(card(None, "W" * 40, medals))) for medals in (MOST_MEDALS, 100))
    assert full.size == over.size
