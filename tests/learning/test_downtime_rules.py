import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readers.plans import read_activities
from rules.errors import Refusal
from rules.learning.forgetting import in_regular_use, memory_of, rust_of, used
from rules.learning.ladder import Standings, standing_in
from rules.learning.lessons import learn
from rules.learning.plans import Line, Way, require_fit
from rules.learning.previews import Preview
from rules.learning.settings import LearningSettings, Rust
from rules.learning.span_lived import SpanLived, pursuits_of
from rules.learning.study import Mode
from rules.skills import Skill
from rules.spans import DAY, MONTH, YEAR
from tests.dice import ScriptedDice
from tests.learning.learners import course, faculty, person, skill, standing, stints
from tests.readings import read_plan

MASTER = skill(level=21, points=40)


def passage(character, span, plan="", start=0, **settings):
    pursuits = pursuits_of(character, read_plan(plan), span // DAY, faculty())
    return SpanLived(character, pursuits, start, span, LearningSettings(**settings))


def live(character, span, plan="", start=0, learning=3, rolls=(), **settings):
    dice = ScriptedDice(learning=[learning] * 200, decay=[*rolls, *[3] * 400])
    return passage(character, span, plan, start, **settings).live(dice)


def preview(character, span, plan="", **settings):
    seen = Preview()
    seen.add(character, passage(character, span, plan, **settings))
    return seen


@pytest.mark.parametrize(
    "text",
    [
        "Lockpicking, 4 h, with Marta, for 30 days",
        "Lockpicking 4 hours a day with Marta for 1 month",
        "Ada's plan\n\n• Lockpicking – 4h/day – teacher: Marta; 30 days\n",
        "1. Lockpicking: 4 HRS, TEACHER (Marta), 30 DAYS",
        "Skill | Hours | Mode\n---\n| Lockpicking | 4 | teacher Marta | 30 days |",
        "Lockpicking\t4\tteacher\tMarta\t30 days",
        "Lockpicking for 4,0 hours per day for 30 days with Marta",
    ],
)
def test_a_plan_reads_as_people_type_it(text):
    way = Way(hours=4, mode=Mode.TEACHER, teacher="Marta")
    assert read_plan(text) == (Line(skill="Lockpicking", way=way, days=30),)


def test_a_plan_names_modes_books_types_and_upkeep():
    plan = read_plan(
        "Guns/TL8 (M 16), 8, on the job\nStealth DX/A 30 min\nSword upkeep\n"
        "History, 2h, from Around the World in 80 Days Flat\nSpear 5 intensive with Sgt. Bram"
    )
    assert [(line.skill, line.way.hours, line.way.mode, line.upkeep) for line in plan] == [
        ("Guns/TL8 (M 16)", 8, "job", False),
        ("Stealth DX/A", 0.5, "alone", False),
        ("Sword", 1, "alone", True),
        ("History", 2, "alone", False),
        ("Spear", 5, "intensive", False),
    ]
    assert plan[3].way.source == "Around the World in 80 Days Flat"
    assert plan[4].way.teacher == "Sgt. Bram"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Carving", "no hours"),
        ("Carving upkeep, 5 days a week", "every day"),
        ("Carving, -4 h", "more than 0"),
        ("Carving, 0 h", "more than 0"),
        ("Carving, 25 h", "at most 16"),
        ("4 h alone", "Begin with the skill"),
        ("Carving 4 h, somehow", "not a way to study"),
        ("Carving 4 h job with Marta", "named teacher"),
        ("Carving 4h with my uncle on the job", "more than a teacher's name"),
        ("Carving 4h with a teacher on the job", "more than a teacher's name"),
        ("Carving 4h with Marta, Job", "more than a teacher's name"),
        ("Carving 4h with Marta from Annals", "more than a teacher's name"),
        ("Carving 4h with Marta twice a week", "more than a teacher's name"),
        ("Carving 4h intensive with no teacher", "needs a teacher"),
        ("Carving 1 h\n" * 21, "21 lines"),
        ("Carving 10 h\nCooking 7 h", "17 h in one day"),
        ("Carving 1 h for 2 months", "lasts 30 days"),
        ("Carving 16 h for 20 days\nCooking 16 h for 11 days", "Cut 16 h"),
    ],
)
def test_a_plan_that_is_unclear_or_does_not_fit_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        require_fit(read_plan(text), 30)


