"""The answer to `/odds`."""

from bisect import bisect_left

from discord import Embed

from bot.render.message import File, Message
from bot.render.pictures.chart import draw_chart
from bot.render.text import ALT_TEXT, NAVY, clip, plain, text_file
from rules.dice.odds import Odds
from rules.dice.odds_text import middle, rows, summary, table

_MOST_ROWS = 21
_READING = 1500


def odds(reading: str, found: Odds, private: bool, against: int | None = None) -> Message:
    """`reading` is plain text. This draws a picture, so call it away from the event loop."""
    headline, shown = summary(found, against), _thinned(found)
    alt_text = clip(f"A bar chart of the chance of each result. {headline} {found.caveat}".strip(), ALT_TEXT)
    chart = File("odds.png", draw_chart(found), alt_text)
    lines = [clip(plain(reading), _READING), f"**{plain(headline)}**", f"```\n{rows(found, shown)}\n```"]
    files = [chart]
    if len(shown) < len(found.chances):
        lines.append(f"{len(shown)} of {len(found.chances):,} results. The attached file has them all.")
        files.append(text_file("odds.txt", [reading, table(found, against)]))
    if found.caveat:
        lines.append(plain(found.caveat))
    embed = Embed(title="Odds", description="\n".join(lines), colour=NAVY).set_image(url=chart.url)
    return Message(embeds=[embed], files=files, public=not private)


def _thinned(found: Odds) -> list[int]:
    """Evenly spaced outcomes from where nearly all rolls fall."""
    outcomes = list(found.chances)
    if len(outcomes) <= _MOST_ROWS:
        return outcomes
    first, last = (bisect_left(outcomes, edge) for edge in middle(found, 0.001))
    return outcomes[first : last + 1 : (last - first) // _MOST_ROWS + 1]
