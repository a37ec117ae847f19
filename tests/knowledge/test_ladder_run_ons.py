"""A ladder on one line is cut, and confirmed unless semicolons part it."""

import contextlib
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readers.facts.ladder import ladder_text, propose_ladder, read_confirmed
from rules.errors import Refusal
from rules.knowledge.ladder import Fact
from tests.readings import read_ladder

FACTS = [(-2, "They are big"), (0, "They fear sun"), (3, "The Duke is one")]
STYLES = [
    ("-2: {}", "0: {}", "+3: {}"),
    ("-2:{}", "0:{}", "+3:{}"),
    ("-2:{}", "0:{}", "3:{}"),
    ("-2 {}", "0 {}", "+3 {}"),
    ("-2 {}", "0 {}", "3 {}"),
    ("−2 – {}", "0 – {}", "3 – {}"),
    ("-2 = {}", "0 = {}", "3 = {}"),
    ("-2 | {}", "0 | {}", "3 | {}"),
    ("-2\t{}", "0\t{}", "3\t{}"),
    ("-2 -> {}", "±0 -> {}", "3 -> {}"),
    ("-2) {}", "0) {}", "3) {}"),
    ("-2. {}", "0. {}", "3. {}"),
    ("[-2] {}", "[0] {}", "[3] {}"),
    ("(-2) {}", "(0) {}", "(+3) {}"),
    ("{} [-2]", "{} [0]", "{} [+3]"),
    ("{} (-2)", "{} (0)", "{} (+3)"),
    ("- -2: {}", "- 0: {}", "- 3: {}"),
    ("• -2 {}", "• 0 {}", "• +3 {}"),
    ("**-2 or better**: {}", "**0+:** {}", "**3+**: {}"),
    ("Fail by 2: {}", "Success: {}", "Success by 3: {}"),
    ("failure by 2 - {}", "success - {}", "success by 3+ - {}"),
    ("MoF 2: {}", "Margin 0: {}", "MoS 3: {}"),
    ("{} (fail by 2)", "{} (success)", "{} (success by 3)"),
]
GAPS = ["\n", "; ", ";", ", ", " ", " / "]
UNREAD = [
    "crit: {}",
    "Critical success: {}",
    "Crit - {}",
    "{} (crit)",
    "On a critical, {}",
    "Rare: {}",
    "Success by three: {}",
    "Success by 3 {}",
    "On a success by 3, {}",
]


def typed(style, gap):
    return gap.join(form.format(text) for form, (_, text) in zip(style, FACTS, strict=True))


def is_read_apart(text):
    """False if it is refused or must be mended. Facts are never merged without a question."""
    try:
        reading = propose_ladder(text)
    except Refusal:
        return False
    counts = {sum(w in fact.text.lower() for w in ("big", "sun", "duke")) for fact in reading.facts}
    assert counts == {1} or reading.guess, text
    return counts == {1}


@pytest.mark.parametrize("style", STYLES, ids=str)
def test_every_style_reads_the_same_on_lines_after_semicolons_and_run_together(style):
    for gap in GAPS:
        text = typed(style, gap)
        assert [(fact.margin, fact.text) for fact in read_ladder(text)] == FACTS, text
        is_structure = gap.strip(" ") in ("\n", ";")
        assert is_structure or propose_ladder(text).guess, text


@pytest.mark.parametrize("style", STYLES, ids=str)
def test_no_case_order_or_wrapping_merges_facts(style):
    rows = typed(style, "\n").splitlines()
    read = []
    for gap, chosen in product([*GAPS, ". "], (rows, rows[::-1], rows[:2], rows[1:], rows[::2])):
        for text in (gap.join(chosen), gap.join(chosen).lower()):
            wrappings = ("{}", '"{}"', "`{}`", "Trolls: {}")
            read += [is_read_apart(wrapping.format(text)) for wrapping in wrappings]
    assert sum(read) > 0.6 * len(read)


@pytest.mark.parametrize("gap", ["; ", ". "])
def test_mixed_styles_never_merge_facts(gap):
    read = [
        is_read_apart(first[0].format("They are big") + gap + second[2].format("The Duke"))
        for first, second in product(STYLES, STYLES)
    ]
    assert sum(read) > 0.6 * len(read)


@pytest.mark.parametrize("label", UNREAD)
def test_a_label_that_gives_no_margin_is_never_saved_unasked(label):
    for gap in GAPS:
        text = gap.join(["0: It is old", "+2 Smugglers use it", label.format("Tom spies")])
        with contextlib.suppress(Refusal):
            assert propose_ladder(text).guess, text


def test_a_secret_is_not_cut_at_a_lower_number_inside_it():
    text = "+5: The Duke sleeps in room 2: he is a vampire"
    assert propose_ladder(text).guess.lines == text


@pytest.mark.parametrize(
    "prose",
    [
        "They are big; they are also slow",
        "They are many; 3 live in the cave",
        "There are 3 of them, 2 asleep and 1 awake",
        "The coach leaves at 10:30; odds are 3:1",
        "The blade is fine; +2 to hit",
        "They have -2 DX and +4 ST",
        "He owns a +1 sword",
        "The sword (+2) is cursed",
        "He has sons (3) and daughters (2)",
        "They stand 9-12 feet tall, weigh 1,200 lb and do 2d+1",
        "The raid was a success: nobody died",
        "It fell in 1420; 300 died",
        "There are 3 Dukes",
        'The door says "Rule 3: Knock; +1: Wait"',
    ],
)
def test_prose_with_numbers_and_semicolons_is_one_fact(prose):
    fact, other = Fact(margin=0, text=prose), Fact(margin=4, text="More")
    assert read_ladder(prose) == read_ladder(ladder_text([fact])) == (fact,)
    assert read_ladder(ladder_text([fact, other])) == (fact, other)