PIECES = [
    "Carving",
    "Inlay",
    "DX/A",
    "[Carving-1/H]",
    "4",
    "-1",
    ".",
    "1,5",
    "h",
    "min",
    "job",
    "for",
]
PIECES += [
    "30 days",
    "0 days",
    ". days",
    "with",
    "from",
    "upkeep",
    "(",
    ")",
    ",",
    "\n",
    "٣",
    "teacher",
]


@given(st.lists(st.sampled_from(PIECES), max_size=5).map(" ".join), st.booleans())
def test_any_plan_is_either_refused_or_played(text, starts_well):
    with contextlib.suppress(Refusal):
        ada, report = live(person(), 60 * DAY, "Carving 4 h " * starts_well + text, decay=True)
        assert sum(each.earned for each in ada.skills) == sum(each.learned for each in report)


def test_downtime_adds_up_hours_by_rate_even_when_it_is_short():
    _, (progress,) = live(person(), 25 * DAY, "Carving 4 h teacher\nCarving 8 h job")
    assert [roll.level for roll in progress.learning_rolls] == [12]


def test_downtime_uses_up_the_time_for_study():
    ada, _ = live(person(), 100 * DAY, "Carving 8 h teacher", start=DAY)
    assert (ada.skills[0].level, ada.training.studied_at) == (12, 101 * DAY)


def test_a_new_technique_is_built_on_the_level_that_its_skill_ends_at():
    plan = "Inlay [Carving-2/A], 4 h\nCarving, 8 h teacher"
    ada, _ = live(person(skill(level=12, points=4)), 100 * DAY, plan)
    assert [each.level for each in ada.skills] == [13, 12]


@pytest.mark.parametrize(
    ("level", "rust", "months", "penalty"),
    [
        (12, Rust.OFF, 60, None),
        (12, Rust.ON, 5, None),
        (12, Rust.ON, 6, -2),
        (16, Rust.ON, 23, -2),
        (16, Rust.ON, 24, -4),
        (17, Rust.ON, 60, None),
        (12, Rust.SOONER, 5, None),
        (14, Rust.SOONER, 3, -2),
        (16, Rust.SOONER, 8, -4),
    ],
)
def test_unused_skills_under_17_rust(level, rust, months, penalty):
    ada, _ = live(person(skill(level=level, points=4)), months * MONTH)
    found = rust_of(ada, ada.skills[0], months * MONTH, rust)
    assert (found and found.value) == penalty


def test_one_use_or_an_hours_study_clears_rust():
    ada, _ = live(person(skill(level=12, points=4)), YEAR)

    def after(hours):
        return learn(ada, standing(ada), course(stints(alone=hours)), YEAR, ScriptedDice())[0]

    assert rust_of(after(0.5), ada.skills[0], YEAR, Rust.ON)
    for practised in (after(1), used(ada, ada.skills[0], YEAR)):
        assert rust_of(practised, ada.skills[0], YEAR, Rust.ON) is None


def test_a_character_who_joins_late_starts_fresh():
    ada, report = live(person(skill(level=12, points=4)), MONTH, start=9 * YEAR, decay=True)
    assert (report, rust_of(ada, ada.skills[0], 9 * YEAR + MONTH, Rust.ON)) == ([], None)


def test_decay_rolls_iq_for_every_6_months_unused_however_the_time_is_cut_up():
    ada, rolls = person(skill(level=12, points=4)), []
    for month in range(0, 20, 4):
        ada, report = live(ada, 4 * MONTH, start=month * MONTH, decay=True)
        rolls.append([roll.level for each in report for roll in each.decay_rolls])
    assert rolls == [[], [11], [11], [], [11]]


@pytest.mark.parametrize(
    ("before", "after"), [((13, 11), (12, 4)), ((11, 3), (10, 1)), ((10, 1), (6, 0))]
)
def test_a_failure_drops_one_level_to_its_lowest_cost_or_to_the_default(before, after):
    ada = person(skill("Lockpicking", *before, kind="IQ/A"))
    ada, _ = live(ada, 6 * MONTH, rolls=[12], decay=True)
    (lockpicking,) = ada.skills
    assert (lockpicking.level, lockpicking.points) == after
    assert lockpicking.earned == after[1] - before[1]


