"""Discord's Markdown as HTML. No HTML in the text gets through."""

import itertools
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from html import escape
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from rules.text.names import counted

_MENTION = re.compile(
    r"<(?P<sign>[#@])[!&]?(?P<id>\d{1,20})>"
    r"|<(?P<command>/[\w -]+):\d+>"
    r"|<t:(?P<seconds>\d{1,10})(?::(?P<style>[tTdDfFR]))?>"
)
_FENCE = re.compile(r"```(?:\w*\n)?(.+?)```\n?", re.DOTALL)
_LINE = re.compile(r"(?:(-#|#{1,3}| *[-*]) )?(.*)")
_LINE_KINDS = {"": "line", "-#": "small", "-": "item", "*": "item"}
_DAY, _HOUR = "%d %B %Y", "%H:%M"
_TIME_STYLES = {"t": _HOUR, "T": "%H:%M:%S", "d": "%d/%m/%Y", "D": _DAY, "F": f"%A, {_DAY} {_HOUR}"}
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


class Surroundings(NamedTuple):
    """What mentions are read against."""

    names: Mapping[int, str]  # of people, roles and channels
    now: datetime


def to_html(text: str, around: Surroundings) -> str:
    """Discord keeps every line break, so only what is within a line goes to the parser."""
    parts = _FENCE.split(text)
    return "".join(
        f"<pre>{escape(part)}</pre>" if place % 2 else _lines(part, around)
        for place, part in enumerate(parts)
    )


def inline_html(text: str, around: Surroundings) -> str:
    return str(_PARSER.renderInline(text, {"around": around}))


def _lines(text: str, around: Surroundings) -> str:
    html = ""
    for is_quote, run in itertools.groupby(text.splitlines(), lambda line: line.startswith("> ")):
        drawn = "".join(_line(line.removeprefix("> "), around) for line in run)
        html += f"<blockquote>{drawn}</blockquote>" if is_quote else drawn
    return html


def _line(line: str, around: Surroundings) -> str:
    mark, words = _LINE.findall(line)[0]
    kind = _LINE_KINDS.get(mark.strip(), "heading")
    return f'<div class="{kind}">{inline_html(words, around)}</div>'


def _command(typed: str) -> str:
    return f'<button type="button" class="command">{escape(typed)}</button>'


def _time(seconds: int, style: str, now: datetime) -> str:
    if style != "R":
        pattern = _TIME_STYLES.get(style, f"{_DAY} {_HOUR}")
        return datetime.fromtimestamp(seconds, UTC).strftime(pattern)
    ahead = seconds - now.timestamp()
    unit, length = next((pair for pair in _UNITS if abs(ahead) >= pair[1]), _UNITS[-1])
    span = counted(round(abs(ahead) / length), unit)
    return f"in {span}" if ahead > 0 else f"{span} ago"


def _read_mention(state: StateInline, silent: bool) -> bool:
    found = _MENTION.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("html_inline", "", 0).content = _mention(found, state.env["around"])
    if found:
        state.pos = found.end()
    return bool(found)


def _mention(found: re.Match[str], around: Surroundings) -> str:
    if found["command"]:
        return _command(found["command"])
    if found["seconds"]:
        return f"<time>{_time(int(found['seconds']), found['style'], around.now)}</time>"
    name = around.names.get(int(found["id"]), "unknown")
    return f'<span class="mention">{found["sign"]}{escape(name)}</span>'


def _draw_code(_renderer: Any, tokens: Any, place: int, *_: Any) -> str:
    code = tokens[place].content
    return _command(code) if re.match(r"/[a-z]", code) else f"<code>{escape(code)}</code>"


def _draw_strong(_renderer: Any, tokens: Any, place: int, *_: Any) -> str:
    tag = "u" if tokens[place].markup == "__" else "strong"
    return f"<{tag}>" if tokens[place].nesting > 0 else f"</{tag}>"


def _draw_link(_renderer: Any, tokens: Any, place: int, *_: Any) -> str:
    return f'<a href="{escape(tokens[place].attrs["href"])}" target="_blank" rel="noreferrer">'


_PARSER = MarkdownIt("zero").enable(
    ["escape", "backticks", "emphasis", "strikethrough", "link", "autolink"]
)
_PARSER.inline.ruler.before("autolink", "mention", _read_mention)
_PARSER.add_render_rule("code_inline", _draw_code)
_PARSER.add_render_rule("strong_open", _draw_strong)
_PARSER.add_render_rule("strong_close", _draw_strong)
_PARSER.add_render_rule("link_open", _draw_link)
