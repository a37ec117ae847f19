"""How someone is, and what has befallen them."""

from collections.abc import Iterable, Iterator

from bot.core.messages import events
from bot.core.messages.text import bold, dotted, fitted, modifiers_text, plain
from rules.conditions import PersonalModifier
from rules.dates.almanac import Almanac
from rules.people.news import AbsenceSeen, Fate, Happening, PeopleNews
from rules.people.states import PersonState
from rules.spans import DAY, calendar_text
from rules.text.names import counted, listed, number_text

# The mark, and the words for one person and for several.
_WORDS: dict[Fate, tuple[str, str, str]] = {
    "hurt": ("🩹", "is hurt", "are hurt"),
    "healed": ("🩹", "is mending", "are mending"),
    "well": ("💚", "is well again", "are well again"),
    "sent back": ("🩹", "is back at work, still hurt", "are back at work, still hurt"),
    "resting": ("🩹", "is resting", "are resting"),
    "cared for": ("🩹", "is in a physician's care", "are in a physician's care"),
    "away": ("🧳", "is away", "are away"),
    "back": ("🏠", "is back", "are back"),
    "modified": ("🌀", "rolls with", "roll with"),
    "lifted": ("🌀", "no longer rolls with", "no longer roll with"),
    "dead": ("🪦", "has died", "have died"),
    "alive": ("💚", "is alive", "are alive"),
}


def state_rows(state: PersonState | None) -> Iterator[str]:
    if state is None:
        return
    if state.died_at is not None:
        yield f"🪦 Died on {plain(state.almanac.day_text(state.died_at))}"
        return
    if state.full_hp is not None:
        days = state.days_to_heal
        yield dotted(
            f"🩹 HP **{number_text(state.full_hp - state.injury)}** of {state.full_hp:,}",
            "at work, so not healing" if days is None else "resting",
            "under care" if state.is_cared_for else None,
            f"well in about {counted(days, 'day')}" if days else None,
        )
    if state.away_until is not None:
        yield f"🧳 Away {_how_long(state.away_until - state.now, state.now, state.almanac)}"
    for each in state.modifiers:
        yield f"🌀 {_modifier(each, state)}"


def _modifier(modifier: PersonalModifier, state: PersonState) -> str:
    left = modifier.time_left(state.now)
    how_long = _how_long(left, state.now, state.almanac) if left else "until it is lifted"
    return f"{plain(modifiers_text([modifier]))}, {how_long}"


def _how_long(span: int, now: int, almanac: Almanac | None) -> str:
    if almanac and almanac.has_date and span >= DAY:
        return f"until {plain(almanac.day_text(now + span, seen_from=now))}"
    return f"for {calendar_text(span)}"


def happening_row(happening: Happening, now: int = 0, almanac: Almanac | None = None) -> str:
    mark, one, several = _WORDS[happening.fate]
    words = [mark, _names(happening.names), one if len(happening.names) == 1 else several]
    words += [plain(modifiers_text(happening.modifiers))] if happening.modifiers else []
    words += [_how_long(happening.span, now, almanac)] if happening.span else []
    hp = f": {'−' if happening.fate == 'hurt' else '+'}{happening.hp:,} HP" if happening.hp else ""
    return f"{' '.join(words)}{hp}."


@events.line.register
def news_text(news: PeopleNews) -> str:
    return fitted([happening_row(each, news.now, news.almanac) for each in news.happenings], 1500)


def absence_rows(absences: Iterable[AbsenceSeen]) -> Iterator[str]:
    """Those who fared alike share a row."""
    alike: dict[AbsenceSeen, list[str]] = {}
    for each in absences:
        alike.setdefault(each.but(name=""), []).append(each.name)
    for each, names in alike.items():
        if each.back_after is None:
            mark, state = ("🩹", "still resting") if each.was_hurt else ("🧳", "still away")
        else:
            mark, state = ("💚", "well again") if each.was_hurt else ("🏠", "back")
            state += f" after {counted(each.back_after, 'day')}" if each.back_after else ""
        yield dotted(
            f"{mark} {_names(names)}",
            state,
            f"+{each.healed:,} HP" if each.healed else None,
            f"{each.injury:,} HP to go" if each.injury else None,
        )


def _names(names: Iterable[str]) -> str:
    return listed([bold(name) for name in names], limit=4)
