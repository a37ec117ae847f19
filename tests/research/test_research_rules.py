import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.characters import Character
from rules.checks import Level
from rules.errors import Refusal
from rules.levels.defaults import best_default
from rules.research.names import gist, renamed
from rules.research.searches import (
    SearchResult,
    SubjectRoll,
    new_reader,
    new_search,
    read_budget,
    search_for,
    search_time,
    start_attempt,
    subject_penalty,
    time_allowed,
    work_out,
)
from rules.research.topics import (
    new_topic,
    roll_presence,
    subjects_in,
)
from rules.skills import Skill
from rules.spans import HOUR, LONGEST_SPAN, MINUTE
from tests.dice import ScriptedDice
from tests.readings import read_block


def built(text):
    block = read_block(text)
    source = block.source("key", "Source")
    return source, {name: each.planted_in(source, None) for name, each in block.plantings.items()}


def scholar(**levels):
    skills = tuple(Skill(name=name, level=level) for name, level in levels.items())
    return Character(key="frodo", name="Frodo", skills=skills)


LIBRARY, PLANTED = built(
    "Base time: 4h; Research: -2;"
    "Knows: History (Shire)-14 [+0], Area Knowledge (Shire)-12 [+2], Hidden Lore-8 [+1];"
    "Topics: trolls (Hidden Lore) [+0], wargs (Hidden Lore) [+2]"
)


def decided(subject, commonness, roll):
    topic = new_topic(LIBRARY, "it").but(subjects=subjects_in(LIBRARY, [subject]))
    return roll_presence(LIBRARY, topic, commonness, ScriptedDice(presence=[roll]))


def begun(topic, roll, *, search=None, who=None, research=12, subjects=(), familiar=False):
    dice = ScriptedDice(research=[roll], subject=subjects)
    level = Level(name="Research", base=research)
    who = who or scholar()
    own = {skill.name: Level(name=skill.name, base=skill.level) for skill in who.skills}
    levels = {skill: own.get(skill, best_default(who, skill)) for skill in topic.subjects or ()}
    attempt = start_attempt(level, levels, familiar, dice)
    return (search or new_search(topic, "frodo")).but(attempt=attempt)


def worked(source, topic, roll, **details):
    working = work_out(source, topic, begun(topic, roll, **details))
    return working.level.value, working.needed


@pytest.mark.parametrize(
    ("subject", "commonness", "roll", "level", "present", "modifier"),
    [
        ("History", +4, 16, 18, True, +2),
        ("Hidden Lore", -3, 13, 5, False, 0),
        ("Area Knowledge", -3, 6, 9, True, +5),
    ],
)
def test_a_source_rolls_its_skill_and_commonness_to_hold_a_topic(
    subject, commonness, roll, level, present, modifier
):
    topic = decided(subject, commonness, roll)
    assert (topic.presence.level.value, topic.present, topic.modifier) == (level, present, modifier)


def test_a_source_that_lacks_the_subject_lacks_the_topic():
    topic = decided("Surgery", +6, 3)
    assert (topic.present, topic.presence) == (False, None)


def test_a_planted_topic_has_its_own_modifier_and_not_its_skills():
    assert worked(LIBRARY, PLANTED["trolls"], 6) == (9, 30 * MINUTE)
    assert worked(LIBRARY, PLANTED["wargs"], 9) == (11, HOUR)


def test_failing_by_three_takes_eight_times_the_base_time():
    assert worked(LIBRARY, decided("History", +4, 16), 15, subjects=[4]) == (12, 32 * HOUR)


def test_an_absent_topic_takes_time_to_rule_out_and_familiarity_helps():
    dragons = decided("Hidden Lore", -3, 13)
    search = begun(dragons, 6, familiar=True)
    working = work_out(LIBRARY, dragons, search)
    assert working.level.value == 10
    assert search_for(None, working, search)[:2] == (SearchResult.NOT_HERE, 15 * MINUTE)


def test_a_badly_ordered_book_can_take_days():
    book, topics = built("Base time: 2h; Research: -4; Topics: it (Occultism) [-2]")
    who = scholar(Occultism=12)
    assert worked(book, topics["it"], 10, who=who, subjects=[10]) == (6, 32 * HOUR)


def test_a_crowd_that_closes_first_gives_nothing():
    crowd, topics = built("Base time: 45 min; Research: -5; Topics: it (Carousing, Dancing) [+4]")
    crowd = crowd.closing_in(2 * HOUR, now=0)
    who = scholar(Carousing=12, Dancing=10)
    search = begun(topics["it"], 11, who=who, research=10, subjects=[4, 14])
    working = work_out(crowd, topics["it"], search)
    assert (working.level.value, working.needed) == (9, 3 * HOUR)
    allowed = time_allowed(None, new_reader("key", "frodo").time_left(crowd, now=0))
    assert search_for(allowed, working, search)[:2] == (SearchResult.NOTHING_YET, 2 * HOUR)


@pytest.mark.parametrize(
    ("rolls", "penalty"),
    [((), 0), ((10,), 0), ((13,), -1), ((None,), -1), ((10, 13), -1), ((4, 13), 0), ((4, None), 0)],
)
def test_any_failed_subject_is_minus_one_unless_another_is_critical(rolls, penalty):
    level = Level(name="Lore", base=12)
    made = [SubjectRoll(skill="Lore", level=level, roll=roll) for roll in rolls]
    assert subject_penalty(made) == penalty


