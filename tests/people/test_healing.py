"""Rest, care and absence as the clock passes, and in its forecasts."""

from statistics import fmean

import pytest

from rules.calendar.bookings import Timetable
from rules.calendar.expectations import expect
from rules.calendar.prospects import prospects_of
from rules.characters import Trait
from rules.conditions import Condition
from rules.learning.downtime import ProjectLine
from rules.people.healing import healed_by_a_success, healing_level, mean_days_to_heal
from rules.spans import DAY
from tests.calendar.colonies import after, colony, masons, project, run, study
from tests.dice import ScriptedDice
from tests.learning.learners import person, skill

DOCTOR = person(skill("Physician", 12, 4, "IQ/H"), name="Doc")


def mason(**condition):
    return masons(1, HT=10, ST=10)[0].but(condition=Condition(**condition))


def healing(*rolls):
    return ScriptedDice(**{"healing of Mason 1": rolls})


@pytest.mark.parametrize(("carer", "days"), [(None, 12), ("Doc", 9.6)])
def test_six_hp_at_ht_10_take_12_days_or_9_point_6_with_care(carer, days):
    patient, dice = mason(injury=6, carer=carer), ScriptedDice()
    assert mean_days_to_heal(patient, 0) == pytest.approx(days)
    games = [run(colony([patient, DOCTOR]), 99, dice).absences[0].back_after for _ in range(400)]
    assert fmean(games) == pytest.approx(days, abs=0.5)


@pytest.mark.parametrize(("hp", "healed"), [(9, 1), (19, 1), (20, 2), (29, 2), (30, 3)])
def test_a_success_heals_one_for_each_full_ten_hp_from_twenty(hp, healed):
    assert healed_by_a_success(person(HP=hp)) == healed


def test_rapid_healing_is_plus_five():
    quick = mason().but(traits=(Trait(name="Rapid Healing"),))
    assert healing_level(quick, 0, is_cared_for=True).value == 16


def test_the_hurt_keep_their_place_and_work_again_on_the_day_after_they_are_well():
    patient = mason(injury=2)
    played = run(colony([patient], project("Wall", [patient])), 5, healing(9, 14, 10))
    ((wall, report),) = played.projects
    assert (report.tally.rolls, len(wall.workers)) == (16, 1)
    assert played.absences[0].back_after == 3
    assert played.people[patient.key].condition == Condition()
    assert played.people[patient.key].training.on_the_job == {"masonry": 16}


def test_someone_sent_back_works_and_does_not_heal():
    patient = mason(injury=2, sent_back=True)
    played = run(colony([patient], project("Wall", [patient])), 5)
    assert played.projects[0][1].tally.rolls == 40
    assert played.people[patient.key].condition.injury == 2


def test_an_absence_takes_its_days_and_no_dice():
    traveller, dice = mason(away_until=3 * DAY), ScriptedDice()
    snapshot = colony([traveller], project("Wall", [traveller]))
    played = run(snapshot, 5, dice)
    assert (played.projects[0][1].tally.rolls, played.absences[0].back_after) == (16, 3)
    assert not any("healing" in purpose for purpose in dice.streams)
    assert expect(snapshot, 5 * DAY).lessons[0].hours == 16


def test_care_takes_an_hour_for_each_patient_and_needs_a_carer_who_is_there():
    patients = [each.but(condition=Condition(injury=3, carer="Doc")) for each in masons(10)]
    snapshot = colony([*patients, DOCTOR], project("Wall", [DOCTOR], skill=None))
    day = Timetable(snapshot).bookings.day_of("Doc")
    assert (day.care, day.project_hours) == (10, 6)
    gone = DOCTOR.but(condition=Condition(away_until=DAY))
    played = run(colony([mason(injury=9, carer="Doc"), gone]), 2)
    assert [check.level for check in played.absences[0].rolls] == [10, 11]


def test_a_line_of_ones_own_plan_waits_and_an_absent_teacher_leaves_study_alone():
    student = mason(away_until=10 * DAY)
    snapshot = colony([student], plans={student.key: [study("Masonry", 8, days=4)]})
    assert sum(stint.hours for stint in run(snapshot, 30).progress[0].stints) == 32
    teacher = masons(1, 16, "Boss")[0].but(condition=Condition(injury=1))
    pupil = mason()
    snapshot = colony([pupil, teacher], plans={pupil.key: [study("Masonry", 8, teacher.name)]})
    (line,) = Timetable(snapshot).bookings.day_of(pupil.key).study
    assert (line.way.teacher, line.way.hours) == (None, 8)


@pytest.mark.parametrize("seed", range(3))
def test_a_span_in_pieces_heals_as_the_span_whole(seed):
    people = masons(3, HT=9)
    conditions = Condition(injury=7), Condition(injury=3, away_until=9 * DAY), Condition()
    people = [each.but(condition=how) for each, how in zip(people, conditions, strict=True)]
    snapshot = pieces = colony(people, project("Wall", people, setbacks="ignore"))
    whole, dice = after(snapshot, run(snapshot, 16, ScriptedDice(seed))), ScriptedDice(seed)
    for days in (1, 4, 8, 3):
        pieces = after(pieces, run(pieces, days, dice))
    assert pieces.projects[0].progress == whole.projects[0].progress
    assert [p.condition for p in pieces.people.values()] == [
        p.condition for p in whole.people.values()
    ]


def test_the_board_waits_for_the_hurt():
    def likely(worker):
        wall = project("Wall", [worker], skill=None, points=160)
        return prospects_of(colony([worker], wall)).projects["Wall"].finish.likely

    assert likely(mason(injury=6)) - likely(mason()) == pytest.approx(12, abs=1)


def test_the_board_has_the_lines_of_a_plan_take_turns():
    worker = mason()
    first, second = (project(name, [], skill=None, points=160) for name in ("Wall", "Well"))
    snapshot = colony([worker], first, second, plans={worker.key: []})
    work = tuple(ProjectLine(project=n, name=n, hours=8, days=20) for n in ("Well", "Wall"))
    snapshot = snapshot.but(
        routines={worker.key: snapshot.routines[worker.key]._replace(work=work)}
    )
    board = prospects_of(snapshot).projects
    for _, report in run(snapshot, 40).projects:
        assert board[report.task_key].finish.likely == pytest.approx(report.last_day, abs=2)
    assert board["Wall"].likely_start == 20
