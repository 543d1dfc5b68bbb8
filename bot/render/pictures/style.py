"""The colours and side symbols that every picture shares."""

Colour = tuple[int, int, int]

NIGHT: Colour = (9, 13, 24)
WHITE: Colour = (245, 248, 255)
GREY: Colour = (150, 161, 181)

TILE: Colour = (20, 30, 52)
GRID: Colour = (58, 78, 118)
EDGE: Colour = (232, 96, 112)
FIRE: Colour = (240, 62, 48)
SPARK: Colour = (255, 220, 90)

# Hues after Okabe and Ito's colour-blind-safe set, all light enough to carry dark text.
BLUE: Colour = (84, 180, 255)
ORANGE: Colour = (255, 143, 56)
YELLOW: Colour = (247, 236, 112)
GREEN: Colour = (40, 196, 156)
PINK: Colour = (226, 140, 190)

SIDE_COLOURS = {"A": BLUE, "B": ORANGE, "C": YELLOW, "D": GREEN}
# No triangle: it would seem to point somewhere, and it has no room for a number.
SIDE_SYMBOLS = {"A": "●", "B": "■", "C": "◆", "D": "✚"}


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
