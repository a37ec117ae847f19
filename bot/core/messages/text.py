"""The wording that every subject shares."""

import re
from collections.abc import Sequence

from rules.checks import Check, DiceSeen, Level, Modifier, RollOutcome, signed, total
from rules.text.names import number_text, shortened

_LINK = r"https?://[^\s<>\[\]\\`|*]+"
_CUSTOM_EMOJI = r"<a?(?P<emoji>:\w{2,32}:)[0-9]{15,22}>"
# What a backslash or a cut would break. Discord reads no markdown inside either.
_UNBREAKABLE = re.compile(rf"<{_LINK}>|\b{_LINK}|{_CUSTOM_EMOJI}", re.ASCII)
_OUTCOME_WORDS = {
    RollOutcome.CRITICAL_SUCCESS: "critical success",
    RollOutcome.SUCCESS: "success",
    RollOutcome.FAILURE: "failure",
    RollOutcome.CRITICAL_FAILURE: "critical failure",
    RollOutcome.LABOUR: "labour",
}
_MARKUP = re.compile(
    rf"(?P<kept>{_UNBREAKABLE.pattern})"
    r"|[\\*_~|`<\[]|^[ \t]*(?:[>#]|[-+](?=[ #])|[0-9]+\.(?= ))",
    re.MULTILINE | re.ASCII,
)
_MENTION = re.compile(r"@(?=everyone|here|[!&]?[0-9]{15})")


UNDO_HINT = "`/undo` brings it back."


def plain(text: str) -> str:
    """Someone's text, made so that Discord shows it as typed. Use it on every name.

    Links and custom emoji work. Pings and masked links do not.
    """
    escaped = _MARKUP.sub(lambda found: found["kept"] or f"{found[0][:-1]}\\{found[0][-1]}", text)
    return _MENTION.sub("@\u200b", escaped)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def unstyled(text: str) -> str:
    """Markdown as bare text, for menus and files."""
    text = re.sub(_CUSTOM_EMOJI, r"\g<emoji>", text)
    return re.sub(r"\\(.)|\*\*|~~|^-# |^> ", lambda found: found[1] or "", text, flags=re.MULTILINE)


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def small(text: str) -> str:
    return f"-# {text}"


def clip(text: str, limit: int) -> str:
    """Cut short, before a link or an emoji rather than through it."""
    if len(text) <= limit:
        return text
    end = limit - 1
    for found in _UNBREAKABLE.finditer(text):
        if 0 < found.start() < end < found.end():
            end = found.start()
    return shortened(text, end).rstrip("\\") + "…"


def fitted(rows: Sequence[str], limit: int, more: str = "more") -> str:
    """As many whole rows as fit, and a count of the rest."""
    text = "\n".join(rows)
    if len(text) <= limit:
        return text
    room, kept = limit - len(f"… and {len(rows):,} {more}"), 0
    while (room := room - len(rows[kept]) - 1) >= 0:
        kept += 1
    return "\n".join([*rows[:kept], f"… and {len(rows) - kept:,} {more}"])


def first_of(names: Sequence[str]) -> str:
    """People who share a row: "**Masons 1** and 11 more"."""
    return bold(names[0]) + (f" and {len(names) - 1:,} more" if len(names) > 1 else "")


def percent(chance: float) -> str:
    """A chance, never rounded to a certainty that it is not."""
    if 1e-9 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def versus(check: Check, *, entered: bool = False) -> str:
    return f"{check.roll}{' (entered)' if entered else ''} vs {number_text(check.level)}"


def outcome_word(outcome: RollOutcome) -> str:
    return _OUTCOME_WORDS[outcome]


def verdict(check: Check) -> str:
    """Such as "success by 3" or "critical failure by 8"."""
    return f"{outcome_word(check.outcome)} by {abs(check.margin)}"


def verdict_at(level: Level, check: Check) -> str:
    return "failure: the level is under 3" if level.fails_quietly else verdict(check)


def dice_text(seen: DiceSeen) -> str:
    """Such as "rolled 9 and 12", with no level."""
    return f"rolled {' and '.join(map(str, seen.rolls))}"


def working(level: Level) -> str:
    """How a level was reached: "Lockpicking 14, dark −3 = **11**"."""
    base = f"{plain(level.name)} {level.base}" + (f" ({plain(level.note)})" if level.note else "")
    steps = plain(modifiers_text(level.modifiers))
    if level.value < level.base + total(level.modifiers):
        steps = ", ".join(filter(None, [steps, f"{level.value} at most"]))
    return f"{base}, {steps} = **{number_text(level.value)}**" if steps else base


def modifiers_text(modifiers: Sequence[Modifier]) -> str:
    """As they are typed, so a form can hold them."""
    return ", ".join(
        f"{each.name} {signed(each.value)}{' (hidden)' if each.hidden else ''}"
        for each in modifiers
    )


def modifiers_in_brief(level: Level | DiceSeen) -> str:
    """As many as suit a post. Why has them all."""
    return clip(plain(modifiers_text(level.modifiers)), 80)
