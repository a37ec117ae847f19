import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readers.sources.blocks import block_text
from readers.sources.entries import TopicEntry, read_entry, read_series, series_text
from readers.sources.files import read_source_file, write_source_file
from rules.errors import Refusal
from rules.research.sources import SHAPES, Subject
from rules.research.topics import Find
from rules.spans import HOUR
from tests.readings import read_block

BAG_END = (
    "Base time: 4h; Research: -2; Teaching: 12; Knows: History (Shire)-14, Hidden Lore-8 [+1]; "
    "Topics: trolls, wargs (Hidden Lore) [+2]"
)


def built(text):
    block = read_block(text)
    source = block.source("key", "Bag End")
    return source, [planting.planted_in(source, None) for planting in block.plantings.values()]


def test_a_block_gives_a_source_its_skills_and_its_topics():
    source, (trolls, wargs) = built(BAG_END)
    assert (source.base_time, source.modifier, source.teaching) == (4 * HOUR, -2, 12)
    assert source.knows == (
        Subject(skill="History (Shire)", level=14),
        Subject(skill="Hidden Lore", level=8, modifier=1),
    )
    assert (trolls.name, trolls.subjects, trolls.modifier) == ("trolls", None, 0)
    assert (wargs.name, wargs.subjects, wargs.modifier) == ("wargs", ("Hidden Lore",), 2)


@pytest.mark.parametrize(
    "typed",
    [
        BAG_END.replace("; ", "\n"),
        BAG_END.replace("; ", " "),
        BAG_END.replace(" ", "\xa0"),
        BAG_END.replace("; ", ", "),
        "Bag End " + BAG_END.replace("; ", ". ").replace("Topics", "topics"),
        "- " + BAG_END.replace("; ", "\n- "),
        "Bag End\r\n\r\n" + BAG_END.replace("; ", ";\r\n\r\n") + ".",
        BAG_END.replace("-", "–").replace("Base time", "BASE TIME").replace("Knows", "knows"),
        "```\n**Base time:** 4 hours\nResearch −2\nTeaching-12\nKnowledge base:\n"
        "- History (Shire) 14\n- Hidden Lore: 8 (+1)\nSpecific content:\n"
        "1. trolls\n2. wargs [+2] (hidden lore)\n```",
        "Name: Bag End | Time = 4h | Research = -2 | Teaching\t12\n"
        "Skills: History (Shire)-14; Hidden Lore-8 [+1]\nTopics: trolls,\nwargs (Hidden Lore) (+2)",
    ],
)
def test_a_block_reads_the_same_however_it_is_typed(typed):
    assert built(typed) == built(BAG_END)


@pytest.mark.parametrize("ending", ["; Hidden", "\nhidden.", " Hidden: yes", ", hidden: yes"])
def test_a_source_is_hidden_however_that_is_said(ending):
    source, topics = built("Base time: 1h; Answers itself; Topics: trolls" + ending)
    assert (source.hidden, source.answers_itself) == (True, True)
    assert [topic.name for topic in topics] == ["trolls"]


def test_topics_under_a_heading_may_each_have_an_answer_after_a_colon():
    source, (trolls, wargs) = built(
        "Time: 1h\nKnows: none\nTopics:\ntrolls: Big, and slow\nwargs: Fast\nTeaching: 9"
    )
    assert (trolls.answer, wargs.answer, source.teaching) == ("Big, and slow", "Fast", 9)


def test_only_the_base_time_is_required():
    assert built("Base time: 2h")[0].base_time == 2 * HOUR
    with pytest.raises(Refusal, match="needs a base time"):
        built("Research: -2")


