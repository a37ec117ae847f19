import pytest

from readers.facts.ladder import propose_ladder
from rules.checks import Level
from rules.errors import Refusal
from rules.knowledge.ladder import Fact
from rules.knowledge.recall import knowledge_level, roll_recall
from rules.knowledge.topics import (
    LoreTopic,
    TopicSkill,
    name_key,
    read_aliases,
    read_topic_skills,
    skills_text,
)
from tests.dice import ScriptedDice
from tests.readings import read_ladder

LORE = Level(name="Hidden Lore", base=12)
LADDER = tuple(Fact(margin=margin, text=f"fact {margin}") for margin in (-6, -4, -2, 0, 1, 3))
TROLLS = LoreTopic(key="t", name="trolls", skills=(TopicSkill(title="Hidden Lore"),), facts=LADDER)


def known(topic, level, roll):
    return topic.known_at(roll_recall(topic, "c", level, ScriptedDice(know=[roll])).check.margin)


def test_a_roll_that_fails_by_3_gives_the_first_two_facts():
    assert known(TROLLS, LORE, 15) == ("fact -6", "fact -4")


def test_a_fact_at_exactly_the_margin_is_known():
    assert known(TROLLS, LORE, 11)[-1] == "fact 1"


def test_a_17_fails_however_high_the_skill_and_a_4_succeeds_however_low():
    assert known(TROLLS, LORE.but(base=25), 17)[-1] == "fact -2"
    assert known(TROLLS, LORE.but(base=3), 4)[-1] == "fact 0"


def test_a_question_with_no_facts_is_yes_or_no():
    question = TROLLS.but(facts=())
    assert (len(known(question, LORE, 12)), len(known(question, LORE, 13))) == (1, 0)


def test_the_level_is_skill_plus_commonness_mismatch_and_link():
    assert knowledge_level(TROLLS.but(commonness=4), LORE, mismatch=-3, linked=-2).value == 11
    with pytest.raises(Refusal, match="±2"):
        knowledge_level(TROLLS, LORE, linked=3)


def test_there_is_no_roll_below_level_3():
    assert roll_recall(TROLLS, "c", LORE.but(base=2), ScriptedDice()) is None


@pytest.mark.parametrize(
    "text",
    [
        "-2: Big — and slow\n0: Fear sun\n+3: Hoard gold",
        "−2 Big — and slow\r\n\r\n0 Fear sun\r\n3 Hoard gold\r\n",
        "Trolls\n[-2] Big — and slow\n(0) Fear sun\n[+3] Hoard gold",
        "# What they know\n- -2: Big — and slow\n- 0: Fear sun\n- 3: Hoard gold",
        "Facts:\n• +3 - Hoard gold\n• –2 = Big — and slow\n• 0) Fear sun",
        "-2: Big — and slow; 0: Fear sun; +3 Hoard gold",
        "-2: Big — and slow 0: Fear sun 3: Hoard gold",
        "−2: Big — and slow, 0: Fear sun, +3: Hoard gold",
        "-2:\xa0Big\xa0— and slow\n0\u202f: Fear sun\n+3\xa0Hoard gold",
        "-2 Big — and slow 0 Fear sun +3 Hoard gold",
        "[-2] Big — and slow [0] Fear sun [+3] Hoard gold",
        "Big — and slow [-2]; Fear sun [0]; Hoard gold [+3]",
        "Fail by 2: Big — and slow\nSuccess: Fear sun\nSuccess by 3+: Hoard gold",
        "Margin −2: Big — and slow\nMargin 0: Fear sun\nMoS 3: Hoard gold",
        "**-2 or better**: Big — and slow\n**0+:** Fear sun\n**3+**: Hoard gold",
        "Big — and slow [-2]\nFear sun [0]\nHoard gold [+3]",
        "- 2: Big — and slow\n0\tFear  sun\n+ 3: Hoard gold",
    ],
)
def test_a_ladder_reads_the_same_however_it_is_typed(text):
    facts = [(fact.margin, fact.text) for fact in read_ladder(text, title="trolls")]
    assert facts == [(-2, "Big — and slow"), (0, "Fear sun"), (3, "Hoard gold")]


def test_numbers_inside_a_fact_do_not_cut_it():
    (fact,) = read_ladder("-1: The coach leaves at 10:30 and gives +2 to rolls")
    assert fact.text == "The coach leaves at 10:30 and gives +2 to rolls"


@pytest.mark.parametrize("text", ["3 trolls live there; 2 are asleep", "1420: a good year"])
def test_text_without_margins_is_one_answer(text):
    assert read_ladder(text) == (Fact(margin=0, text=text),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-2: Big\n\nSlow\n+1: Rich", "Line 3.*Slow.*no margin"),
        ("Big\n+1: Rich", "Line 1.*no margin"),
        ("Success: Big\nCritical success: Rich", "Line 2.*no margin"),
        ("-2: Big\n+1:", "Line 2.*no fact"),
        ("-2: Big\n40: Old", "Line 2.*±20"),
        ("0: x\n" * 51, "50 facts"),
    ],
)
def test_a_mistake_in_a_ladder_names_its_line(text, message):
    with pytest.raises(Refusal, match=message):
        read_ladder(text)


@pytest.mark.parametrize("text", ["Common: Big\nRare: Rich", "Big -2\nRich +1"])
def test_lines_graded_in_other_ways_are_proposed_apart(text):
    assert propose_ladder(text).guess.lines == "0: {}\n+2: {}".format(*text.splitlines())


def test_skills_carry_their_mismatch():
    skills = read_topic_skills("Hidden Lore (Orcs, Trolls); Naturalist−3\nHistory (Shire) [-2],")
    assert skills_text(skills) == "Hidden Lore (Orcs, Trolls), Naturalist −3, History (Shire) −2"
    assert read_topic_skills(skills_text(skills)) == skills
    for text in (" , ", "History +2", "-3"):
        with pytest.raises(Refusal):
            read_topic_skills(text)


def test_a_skill_without_a_specialisation_stands_for_all_of_them():
    topic = TROLLS.but(
        skills=read_topic_skills("History -2, History (Shire), Area Knowledge (Bree)")
    )
    assert topic.entry_for("history (shire)").mismatch == 0
    assert topic.entry_for("History (Gondor)").mismatch == -2
    assert topic.entry_for("Area Knowledge (Shire)") is None


def test_punctuation_and_case_do_not_make_a_new_topic():
    assert name_key("Who is the Mayor, really?") == name_key("who is the mayor really")
    assert name_key("troll") != name_key("trolls")
    assert read_aliases("Trolls!, olog; Olog\nstone-folk", "trolls") == ("Olog", "stone-folk")