def test_a_subject_default_under_three_is_not_rolled():
    dull = Character(key="x", name="X", attributes={"IQ": 8})
    attempt = begun(decided("History", 0, 10), 10, who=dull, subjects=[3]).attempt
    assert (attempt.subjects[0].roll, subject_penalty(attempt.subjects)) == (None, -1)


def test_familiarity_needs_more_than_the_base_time():
    reader = new_reader("key", "frodo").after(4 * HOUR, LIBRARY, now=0)
    assert not reader.familiar_with(LIBRARY)
    assert reader.after(1, LIBRARY, now=0).familiar_with(LIBRARY)


def test_a_search_takes_at_least_a_minute_and_never_overflows():
    assert search_time(HOUR, 40) == MINUTE
    assert search_time(HOUR, -2000) == LONGEST_SPAN


def test_a_readers_hours_and_the_campaign_clock_run_side_by_side_towards_closing():
    party = LIBRARY.closing_in(3 * HOUR, now=10 * HOUR)
    reader = new_reader("key", "frodo").after(HOUR, party, now=10 * HOUR)
    assert reader.time_left(party, now=11 * HOUR) == 2 * HOUR
    assert reader.time_left(party, now=12 * HOUR) == HOUR
    assert reader.time_left(party, now=20 * HOUR) == 0
    assert reader.time_left(party.closing_in(3 * HOUR, now=10 * HOUR), now=10 * HOUR) == 3 * HOUR


@given(st.integers(3, 18), st.lists(st.integers(MINUTE, 9 * HOUR), max_size=30), st.booleans())
def test_small_budgets_add_up_to_exactly_what_one_long_search_takes(roll, budgets, present):
    topic = PLANTED["trolls"].but(present=present)
    search = begun(topic, roll)
    whole = search_for(None, work_out(LIBRARY, topic, search), search)
    spent = 0
    for budget in [*budgets, None]:
        assert not search.needs_dice(topic)
        outcome, seconds, search = search_for(budget, work_out(LIBRARY, topic, search), search)
        spent += seconds
        if outcome is not SearchResult.NOTHING_YET:
            break
        assert seconds == budget
    assert (outcome, spent) == whole[:2]


def everything_in(source, topic):
    search, results = new_search(topic, "frodo"), []
    while not search.is_over(topic):
        if search.needs_dice(topic):
            search = begun(topic, 12, search=search)
        working = work_out(source, topic, search)
        _, seconds, search = search_for(None, working, search)
        results.append((working.find and working.find.name, seconds))
    return results


def test_a_series_comes_out_in_order_and_a_last_search_shows_there_is_no_more():
    book, topics = built("Base time: 1h; Series: spells [-1] = Ward, Light [+1], no more [-2]")
    expected = [("Ward", 2 * HOUR), ("Light", HOUR // 2), (None, 4 * HOUR)]
    assert everything_in(book, topics["spells"]) == expected


def test_what_an_index_lists_needs_no_roll_but_the_book_may_hide_more():
    book, topics = built('Base time: 1h; Index: spells "Light", maps; Series: spells = Ward')
    assert everything_in(book, topics["spells"]) == [
        ("spells", MINUTE),
        ("Ward", HOUR),
        (None, HOUR),
    ]
    assert everything_in(book, topics["maps"]) == [("maps", MINUTE), (None, HOUR)]


def test_asking_again_repeats_the_answer_and_takes_no_time():
    trolls = PLANTED["trolls"]
    search = begun(trolls, 6)
    search = search_for(None, work_out(LIBRARY, trolls, search), search).search
    assert not search.needs_dice(trolls)
    assert search_for(MINUTE, work_out(LIBRARY, trolls, search), search) == ("found", 0, search)


def test_a_topic_planted_after_it_was_ruled_out_can_be_found():
    absent = PLANTED["trolls"].but(present=False)
    search = begun(absent, 6)
    search = search_for(None, work_out(LIBRARY, absent, search), search).search
    assert search.is_over(absent)
    assert search.needs_dice(PLANTED["trolls"])


@pytest.mark.parametrize("hours", [0, -1, 0.001, float("nan"), float("inf"), 1e9])
def test_a_budget_under_a_minute_or_beyond_reason_is_refused(hours):
    with pytest.raises(Refusal, match="as long as it takes"):
        read_budget(hours)


def test_only_a_whole_name_finds_a_topic_and_it_finds_just_one():
    trolls, wargs = PLANTED["trolls"], PLANTED["wargs"]
    (page,) = renamed([], [], [trolls])
    assert page.topic_called("TROLLS") == page.topic_with_gist("a troll") == trolls.key
    assert page.topic_called("troll") is None
    with pytest.raises(Refusal, match="would mean both"):
        renamed([page], [], [wargs.also_called("Trolls")])


def test_articles_plurals_and_punctuation_do_not_change_the_gist():
    assert gist("The Dragons?") == gist("a dragon")
    assert gist("mummies") == gist("mummy")
    assert gist("horses") == gist("horse")
    assert gist("witches") == gist("witch")
    assert gist("wolves") == gist("wolf")
    assert gist("plans") != gist("planes")
    assert gist("Mars") != gist("Mary")
    assert gist("Henry IV") != gist("Henry V")