def test_a_shape_gives_starting_numbers_that_other_lines_override():
    source, _ = built("Teaching: 15; Shape: tutorial; Language: -3")
    assert (source.modifier, source.teaching, source.teaching_level.value) == (-2, 15, 12)
    assert SHAPES["reference"].modifier > 0
    assert SHAPES["reference"].teaching < 12 <= SHAPES["textbook"].teaching


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("Base time: soon", r"Line 1 \(Base time\): “soon” is not a span"),
        ("Base time: 4h\n\nReserch: -2", r"Line 3: “Reserch” is not a label. Did you mean Res"),
        ("Base time: 4h\nKnows: History", r"Line 2 \(Knows\): “History” is not a skill with"),
        ("Base time: 4h\nTopics:\ntrolls\nHiden: yes", "Line 4: “Hiden” is not a label"),
        ("Base time: 4h\nTopics: dragons (absent)", "Line 2.*on an Absent: line"),
        ("Base time: 4h\nTopics: wargs (Hidden Lore, +2)", "Line 2.*square brackets"),
        ("Reserch -2; Base time: 4h", "Line 1: “Reserch -2” is not a label"),
        pytest.param("x" * 1_000_001, "over 1,000,000 characters", id="huge"),
        ("Knows: History-12 Law-10", "commas between skills"),
        ("Knows: Law-12\nColour: 3", "Line 2: “Colour” is not a label"),
        ("Topics: a\nb [two]", r"Line 2 \(Topics\): “two” is not a modifier"),
        ("Topics: wargs +2", "is not a topic"),
        ("Topics: wargs (Lore, trolls", "is not a topic"),
        ("Topics: wargs; Absent: Wargs", "listed twice"),
        ("Time: 4h; Base time: 2h", "given twice"),
        ("Teaching: 900", "from 1 to 50"),
        ("Series: spells", "List what the series holds"),
        ("Hidden: perhaps", "Write yes, no"),
        ("Time: x\n" * 9, "There are more"),
    ],
)
def test_a_mistake_is_named_with_its_line(typed, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_block(typed)


def test_a_topic_may_have_aliases_several_subjects_and_an_answer():
    entry = read_entry("the battle aka Greenfields (History (Shire), Tactics) [-1] “Won; just.”")
    subjects = ("History (Shire)", "Tactics")
    assert entry == TopicEntry("the battle", ("Greenfields",), subjects, -1, "Won; just.")


def test_separators_inside_an_answer_belong_to_it():
    _, topics = built('Time: 1h\nTopics: a "x, y; z:\nw", "Bree, town"\n- c: one, two; three')
    assert [(topic.name, topic.answer) for topic in topics] == [
        ("a", "x, y; z:\nw"),
        ("Bree, town", ""),
        ("c", "one, two; three"),
    ]


def test_a_bullet_under_a_list_is_an_entry_even_if_it_looks_like_a_label():
    source, topics = built("Time: 1h\nKnows:\n- Research-12\nTopics:\n- time: It flies.")
    assert (source.modifier, source.level_in("Research"), topics[0].answer) == (0, 12, "It flies.")


def test_a_source_written_as_a_block_reads_back_the_same():
    source, _ = built(BAG_END + "; Language: -1; Hidden: yes; Answers itself: yes")
    assert built(block_text(source))[0] == source


def test_a_series_written_out_reads_back_the_same():
    series = (Find(name="Resist (Fire)", modifier=-2, answer="Warm: very."), Find(name="Ward"))
    assert read_series(series_text(series, 3).splitlines(), 0) == (series, 3)


def test_an_exported_source_loads_under_a_new_name_with_its_topics():
    source, topics = built(BAG_END + "; Series: spells = Ward")
    copy, loaded = read_source_file(write_source_file(source, topics)).called("Copy")
    assert copy == source.but(key=copy.key, name="Copy")
    assert [(t.source, t.finds) for t in loaded] == [(copy.key, t.finds) for t in topics]


@pytest.mark.parametrize("damage", [("14400", "-1"), ('"source"', '"sauce"'), ("}", "")])
def test_a_damaged_file_is_refused(damage):
    with pytest.raises(Refusal, match="not a source that Spadework exported"):
        read_source_file(write_source_file(*built(BAG_END)).replace(*damage))


PIECES = ["Topics:", "Series:", "Knows:", "Index:", "Time: 1h", "a", "-9", " aka ", "no more"]


@given(st.lists(st.sampled_from([*PIECES, *'()[]",;:=\n- ']), max_size=25).map("".join))
def test_any_text_is_read_or_refused(typed):
    with contextlib.suppress(Refusal):
        source, topics = built("Shape: crowd\n" + typed)
        assert len(read_source_file(write_source_file(source, topics)).topics) == len(topics)
