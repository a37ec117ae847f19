"""Modifiers, spans, links and emoji mean what the person who typed them meant."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.messages.text import clip, plain, unstyled
from rules.checks import read_modifiers
from rules.spans import LONGEST_SPAN, MONTH, calendar_text, read_span, read_working_span
from rules.text.names import clean_name, key_for

FAMILY = "👨\u200d👩\u200d👧"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
LINK = "https://example.org/wiki/Red_Dragon_(beast)?a=~b_"
CUSTOM = "<:red_dragon:123456789012345678>"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("+1 -3", [("modifier", -2)]),
        ("+1−3 and -1", [("modifier", -3)]),
        ("minus two", [("modifier", -2)]),
        ("one hand -4 good tools +1", [("one hand", -4), ("good tools", 1)]),
        ("-3 dark and +1 tools", [("dark", -3), ("tools", 1)]),
        ("dark -3 and tools plus one, hard", [("dark", -3), ("tools", 1), ("hard", -4)]),
    ],
)
def test_modifiers_need_no_commas(typed, read):
    assert [(each.name, each.value) for each in read_modifiers(typed)] == read


async def test_several_modifiers_count_in_a_roll_and_on_a_task(table):
    assert "vs 12" in (await table.ann.type("/roll Lockpicking modifier:+1 -3")).public
    await table.gm.type("/task new name:vault skill:Lockpicking attribute:DX points:90 interval:1s")
    await table.gm.type("/task modifier task:vault modifier:+1, -3")
    await table.gm.type("/task modifier task:vault modifier:dark -3 tools +1")
    unclear = await table.gm.type("/task modifier task:vault modifier:curse -2 hidden wet -1")
    assert "Put commas" in unclear.text
    assert "vs 8" in (await table.ann.type("/work task:vault modifier:+1 -3")).public


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("Six months", 180 * 24),
        ("twenty-four hours", 24),
        ("half an hour", 0.5),
        ("an hour and a half", 1.5),
        ("two and a half days", 60),
        ("a year and a day", 366 * 24),
        ("1,200 h", 1200),
        ("1,5 h", 1.5),
    ],
)
def test_a_span_may_be_spelt_out(typed, hours):
    assert read_span(typed) == hours * 3600


def test_a_working_span_may_be_spelt_out():
    assert read_working_span("two days and three hours") == 19 * 3600


@given(st.integers(1, LONGEST_SPAN // 2) | st.integers(1, 1200).map(lambda n: n * MONTH))
def test_a_span_that_is_shown_can_be_typed_back(span):
    assert read_span(calendar_text(span)) == span


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("six months", "6 months"),
        ("18 months", "18 months"),
        ("18 months 3 days", "18 months 3 days"),
        ("36 months", "36 months"),
        ("6 years", "6 years"),
        ("1 year 6 months", "1 year 6 months"),
        ("400 days", "1 year 1 month 5 days"),
    ],
)
async def test_a_downtime_is_as_long_as_was_typed(table, typed, shown):
    assert f"Downtime: {shown}\n" in (await table.gm.type(f"/downtime open {typed}")).public


def test_links_and_custom_emoji_are_left_whole():
    assert plain(f"_a_ {LINK} <{LINK}> {CUSTOM}") == rf"\_a\_ {LINK} <{LINK}> {CUSTOM}"
    assert unstyled(plain(CUSTOM)) == ":red_dragon:"


def test_pings_and_masked_links_stay_harmless():
    assert plain(f"[map]({LINK})").startswith(r"\[map](")
    assert r"\[map]" in plain(f"{LINK}[map]({LINK})")
    assert "@everyone" not in plain(f"{LINK}/@everyone")
    assert plain("<@123456789012345678>") == "\\<@\u200b123456789012345678>"


@pytest.mark.parametrize("whole", [FAMILY, WALES, "🇫🇷", "👍🏽", "e\u0301", LINK, CUSTOM])
def test_a_cut_never_goes_through_an_emoji_or_a_link(whole):
    text = f"See {whole} here"
    for limit in range(5, 5 + len(whole)):
        assert clip(text, limit) == "See …"
    assert clip(text, 5 + len(whole)) == f"See {whole}…"


def test_a_name_keeps_only_the_joiners_that_join_something():
    assert clean_name(f"{FAMILY} {WALES}") == f"{FAMILY} {WALES}"
    assert clean_name("Mur\u200ddock\u202e") == "Mur dock"
    assert key_for(FAMILY) == key_for("👨 👩 👧")  # as such a name was once stored


async def test_a_joined_emoji_survives_in_a_name(table):
    await table.gm.type(
        f"/task new name:{FAMILY} hall skill:Masonry attribute:IQ points:9 interval:1h"
    )
    assert f"{FAMILY} hall" in (await table.bob.type(f"/work task:{FAMILY} hall")).public


async def test_people_are_named_where_a_mention_cannot_show(table):
    await table.gm.type("/campaign gm", user=table.bob.member)
    said = f"{table.gm.member.name} added {table.bob.member.name} as a GM"
    assert said in str(await table.gm.suggestions("/undo", "entry"))
    await table.gm.type("/log")
    (file,) = (await table.gm.tap("Full log as a file")).files
    assert said in (await file.read()).decode()
    assert "as a GM" in (await table.gm.tap(said)).text


async def test_a_joined_emoji_survives_in_a_characters_name(table):
    await table.gm.type("/character set npc:true", name=f"Kin {FAMILY}", stats="DX 12")
    assert f"Kin {FAMILY}" in (await table.gm.type("/character list")).text


async def test_a_gms_link_reaches_the_table_whole(table):
    fact = f"See {LINK} {CUSTOM}"
    await table.gm.type("/task new name:vault skill:Lockpicking attribute:DX points:90 interval:1s")
    await table.gm.type("/task milestones task:vault")
    await table.gm.fill(f"1: {fact}")
    table.dice.script(work=[5])
    assert fact in (await table.ann.type("/work task:vault")).public