@pytest.mark.parametrize(
    ("traits", "level"),
    [
        (["Eidetic Memory"], 16),
        (["Photographic Memory", "Eidetic Memory"], 21),
        (["Eidetic Memory (Photographic)"], 21),
        (["Racial Memory"], 11),
    ],
)
def test_memory_helps_against_decay(traits, level):
    assert memory_of(person(traits=traits), intensive=False).value == level


def test_a_skill_with_points_and_no_difficulty_decays_and_is_given_none():
    ada = person(Skill(name="Prowling", level=13, points=9, attribute="DX"))
    (prowling,) = live(ada, 6 * MONTH, rolls=[12], decay=True)[0].skills
    assert (prowling.level, prowling.points, prowling.difficulty) == (12, 4, None)


def test_a_report_of_decay_has_the_levels_that_the_sheet_ends_with():
    """At 0 points Knife defaults from Shortsword, which decays after it."""
    ada = person(skill("Knife", 11, 1, "DX/E"), skill("Shortsword", 15, 16))
    ada, report = live(ada, 6 * MONTH, rolls=[12, 12], decay=True)
    assert [each.change.level for each in report] == [s.level for s in ada.skills] == [11, 14]


def test_a_standing_is_shared_only_by_people_for_whom_it_is_the_same():
    typed, known = Skill(name="Stealth", level=13), Standings()
    assert [known.of(person(typed, DX=dx), typed).points for dx in (11, 11, 13)] == [8, 8, 2]
    untrained = Skill(name="Knife")
    fencers = [person(skill("Shortsword", level, 16)) for level in (15, 12)]
    assert [known.of(each, untrained).skill.level for each in fencers] == [12, 9]


def test_what_was_learned_intensively_decays_at_minus_2_once_the_study_ends():
    _, (progress,) = live(person(), 7 * MONTH, "Carving 10 h intensive for 10 days", decay=True)
    assert [roll.level for roll in progress.decay_rolls] == [9]


def test_skills_in_regular_use_neither_rust_nor_decay():
    ada = in_regular_use(person(skill(level=12, points=4)), ["Carving"], True, 0)
    ada, report = live(ada, 3 * YEAR, decay=True)
    assert (report, rust_of(ada, ada.skills[0], 3 * YEAR, Rust.ON)) == ([], None)
    ada = in_regular_use(ada, ["Carving"], False, 3 * YEAR)
    assert rust_of(ada, ada.skills[0], 3 * YEAR + 5 * MONTH, Rust.ON) is None
    assert rust_of(ada, ada.skills[0], 4 * YEAR, Rust.ON)


def test_an_extreme_skill_rolls_daily_until_it_is_extreme_no_more():
    ada, (progress,) = live(person(MASTER), 30 * DAY, rolls=[5, 5, 17], decay=True)
    assert (len(progress.decay_rolls), ada.skills[0].level) == (3, 20)


def test_a_day_of_use_or_an_hour_of_upkeep_keeps_an_extreme_skill():
    assert live(used(person(MASTER), MASTER, 0), DAY, decay=True)[1] == []
    _, (progress,) = live(person(MASTER), 90 * DAY, "Carving upkeep", decay=True)
    assert (progress.decay_rolls, progress.learning_rolls) == ((), ())


@pytest.mark.parametrize(
    ("plan", "decay", "target"),
    [
        ("Carving 3 h", True, 10 - 2),
        ("Carving 3 h", False, 12 - 2),
        ("Carving 3 h\nCarving upkeep", True, 12 - 2),
    ],
)
def test_the_hour_of_upkeep_is_not_study(plan, decay, target):
    _, (progress,) = live(person(MASTER), 100 * DAY, plan, decay=decay)
    assert [roll.level for roll in progress.learning_rolls] == [target]


def test_the_preview_names_new_rust_and_what_cannot_decay():
    seen = preview(person(Skill(name="Prowling", level=12)), YEAR, rust=Rust.ON, decay=True)
    assert (seen.rusting, seen.untyped) == ([("Ada", None, "Prowling", -2)], ["Prowling"])


