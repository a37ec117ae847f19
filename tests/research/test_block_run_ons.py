"""Entries on one line are cut and confirmed. No answer holds another entry unasked."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readers.facts.ladder import propose_ladder
from readers.sources.blocks import propose_block
from rules.errors import Refusal
from tests.readings import read_block

FORMS = [
    "{}: {}",
    "{}:{}",
    "{} (History): {}",
    "{} (History (Shire)) [+2]: {}",
    "{} [-1]: {}",
    '{} "{}"',
    '{}: "{}"',
    "{} (History) “{}”",
    "{} (History) - {}",
    "- {}: {}",
    "• {} (History): {}",
    "1. {}: {}",
    "**{}**: {}",
]


def answers(lines):
    plantings = read_block("Base time: 2h " + lines).plantings
    return {name: planting.entry.answer for name, planting in plantings.items()}


@pytest.mark.parametrize(
    "topics",
    [
        "trolls (History): Sun kills. the duke (History): A vampire.",
        "trolls: Sun kills. the duke [+2]: A vampire.",
        "- trolls: Sun kills. - the duke: A vampire.",
        "• trolls (History): Sun kills. • the duke (History): A vampire.",
        "1. trolls: Sun kills. 2. the duke: A vampire.",
        'trolls "Sun kills." the duke "A vampire."',
        'trolls: "Sun kills." the duke: "A vampire."',
    ],
)
def test_topics_that_lost_their_line_breaks_are_cut_apart(topics):
    assert answers(f"Topics: {topics}") == {"trolls": "Sun kills.", "the duke": "A vampire."}


@pytest.mark.parametrize("label", ["Topics: ", "Index: ", "Series: spells = "])
def test_no_answer_swallows_the_next_entry(label):
    pairs = [(form, form, gap) for form in FORMS for gap in (" ", " / ")]
    pairs += product(FORMS, FORMS, (". ", ", ", "; "))
    apart = 0
    for first, second, gap in pairs:
        typed = first.format("trolls", "Sun kills") + gap + second.format("duke", "A vampire")
        try:
            block = read_block(label + typed)
        except Refusal:
            continue
        told = [
            text
            for entry, fields in block.plantings.values()
            for text in (entry.answer, *(f.name + f.answer for f in fields.get("series", ())))
        ]
        is_merged = any("Sun" in text and "vampire" in text for text in told)
        assert propose_block(label + typed).guess or not is_merged, typed
        apart += not is_merged
    assert apart > 0.6 * len(pairs)


PLAIN_LINES = ["{}", "- {}", "{} (Law) [+1]", "{}: It is, or was; so.", '{} "So."', "{} - It is."]
ODD_LINES = ["# {}", "{}:", "Name: {}", "Absent: {}", "Series: s{} = a", "Knows: {}", "{} [", "{}."]


@given(st.booleans(), st.lists(st.sampled_from(PLAIN_LINES * 3 + ODD_LINES), max_size=5))
def test_every_line_of_a_block_is_used_or_named_to_its_writer(has_heading, forms):
    lines = [form.format(f"word{letter}") for letter, form in zip("abcde", forms, strict=False)]
    text = "Topics:\n" * has_heading + "\n".join(lines)
    try:
        shown = propose_block(text).title + repr(read_block(text))
    except Refusal as refusal:
        shown = str(refusal)
        assert shown.startswith("Line ")
        assert not (has_heading and set(forms) <= set(PLAIN_LINES))
    else:
        assert all(f"word{letter}" in shown for letter in "abcde"[: len(lines)])


@pytest.mark.parametrize("finds", ["- Ward - Bind", "1. Ward 2. Bind"])
def test_a_series_that_lost_its_line_breaks_keeps_its_finds_apart(finds):
    (planting,) = read_block(f"Series: spells: {finds}").plantings.values()
    assert [find.name for find in planting.fields["series"]] == ["Ward", "Bind"]


def test_a_bare_hidden_is_not_lost_in_the_last_entry():
    guess = propose_block("Topics: trolls: Sun kills. Hidden").guess
    assert guess.lines == "Topics:\n- trolls: Sun kills.\nHidden: yes"


@pytest.mark.parametrize(
    ("topics", "answer"),
    [
        (" gate: It opens at 10:30. Knock (twice).", "It opens at 10:30. Knock (twice)."),
        ("\ngate: It is shut. Knock - gently.", "It is shut. Knock - gently."),
        ("\ngate: It reads: Speak, friend", "It reads: Speak, friend"),
        (' gate: "Locked. Note (Law): knock."', "Locked. Note (Law): knock."),
    ],
)
def test_prose_in_an_answer_stays_whole(topics, answer):
    assert answers(f"Topics:{topics}") == {"gate": answer}


@pytest.mark.parametrize("start", ["wargs", "- wargs", "wargs (Streetwise)", "wargs [+2]"])
@pytest.mark.parametrize(
    "answer",
    [
        "They are harmless, unless the moon is full.",
        "They are harmless; the moon wakes them.",
        "Half-orcs ride them: beware.",
        "The page is torn. It reads: beware.",
        'They have 6" fangs.',
    ],
)
def test_on_its_own_line_all_after_the_colon_is_the_answer(start, answer):
    typed = f'\nTopics:\n{start}: {answer}\n- duke "A vampire."\nsource: It rises here.'
    assert answers(typed) == {"wargs": answer, "duke": "A vampire.", "source": "It rises here."}


@pytest.mark.parametrize("block", ["Topics: trolls; Hidden yes", "Hidden - yes; Topics trolls"])
def test_a_label_needs_no_colon(block):
    read = read_block(f"{block}; Absent dragons; Knows History-14")
    assert read.settings == {"Hidden": True}
    assert {name: each.fields["present"] for name, each in read.plantings.items()} == {
        "trolls": True,
        "dragons": False,
    }
    assert list(read.knows) == ["history"]


def test_a_modifier_among_the_subjects_is_refused():
    with pytest.raises(Refusal, match="square brackets"):
        answers('Topics: wargs (Streetwise +2) "Fire."')


def test_changing_an_indexed_topic_leaves_it_in_the_index():
    block = read_block('Base time: 4h; Index: herbs "Mint"')
    source = block.source("key", "Herbal")
    herbs = block.plantings["herbs"].planted_in(source, None)
    edited = read_block("Topics: herbs (Naturalist)").plantings["herbs"].planted_in(source, herbs)
    assert (edited.indexed, edited.answer, edited.subjects) == (True, "Mint", ("Naturalist",))


@pytest.mark.parametrize("ending", ["; Hidden", ". Hidden: yes"])
def test_an_answer_does_not_swallow_the_hidden_switch(ending):
    block = read_block(f"Topics:\nwargs: They fear fire{ending}")
    assert block.settings == {"Hidden": True}
    assert block.plantings["wargs"].entry.answer == "They fear fire"


def test_under_a_heading_a_quote_ends_its_answer_and_a_name_may_start_like_a_label():
    typed = '\nTopics:\nAbsent heir\nwargs: "Fire"; duke: "A vampire"'
    assert answers(typed) == {"absent heir": "", "wargs": "Fire", "duke": "A vampire"}


@pytest.mark.parametrize(
    ("typed", "proposed"),
    [
        ("\n- wargs: They fear:\n- fire\n- iron", ["wargs: They fear: - fire - iron"]),
        ("\n- wargs: They fear\n  - fire\n- elves", ["wargs: They fear - fire", "elves"]),
        ("\nwargs: Shy of\n1. fire\n2. iron\nelves: Old", ["wargs: Shy of 1. fire 2. iron"]),
        ("wargs: Fast, and shy. elves: Old, wise.", ["wargs: Fast, and shy.", "elves: Old, wise."]),
        ("\nwargs: Fast.\nelves\norcs (Law)", ["wargs: Fast.", "elves"]),
        ('\nwargs: Fast.\nThey cry "run"', ["wargs: Fast.", 'They cry "run"']),
    ],
)
def test_all_that_may_carry_on_an_answer_is_shown(typed, proposed):
    assert propose_block(f"Topics: {typed}").guess.lines.split("\n- ") == ["Topics:", *proposed]


@pytest.mark.parametrize("first", ["Topics:\ntrolls", "Topics:\nTrolls", "Topics: trolls"])
@pytest.mark.parametrize("second", ["Warning: they bite.", "Warning: They bite.", "NB: Run"])
def test_a_second_line_with_a_colon_is_no_topic_unasked(first, second):
    reading = propose_block(f"Base time: 1h\n{first}: They fear the sun.\n{second}")
    assert not reading.block.plantings
    assert second in reading.guess.lines


def test_in_a_long_list_only_a_line_unlike_the_rest_is_asked_about():
    rows = [f"beast {letter}: It is {letter}." for letter in "abcdefghijklmn"]
    rows.insert(5, "Warning: They bite.")
    reading = propose_block("Base time: 1h\nTopics:\n" + "\n".join(rows))
    assert "- beast e: It is e.\n- Warning: They bite." in reading.guess.lines
    assert len(reading.block.plantings) >= 12


@pytest.mark.parametrize("secret", ["||He lies; truly, he does||", ">!A lie, all; of it!<"])
def test_a_spoiler_is_never_cut_in_two(secret):
    (planting,) = propose_block(f"Topics: maps: Old {secret}").block.plantings.values()
    assert planting.entry.answer == f"Old {secret}"
    facts = propose_ladder(f"0: Old {secret}; 2: {secret}").facts
    assert [fact.text for fact in facts] == [f"Old {secret}", secret]


@pytest.mark.parametrize(
    "typed", ["0 ||S||\n+2 Old", "[0] ||S||\n[2] Old", "Old [0]; ||S|| [2]", "0 | ||S||\n2 | Old"]
)
def test_a_spoilers_bars_are_no_separator(typed):
    assert {fact.text for fact in propose_ladder(typed).facts} == {"||S||", "Old"}
