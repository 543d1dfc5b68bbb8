from io import BytesIO

import pytest
from PIL import Image

from bot.render.odds import odds
from bot.render.text import ALT_TEXT, DESCRIPTION, size
from rules.dice.expression_odds import odds_of, reading_of
from rules.dice.odds_text import table


def test_a_short_table_is_shown_whole():
    message = odds("2d6", odds_of("2d6"), private=False)
    assert "     7   16.67%    58.33%" in message.embeds[0].description
    assert [file.name for file in message.files] == ["odds.png"]
    assert message.public


def test_a_long_table_is_thinned_and_attached():
    found = odds_of("10d6!")
    message = odds("10d6!", found, private=True)
    assert found.caveat in message.embeds[0].description
    assert table(found) in message.files[1].content.decode()
    assert not message.public


@pytest.mark.parametrize("text", ["0", "4dF", "100d100", "d2*500000000000000", "-d1000000", "d10000t10000*100"])
def test_any_odds_fit_a_message(text):
    message = odds(reading_of(text), odds_of(text), private=False)
    [embed], chart = message.embeds, message.files[0]
    assert size(embed.description) <= DESCRIPTION
    assert embed.image.url == chart.url
    assert 0 < size(chart.alt_text) <= ALT_TEXT
    assert Image.open(BytesIO(chart.content)).width == 800
