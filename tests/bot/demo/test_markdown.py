from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.markdown import as_html, line_as_html
from bot.render.text import plain

NAMES = {"1": "<Blue>", "2": "wargames"}


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a** *b* __c__ ~~d~~ `e`", "<p><strong>a</strong> <em>b</em> <u>c</u> <s>d</s> <code>e</code></p>"),
        ("one\ntwo", "<p>one<br>\ntwo</p>"),
        ("big\n-# *small*", "<p>big</p>\n<small><em>small</em></small>"),
        ("-# a\n\nb\n\n-# c", '<small>a</small>\n<p class="apart">b</p>\n<small class="apart">c</small>'),
        ("</battle log:7>", '<p><button class="mention" data-command="battle log">/battle log</button></p>'),
        ("\\</map:7>", "<p>&lt;/map:7&gt;</p>"),
        ("<@1>", '<p><span class="mention">@&lt;Blue&gt;</span></p>'),
        ("<#2>", '<p><button class="mention" data-place="2">#wargames</button></p>'),
        ("<t:60:R>", '<p><time data-at="60" data-style="R"></time></p>'),
        ("`<@1>` \\<@1>", "<p><code>&lt;@1&gt;</code> &lt;@1&gt;</p>"),
        ("<b onclick=x>&amp;", "<p>&lt;b onclick=x&gt;&amp;amp;</p>"),
        ("[a](javascript:alert(1))", "<p>[a](javascript:alert(1))</p>"),
    ],
)
def test_discords_marks_are_drawn_and_html_is_not(text, html):
    assert as_html(text, NAMES).strip() == html


def test_a_title_has_no_mentions():
    assert line_as_html("*a* <@1>") == "<em>a</em> &lt;@1&gt;"


@given(st.text('ab1 \\*_~|`<>[]()#-+.&;@:!"', min_size=1).map(str.strip).filter(bool).map(lambda text: f"a{text}"))
def test_what_the_bot_has_escaped_shows_as_it_was_typed(text):
    html = as_html(plain(text), NAMES).removeprefix("<p>").removesuffix("</p>\n")
    assert "<" not in html
    assert unescape(html).replace("\u200b", "") == text
