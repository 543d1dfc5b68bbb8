"""Discord's Markdown as HTML. markdown-it escapes all text, and this adds Discord's own marks."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

Names = Mapping[str, str]
"""Of people and channels, by id."""

_MENTION = r"(?P<sign>[@#])!?(?P<id>\d+)"
_TIME = r"t:(?P<at>-?\d{1,12})(?::(?P<style>[tTdDfFR]))?"
_COMMAND = r"/(?P<command>[\w-]+(?: [\w-]+){0,2}):\d+"
_TAG = re.compile(f"<(?:{_MENTION}|{_TIME}|{_COMMAND})>")
_SMALL = "-# "


def as_html(text: str, names: Names) -> str:
    return str(_MARKDOWN.render(text, {"names": names}))


def line_as_html(text: str) -> str:
    """For a title, which has emphasis and escapes but no blocks or mentions."""
    return str(_MARKDOWN.renderInline(text))


def _tag(state: StateInline, silent: bool) -> bool:
    """A mention, a timestamp or a link to a command."""
    found = _TAG.match(state.src, state.pos, state.posMax)
    if not (found and "names" in state.env):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = _tag_html(found, state.env["names"])
    state.pos = found.end()
    return True


def _tag_html(tag: re.Match[str], names: Names) -> str:
    if tag["at"]:
        return f'<time data-at="{tag["at"]}" data-style="{tag["style"] or "f"}"></time>'
    if tag["command"]:
        return f'<button class="mention" data-command="{tag["command"]}">/{tag["command"]}</button>'
    name = escape(names.get(tag["id"], "unknown"))
    if tag["sign"] == "#":
        return f'<button class="mention" data-place="{tag["id"]}">#{name}</button>'
    return f'<span class="mention">@{name}</span>'


def _small_line(state: StateBlock, line: int, _last: int, silent: bool) -> bool:
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if not text.startswith(_SMALL):
        return False
    if not silent:
        state.push("small_open", "small", 1).map = [line, line + 1]
        inline = state.push("inline", "", 0)
        inline.content, inline.children = text.removeprefix(_SMALL), []
        state.push("small_close", "small", -1)
        state.line = line + 1
    return True


def _blank_lines(state: StateCore) -> None:
    """Discord shows a blank line wherever one was written, and no gap otherwise."""
    lines = state.src.split("\n")
    for token in state.tokens:
        if token.level == 0 and token.map and token.map[0] > 0 and not lines[token.map[0] - 1].strip():
            token.attrSet("class", "apart")


def _strong(renderer: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Two underscores underline."""
    if tokens[index].markup == "__":
        tokens[index].tag = "u"
    return renderer.renderToken(tokens, index, options, env)


def _dialect() -> MarkdownIt:
    markdown = MarkdownIt("zero", {"breaks": True})
    markdown.enable(["newline", "escape", "backticks", "emphasis", "strikethrough", "link"])
    markdown.enable(["fence", "blockquote", "list", "heading"])
    markdown.inline.ruler.push("tag", _tag)
    markdown.block.ruler.before("list", "small", _small_line, {"alt": ["paragraph"]})
    markdown.core.ruler.after("block", "blank_lines", _blank_lines)
    markdown.add_render_rule("strong_open", _strong)
    markdown.add_render_rule("strong_close", _strong)
    return markdown


_MARKDOWN = _dialect()
