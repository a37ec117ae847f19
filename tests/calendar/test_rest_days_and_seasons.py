from random import Random

import pytest

from rules.calendar.agenda import CoarseAgenda
from rules.calendar.events import CalendarEvent, EventModifier
from rules.calendar.expectations import expect
from rules.calendar.manual_hours import HandShift
from rules.dates.periods import read_period
from rules.dice import Throw
from rules.spans import DAY, HOUR
from rules.tasks import presets
from tests.calendar.colonies import after, colony, masons, project, run, study
from tests.dates.worlds import starting
from tests.dice import ScriptedDice

SUNDAYS_OFF = starting(2989, 3, 1, rest=("Sunday",))  # which is a Sunday


def event(name, first, every=None, lasts=None, modifier=0, **more):
    return CalendarEvent(
        key=name,
        name=name,
        first=first,
        every=every and read_period(every),
        lasts=lasts and read_period(lasts),
        modifiers=(EventModifier(name=name, value=modifier),) if modifier else (),
        **more,
    )


def wall(*events, **settings):
    people = masons(4, ST=10)
    return colony(people, project("Wall", people, **settings)).but(
        almanac=SUNDAYS_OFF, events=events
    )


@pytest.mark.parametrize(("every_day", "rolls"), [(False, 768), (True, 896)])
def test_with_sundays_off_four_labourers_make_768_rolls_in_four_weeks(every_day, rolls):
    assert run(wall(skill=None, every_day=every_day), 28).projects[0][1].tally.rolls == rolls


def test_a_duration_counts_only_the_working_days():
    assert presets.rounds_in("4 weeks", HOUR, SUNDAYS_OFF) == 192
    assert presets.rounds_in("4 weeks", DAY, SUNDAYS_OFF) == 24
    assert presets.rounds_in("200h", HOUR, SUNDAYS_OFF) == 200


def test_regeneration_goes_on_through_a_rest_day():
    ((task, report),) = run(wall(regeneration=Throw(0, 1), progress=50), 1).projects
    assert (task.progress, task.rounds, report.tally.won_back) == (42, 0, 8)


def test_study_and_hours_on_the_job_stop_on_rest_days():
    snapshot = wall()
    first = snapshot.people["Mason 1"]
    plans = colony([first], plans={first.key: [study("Masonry", 2)]}).routines
    snapshot = snapshot.but(routines=plans)
    played, expected = run(snapshot, 15), expect(snapshot, 15 * DAY)
    assert sum(stint.hours for stint in played.progress[0].stints) == 24
    assert expected.study.prospects[0].hours == 24
    assert played.people["Mason 2"].training.on_the_job == {"masonry": 96}
    assert {each.hours for each in expected.lessons} == {96}


def test_hours_worked_by_hand_are_not_made_up_on_a_rest_day():
    snapshot = wall().but(handwork=(HandShift("Mason 1", "Gate", "Gate", 8, 8),))
    assert run(snapshot, 1).handwork[0].left == 8
    assert run(snapshot, 3).projects[0][1].tally.rolls == (3 + 4) * 8


@pytest.mark.parametrize("seed", range(5))
def test_a_span_in_pieces_is_the_same_as_the_span_whole(seed):
    random = Random(seed)
    events = event("Frost", 5, "month", "10 days", -3), event("Fair", 3, "9 days", modifier=1)
    interval = random.choice([HOUR, 3 * HOUR, 2 * DAY])
    snapshot = wall(*events, regeneration=Throw(1, -3), setbacks="mild", interval=interval)
    whole, dice = run(snapshot, 60, ScriptedDice(seed)).projects[0][0], ScriptedDice(seed)
    cuts = sorted(random.sample(range(1, 60 * 24), 6))
    fairs = 0
    for end in (*cuts, 60 * 24):
        played = run(snapshot, end / 24 - snapshot.now / DAY, dice)
        comings = snapshot.agenda().comings(end // 24 - snapshot.now // DAY)
        fairs += sum(each.times for each in comings if each.event.name == "Fair")
        snapshot = after(snapshot, played)
    (pieces,) = snapshot.projects
    assert (pieces.progress, pieces.points, pieces.rounds) == (
        whole.progress,
        whole.points,
        whole.rounds,
    )
    assert fairs == 7


def test_a_season_is_a_yearly_event_that_lasts():
    winter = event("Winter", 275, "year", "3 months")
    dates = [
        [SUNDAYS_OFF.day_text(day * DAY) for day in winter.now_or_next(today, SUNDAYS_OFF)]
        for today in (0, 364, 365)
    ]
    assert dates[0] == dates[1] == ["1 December 2989", "1 March 2990"]
    assert dates[2] == ["1 December 2990", "1 March 2991"]


def test_a_monthly_event_on_the_31st_comes_back_to_it():
    rent, day, dates = event("Rent", 30, "month"), 30, []
    for _ in range(2):
        day = rent.next_after(day, SUNDAYS_OFF).first
        dates.append(SUNDAYS_OFF.day_text(day * DAY))
    assert dates == ["30 April 2989", "31 May 2989"]


def test_a_recurring_event_is_counted_and_never_listed():
    (coming,) = wall(event("Bell", -(10**9), "day")).agenda().comings(73_000)
    assert (coming.day, coming.times) == (1, 73_000)


@pytest.mark.parametrize(
    ("settings", "until_news", "days"),
    [
        ({}, True, 9),
        ({}, False, 30),
        ({"secret": True, "text": "Smoke."}, True, 9),
        ({"secret": True, "modifier": -1}, True, 30),
        ({"secret": True, "opens": "Gate"}, False, 9),
    ],
)
def test_which_events_stop_the_clock(settings, until_news, days):
    snapshot = wall(event("Raid", 9, **settings), skill=None)
    assert run(snapshot, 30, until_news=until_news).span == days * DAY
    assert run(snapshot.but(projects=()), 30, until_news=until_news).span == days * DAY


def test_modifiers_that_cancel_out_are_no_change_for_the_clock():
    snapshot = wall(event("Frost", 1, lasts="3 days", modifier=-2), event("Fair", 2, modifier=2))
    sums = [[each.modifiers[0].value for each in snapshot.agenda().in_force(n)] for n in range(5)]
    assert sums == [[], [-2], [], [-2], []]


def test_the_board_samples_modifiers_that_keep_changing():
    market = event("Market", 3, "week", modifier=1)
    agenda, day, steps, in_force = CoarseAgenda(SUNDAYS_OFF, [market], 0), 0, 0, 0
    while day < 3_650:
        until = agenda.next_change(day)
        day, steps, in_force = (
            until,
            steps + 1,
            in_force + (until - day) * len(agenda.in_force(day)),
        )
    assert steps < 200
    assert in_force / day == pytest.approx(1 / 7, abs=0.01)