@pytest.mark.parametrize(
    ("start", "plan"),
    [(skill(level=13, points=9), "Carving 9 h intensive for 40 days"), (MASTER, "")],
)
def test_the_preview_gives_what_the_dice_give_on_average(start, plan):
    ada, dice = person(start), ScriptedDice()
    (prospect,) = preview(ada, 14 * MONTH, plan, decay=True).prospects
    lives = [passage(ada, 14 * MONTH, plan, decay=True).live(dice) for _ in range(600)]
    reports = [report[0] for _, report in lives]
    assert prospect.odds.gain == pytest.approx(sum(r.learned for r in reports) / 600, abs=0.1)
    assert prospect.odds.loss == pytest.approx(sum(r.lost for r in reports) / 600, abs=0.4)
    assert all(standing_in(each, each.skills[0]).ladder.talent == 0 for each, _ in lives)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Masonry on the job 8 hours a day.", ["Masonry: 8 on the job"]),
        ("Masonry, job, 8h", ["Masonry: 8 on the job"]),
        ("Study Lockpicking with Marta, two hours a day", ["Lockpicking: 2 with Marta"]),
        ("4 hours of Lockpicking with Marta.", ["Lockpicking: 4 with Marta"]),
        ("Lockpicking (4h, with Marta)", ["Lockpicking: 4 with Marta"]),
        ("Guns (Pistol) 4h (with Marta)", ["Guns (Pistol): 4 with Marta"]),
        ("Spear 4h, with Bram, intensive", ["Spear: 4 intensive with Bram"]),
        ("Spear 4h with Bram (intensive)", ["Spear: 4 intensive with Bram"]),
        ("Spear 4h; Masonry, 8 h, job", ["Spear: 4 alone", "Masonry: 8 on the job"]),
        ("Spear 4h with Bram and Masonry 1h30", ["Spear: 4 with Bram", "Masonry: 1.5 alone"]),
        ("History = 14 hours a week, on my own", ["History: 2 alone"]),
        ("History 1 h 30 min with a book", ["History: 1.5 alone"]),
        ("History, half an hour", ["History: 0.5 alone"]),
        ("Stealth, DX/A, 2 h", ["Stealth, DX/A: 2 alone"]),
        ("Spear with Bram 4h intensive", ["Spear: 4 intensive with Bram"]),
        ("Masonry - job - 7h, 5 days a week", ["Masonry: 5 on the job"]),
        (
            "Spear 4h,History 1h + Escape 2h",
            ["Spear: 4 alone", "History: 1 alone", "Escape: 2 alone"],
        ),
        ("Speak with Animals IQ/H spell 2 h", ["Speak with Animals IQ/H spell: 2 alone"]),
        ("Lockpicking 4h with no teacher", ["Lockpicking: 4 alone"]),
        ("Lockpicking without a teacher 4h", ["Lockpicking: 4 alone"]),
        ("Lockpicking 4h, alone (no teacher)", ["Lockpicking: 4 alone"]),
        ("Masonry 4h on the job, with nobody", ["Masonry: 4 on the job"]),
        ("History 4h with my books", ["History: 4 alone"]),
        ("Masonry 4h with an instructor", ["Masonry: 4 with a teacher"]),
        ("Masonry 4h taught by my uncle", ["Masonry: 4 with my uncle"]),
        (
            "Spear 4h with Dr. No\nAxe 1h with Han Solo",
            ["Spear: 4 with Dr. No", "Axe: 1 with Han Solo"],
        ),
        ("Rest.", []),
    ],
)
def test_the_parts_of_a_line_come_in_any_usual_order(text, read):
    assert [
        f"{line.skill}: {line.way.hours:g} {line.way.words}" for line in read_plan(text)
    ] == read


@pytest.mark.parametrize(
    "text", ["Carving 4 h, first 30 days", "Carving 30 days 4h", "Carving 4h for 30 d"]
)
def test_a_line_gives_its_own_days_in_several_ways(text):
    assert read_plan(text) == (Line(skill="Carving", way=Way(hours=4), days=30),)


@pytest.mark.parametrize("text", ["Carving-12, 4h", "Carving 12, 4h"])
def test_a_level_copied_from_the_sheet_is_not_part_of_the_name(text):
    (pursuit,) = pursuits_of(person(skill(level=12, points=4)), read_plan(text), 10, faculty())
    assert (pursuit.standing.points, pursuit.stints[0].hours) == (4, 40)


@pytest.mark.parametrize("words", ["my tools", "no tools"])
def test_words_that_may_be_no_teacher_are_left_to_be_asked_about(words):
    (activity,) = read_activities(f"Carving 4h with {words}", ()).activities
    assert activity.in_doubt