@pytest.mark.parametrize(
    "prose",
    [
        "The ring was made by 3 elven smiths.",
        "He was succeeded by 2 sons.",
        "The sword is a +2 Broadsword.",
        "The code is 4, 8, 15, 16.",
        "They explode on a critical failure.",
        "The mayor is Anna Smith, 19. She is a spy.",
        "Resist the venom with HT -2; success halves the damage.",
        "The garrison has 4 knights, 12 Archers, 2 Wizards.",
        "Its book is in Room 12: the library.",
        "The Duke has Bloodlust [-10] and Status 4 [20].",
    ],
)
def test_a_fact_on_a_line_of_its_own_is_taken_as_written(prose):
    assert read_ladder(f"-2: They are big.\n+1: {prose}")[1] == Fact(margin=1, text=prose)


@pytest.mark.parametrize(
    "answer",
    [
        "The Duke is a vampire with Bloodlust [-10].",
        "He has Bloodlust [-10], Greed [-15]",
        "Its weak spot is the eye (-9) or the neck (-5).",
        "The ring was made by 3 elven smiths.",
        "Ogres are SM +1.",
    ],
)
def test_costs_and_penalties_in_an_answer_are_no_margins(answer):
    assert read_ladder(answer) == (Fact(margin=0, text=answer),)


@pytest.mark.parametrize(
    "more", ["2 of them guard his coffin.", "-2 to all rolls at night.", "- Bloodlust [-10]"]
)
def test_a_line_that_carries_on_a_secret_is_not_an_easier_fact(more):
    with pytest.raises(Refusal, match=r"Line 2.*no margin"):
        read_ladder(f"+5: The Duke is a vampire.\n{more}")


def test_quotes_settle_a_doubt_and_are_not_shown():
    book = "Its book is in Room 12: the library"
    assert propose_ladder(f"0: It is old; +2: {book}").guess
    assert not propose_ladder(f'0: It is old; +2: "{book}"').guess
    assert read_ladder(f'0: It is old; +2: "{book}"')[1] == Fact(margin=2, text=book)
    assert read_ladder(f'"{book}"') == (Fact(margin=0, text=book),)


@given(st.lists(st.tuples(st.integers(-20, 20), st.text('ab +1-:;[]"', min_size=1)), max_size=4))
def test_an_untouched_edit_form_changes_no_fact(rows):
    tidy = sorted((margin, " ".join(text.split())) for margin, text in rows if text.strip())
    facts = tuple(Fact(margin=margin, text=text) for margin, text in tidy)
    assert read_ladder(ladder_text(facts), earlier=facts) == facts


@pytest.mark.parametrize(
    ("text", "margins"),
    [
        ("They are big [-5]\nThe king is one [+5]", [-5, 5]),
        ("The king is one [5]", [5]),
        ("1. They are big [-2]\n2. The king is one [+6]", [-2, 6]),
        ("1. -2: They are big\n2. +6: The king is one", [-2, 6]),
        ("-2 They are big\n0 they fear fire", [-2, 0]),
    ],
)
def test_margins_that_look_like_costs_or_follow_list_numbers_are_margins(text, margins):
    assert [fact.margin for fact in read_ladder(text)] == margins


@pytest.mark.parametrize(
    "text",
    [
        "They fear fire. If they succeed by 5 or more they learn the king is one",
        "They fear fire. On a critical success they learn the king is one",
        "[-2] They are big\n[0] They fear fire [+6] The king is one",
    ],
)
def test_a_harder_secret_in_other_words_is_proposed_as_a_harder_fact(text):
    reading = propose_ladder(text)
    assert reading.guess
    assert [fact.margin > 0 for fact in reading.ladder if "king" in fact.text] == [True]


def test_brackets_that_may_be_costs_or_margins_are_refused():
    with pytest.raises(Refusal, match="double quotes"):
        read_ladder("They are big [-5]\nThe king is one [5]")


@pytest.mark.parametrize(
    "text",
    [
        "Yes",
        "-2: They have 3 heads. Each bites; 0: They fear sun",
        "-2: They are big; they are slow.\n+1: The sword is a +2 Broadsword. It sings.",
        '"They are big. They are slow."',
    ],
)
def test_what_is_plain_is_not_asked_about(text):
    assert not propose_ladder(text).guess


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "-2: ", "0 ", "[+3] ", "# ", "- ", "1. ", "Rare: ", "Success: "]),
            st.sampled_from(["", ".", ":", " [-5]", " (crit)", ". Very rare: x", "; +4: x"]),
        ),
        min_size=1,
        max_size=5,
    )
)
def test_every_line_of_a_ladder_is_used_or_named_to_its_writer(rows):
    lines = [f"{start}Word{number}{end}" for number, (start, end) in enumerate(rows)]
    try:
        reading = propose_ladder("\n".join(lines))
    except Refusal as refusal:
        said = str(refusal)
    else:
        facts = read_confirmed(reading.guess.lines) if reading.guess else reading.ladder
        shown = reading.title + ladder_text(facts)
        assert all(f"Word{number}" in shown for number in range(len(lines)))
        return
    assert "Word" in said or "brackets may hold" in said
    assert not all(start in ("-2: ", "[+3] ") and end != " [-5]" for start, end in rows)
