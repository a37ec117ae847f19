import pickle
import random
from statistics import fmean, variance

import pytest

from rules.calendar import projects
from rules.calendar.bookings import Timetable
from rules.calendar.expectations import expect
from rules.calendar.snapshot import require_playable
from rules.checks import Check
from rules.dice import Throw
from rules.errors import Refusal
from rules.learning.downtime import ProjectLine
from rules.spans import DAY, HOUR, MONTH, YEAR
from rules.tasks import rounds, team
from rules.tasks.odds import progress_chances, setback_chance
from rules.tasks.tables import SETBACK, round_table
from rules.tasks.task import Milestone, Mishap, Status, Worker
from tests.calendar.colonies import after, colony, masons, project, run, study
from tests.dice import ScriptedDice
from tests.learning.learners import person, skill

LABOURERS = masons(4, name="Labourer")


def report_of(played, name):
    return next(report for task, report in played.projects if task.name == name)


def alike(one, other):
    """Whether two samples have the same mean, within four standard errors, and a like spread."""
    error = (variance(one) / len(one) + variance(other) / len(other)) ** 0.5
    spread = max(variance(one), variance(other)) < 1 or 0.55 < variance(one) / variance(other) < 1.8
    return abs(fmean(one) - fmean(other)) <= 4 * error and spread


def by_hand(task, people, count, dice, leadership=None, workers=None):
    abilities = {
        p.key: team.ability(
            task, task.worker(p.key), task.skill and level_of(p, task.skill), p.attribute("ST")
        )
        for p in people
    }
    kind, keys = ("work", workers) if workers else ("shift", list(abilities))
    order = rounds.Order(kind, keys, rounds=count, ends_rounds=not workers)
    return rounds.play(task, order, abilities, leadership, dice)[0]


def level_of(character, title):
    return character.attribute("IQ").but(name=title, base=character.skills_fitting(title)[0].level)


@pytest.mark.parametrize(("hours", "rolls", "mean"), [(8, 320, 640), (4, 160, 320)])
def test_four_labourers_in_ten_days(hours, rolls, mean):
    snapshot = colony(LABOURERS, project("Ditch", LABOURERS, hours, skill=None))
    reports = [report_of(run(snapshot, 10, ScriptedDice(seed)), "Ditch") for seed in range(40)]
    assert {report.tally.rolls for report in reports} == {rolls}
    assert fmean(report.progress for report in reports) == pytest.approx(mean, rel=0.02)
    assert expect(snapshot, 10 * DAY).work[0].progress == pytest.approx(mean)


def test_rounds_rolled_by_hand_are_not_worked_again():
    ditch = by_hand(project("Ditch", LABOURERS, skill=None), LABOURERS, 16, ScriptedDice())
    snapshot = colony(LABOURERS, ditch)
    ((task, report),) = run(snapshot, 10).projects
    assert (report.tally.rounds, task.rounds, task.elapsed) == (64, 80, 80 * HOUR)
    first_day = run(snapshot, 1)
    assert report_of(first_day, "Ditch").tally.rounds == 0
    assert report_of(run(after(snapshot, first_day), 9), "Ditch").tally.rounds == 64
    assert expect(snapshot, 10 * DAY).work[0].progress == pytest.approx(ditch.progress + 64 * 8)


def test_a_round_left_open_is_finished_by_those_who_have_not_rolled():
    ditch = project("Ditch", LABOURERS, skill=None)
    ditch = ditch.but(workers=tuple(worker.but(standing=False) for worker in ditch.workers))
    ditch = by_hand(ditch, LABOURERS, 1, ScriptedDice(), workers=[LABOURERS[0].key])
    ((task, report),) = run(colony(LABOURERS, ditch), 1).projects
    assert (task.rounds, report.tally.rolls) == (8, 31)
    assert sum(worker.gross for worker in task.workers) == task.progress


@pytest.mark.parametrize("level", [11, 13])
def test_the_preview_of_two_years_counts_skills_that_rise_on_the_job(level):
    crew = masons(4, level)
    snapshot = colony(crew, project("Wall", crew, setbacks="ignore"))
    played = [report_of(run(snapshot, 730, ScriptedDice(seed)), "Wall") for seed in range(3)]
    first_months = expect(snapshot, 73 * DAY).work[0].progress
    expected = expect(snapshot, 730 * DAY).work[0].progress
    assert expected == pytest.approx(fmean(each.progress for each in played), rel=0.03)
    assert expected > 10 * first_months * 1.04


def test_a_hundred_days_give_one_learning_roll_at_16():
    snapshot = colony(masons(1), project("Wall", masons(1), setbacks="ignore"))
    dice = ScriptedDice(**{"learning on Wall": [16]})
    early = run(snapshot, 99, dice)
    assert not report_of(early, "Wall").lessons
    last = run(after(snapshot, early), 1, dice)
    (lesson,) = report_of(last, "Wall").lessons
    assert (lesson.learning_rolls, lesson.change.points) == ((Check(16, 16),), 3)
    assert last.people["Mason 1"].training.on_the_job == {"masonry": 0}
    assert expect(snapshot, 100 * DAY).lessons[0].gain == pytest.approx(212 / 216)


@pytest.mark.parametrize("level", [None, 2, 3, 8, 12, 16, 25])
@pytest.mark.parametrize(("score", "in_team"), [(10, False), (17, True), (48, True)])
def test_a_tables_draws_have_its_chances(level, score, in_team):
    table, chances = round_table(level, score, in_team), {}
    for progress, low, high in zip(table.progress, (0, *table.bounds), table.bounds, strict=False):
        chances[progress] = chances.get(progress, 0) + (high - low) / 2**64
    assert chances == pytest.approx({0: 0} | progress_chances(level, score))
    assert sum(table.chances) == pytest.approx(1)
    assert table.chances[SETBACK] == pytest.approx(setback_chance(level, in_team))
    assert table.halved == tuple(-(-progress // 2) for progress in table.progress)
    assert table.bounds[-1] == 2**64


def test_four_weeks_at_once_and_week_by_week_have_the_same_distribution():
    crew = [p.but(training=p.training.but(on_the_job={"masonry": 700})) for p in masons(3, 11)]
    balin = person(skill("Teaching", 13, 8, "IQ/A"), skill("Carving", 16, 20), name="Balin")
    snapshot = colony(
        [*crew, balin],
        project("Gate", crew, points=500, interval=3 * HOUR),
        project("Cistern", crew, hours=6, after=["Gate"], interval=5 * HOUR),
        plans={each.key: [study("Carving DX/A", 8, "Balin")] for each in crew},
        carries_on=True,
    )

    def outcome(spans, seed):
        now, dice = snapshot, ScriptedDice(seed)
        for days in spans:
            now = after(now, run(now, days, dice))
        points = sum(each.points for p in now.people.values() for each in p.skills)
        return sum(t.progress for t in now.tasks.values()), now.tasks["Gate"].rounds, points

    whole = [outcome([28], seed) for seed in range(60)]
    weekly = [outcome([7] * 4, seed) for seed in range(60, 120)]
    for one, other in zip(zip(*whole, strict=True), zip(*weekly, strict=True), strict=True):
        assert alike(one, other)
    # With the same dice, cutting the span changes nothing at all.
    assert [outcome([0.5, 6.5, 20, 1], seed) for seed in range(5)] == whole[:5]


def test_no_day_holds_more_than_its_hours():
    for seed in range(30):
        pick = random.Random(seed)
        people = masons(8)
        names = [each.key for each in people]
        works = [
            project(f"P{n}", pick.sample(people, 4), pick.choice([1.5, 4, 6, 8])) for n in range(4)
        ]
        plans = {
            name: [
                study(title, pick.choice([2, 5, 8, 16]), pick.choice([None, *names]), days)
                for title, days in pick.sample([("A", None), ("B", None), ("C", 3), ("D", 5)], 3)
            ]
            for name in names
        }
        timetable = Timetable(colony(people, *works, plans=plans))
        for day in range(12):
            timetable.move_to(day)
            booked = timetable.bookings
            assert all(d.project_hours <= 8 and d.hours <= 16 for d in booked.days.values())
            for name in names:
                on_crews = [
                    w.hours for c in booked.crews.values() for w in c if w.character == name
                ]
                assert sum(on_crews) == booked.day_of(name).project_hours
                for line in booked.day_of(name).study:
                    if line.way.teacher:
                        teaching = dict(booked.day_of(line.way.teacher).teaching)
                        assert line.way.hours <= teaching[line.skill]


def test_the_order_of_projects_decides_who_gets_the_hours():
    snapshot = colony(LABOURERS, project("A", LABOURERS, 6), project("B", LABOURERS))
    played = run(snapshot, 1)
    assert [report.tally.rolls for _, report in played.projects] == [24, 8]
    assert expect(snapshot, DAY).shortfalls[0] == ("Labourer 1", "project", "B", 8, 2, ("A",), ())


def test_a_plan_books_its_hours_for_its_days_without_changing_the_roster():
    (mason,) = masons(1)
    snapshot = colony([mason], project("Gate", []), plans={mason.key: []})
    line = ProjectLine(project="Gate", name="Gate", hours=6, days=3)
    snapshot = snapshot.but(
        routines={mason.key: snapshot.routines[mason.key]._replace(work=(line,))}
    )
    ((task, report),) = run(snapshot, 7).projects
    assert (report.tally.rolls, task.workers) == (18, ())


def test_one_crew_moves_along_a_chain_on_the_day_after_each_finish():
    snapshot = colony(
        LABOURERS,
        project("Cistern", LABOURERS, skill=None, after=["Gate"]),
        project("Gate", LABOURERS, skill=None, points=80),
    )
    played = run(snapshot, 5)
    gate, cistern = report_of(played, "Gate"), report_of(played, "Cistern")
    assert (gate.status, gate.last_day, cistern.first_day) == (Status.DONE, 2, 3)
    assert cistern.tally.rolls == 3 * 8 * 4
    assert list(played.finishers["Gate"]) == [each.key for each in LABOURERS]
    assert [each.first_day for each in expect(snapshot, 5 * DAY).work] == [3, 1]


def test_a_project_that_waits_for_a_failed_one_never_starts():
    failed = project("Gate", [], status=Status.IMPOSSIBLE)
    snapshot = colony(LABOURERS, project("Cistern", LABOURERS, after=["Gate"]))
    assert not run(snapshot.but(awaited=(failed,)), 5).projects


def test_a_circle_of_waits_is_refused_by_name():
    a, b, c = project("A", []), project("B", [], after=["A"]), project("C", [], after=["B"])
    with pytest.raises(Refusal, match="A waits for C, which waits for B, which waits for A"):
        projects.waiting_for(a, [c], {"A": a, "B": b, "C": c})


def test_parts_of_a_round_carry_over():
    snapshot = colony(LABOURERS, project("Road", LABOURERS, skill=None, interval=7 * DAY))
    six_days = run(snapshot, 6)
    assert report_of(six_days, "Road").tally.rounds == 0
    assert report_of(run(after(snapshot, six_days), 1), "Road").tally.rounds == 1


def test_an_idle_project_regenerates_and_can_be_lost():
    dyke = project("Dyke", [], regeneration=Throw(0, 1), lost_at=-20)
    report = report_of(run(colony([], dyke), 7), "Dyke")
    assert (report.status, report.last_day, report.tally.rounds) == (Status.LOST, 3, 20)


CLUMSY = masons(2, level=3, name="Oaf")


def test_a_setback_stops_the_clock_for_everyone_at_the_end_of_its_day():
    snapshot = colony(
        [*CLUMSY, *LABOURERS], project("A", CLUMSY), project("B", LABOURERS, skill=None)
    )
    played = run(snapshot, 7, until_news=True)
    assert played.span == DAY
    assert [task.rounds for task, _ in played.projects] == [8, 8]
    assert played.projects[0][0].awaits_setback


def test_over_a_whole_span_ask_counts_as_mild_and_can_be_swapped():
    waiting = Mishap(number=1, worker="Oaf 1", blocks=True, mild_cost=5)
    snapshot = colony(CLUMSY, project("A", CLUMSY, points=900, mishaps=(waiting,), mishap_count=1))
    ((task, report),) = run(snapshot, 1, ScriptedDice(**{"setback on A": [1]})).projects
    assert task.setbacks == "ask"
    assert len(task.mishaps) == report.tally.setbacks + 1
    assert not task.awaits_setback
    assert task.points == 900 + sum(mishap.grew for mishap in task.mishaps) > 900


@pytest.mark.parametrize("secret", [{"status": Status.HIDDEN}, {"visibility": "blind"}])
def test_a_secret_never_stops_the_clock(secret):
    milestones = (Milestone(at=1, text="begun"),) if "status" in secret else ()
    snapshot = colony(CLUMSY, project("A", CLUMSY, milestones=milestones, **secret))
    played = run(snapshot, 20, until_news=True)
    assert played.span == 20 * DAY
    assert report_of(played, "A").tally.setbacks


def test_a_milestone_stops_the_clock():
    ditch = project("Ditch", LABOURERS, skill=None, milestones=(Milestone(at=100, text="deep"),))
    played = run(colony(LABOURERS, ditch), 7, until_news=True)
    assert played.span == 2 * DAY
    assert [(day, news.text) for day, news in report_of(played, "Ditch").news] == [(2, "deep")]


def test_a_new_level_counts_from_the_next_day():
    hopeless = person(skill("Carving", 2, 1), DX=3)
    hopeless = hopeless.but(training=hopeless.training.but(on_the_job={"carving": 784}))
    snapshot = colony([hopeless], project("Door", [hopeless], skill="Carving"))
    dice = {"learning on Door": [10], "work on Door": [2**64 - 1] * 24}
    tally = report_of(run(snapshot, 3, ScriptedDice(**dice)), "Door").tally
    assert (tally.rolls, tally.failures) == (24, 16)


def test_a_leader_learns_leadership_and_work_stops_teaching_at_the_ceiling():
    boss, master = masons(1, name="Boss")[0], masons(1, level=18)[0]
    wall = project("Wall", [boss, master], leader=boss.key, setbacks="ignore", interval=DAY)
    played = run(colony([boss, master], wall), 100, ScriptedDice(**{"learning on Wall": [9]}))
    lessons = [(each.character, each.change.skill) for each in report_of(played, "Wall").lessons]
    assert lessons == [("Boss 1", "Leadership")]


def test_work_keeps_its_skill_in_use():
    busy, idle = masons(2)
    snapshot = colony([busy, idle], project("Wall", [busy], interval=DAY), rust="on", decay=True)
    played = run(snapshot, 7 * MONTH / DAY, ScriptedDice(decay=[3]))
    assert [each.character for each in played.rusting] == [idle.name]
    assert [each.character for each in played.progress] == [idle.name]


def test_people_can_be_taken_one_at_a_time_so_that_a_town_is_never_held_twice():
    town, kept = colony(masons(3), decay=True), []
    played = run(town, YEAR / DAY, ScriptedDice(), keep=kept.append)
    assert (played.people, len(kept)) == ({}, 3)
    assert kept == list(run(town, YEAR / DAY, ScriptedDice()).people.values())


def test_rust_lasts_for_one_roll():
    (rusty,) = masons(1, level=4)
    rusty = rusty.but(training=rusty.training.but(last_used={"masonry": -YEAR}))
    snapshot = colony([rusty], project("Wall", [rusty]), rust="on")
    dice = ScriptedDice(**{"work on Wall": [2**64 - 1] * 8})
    assert report_of(run(snapshot, 1, dice), "Wall").tally.failures == 1


def test_a_teacher_is_booked_once_for_a_class_and_only_for_the_hours_they_have():
    balin = person(skill("Teaching", 13, 8, "IQ/A"), skill("Masonry", 16, 16, "IQ/E"), name="Balin")
    pupils = masons(3)
    plans = {each.key: [study("Masonry", 6, "Balin")] for each in pupils}
    plans["Balin"] = [study("Teaching", 4)]
    snapshot = colony([*pupils, balin], project("Gate", [balin], interval=DAY), plans=plans)
    assert Timetable(snapshot).bookings.day_of("Balin").teaching == (("Masonry", 4),)
    stints = run(snapshot, 10).progress[0].stints
    assert [(each.teacher, each.hours) for each in stints] == [("Balin", 40), (None, 20)]


def test_a_teachers_new_level_lifts_the_ceiling_of_their_pupil():
    balin = person(skill("Teaching", 13, 8, "IQ/A"), skill("Masonry", 12, 3, "IQ/E"), name="Balin")
    plans = {"Mason 1": [study("Masonry", 8, "Balin")], "Balin": [study("Masonry", 8)]}
    played = run(colony([*masons(1), balin], plans=plans), 75, ScriptedDice(learning=[9, 9, 18]))
    stints = played.progress[0].stints
    assert [(each.up_to, each.hours) for each in stints] == [(12, 50 * 8), (13, 25 * 8)]
    assert played.progress[0].learning_rolls == (Check(16, 9),)


def test_study_rolls_for_its_odd_hours_only_when_it_ends():
    snapshot = colony(masons(1), plans={"Mason 1": [study("Masonry", 10)]}, carries_on=True)
    first = run(snapshot, 45)
    assert first.people["Mason 1"].training.unrolled == {"masonry": 50}
    last = after(snapshot, first)
    last = last.but(routines={"Mason 1": last.routines["Mason 1"]._replace(carries_on=False)})
    played = run(last, 5)
    assert [check.level for check in played.progress[0].learning_rolls] == [8]
    assert played.people["Mason 1"].training.unrolled == {}


def test_replacing_the_crew_costs_a_conference():
    old, new = masons(3, name="Old"), masons(3)
    wall = project("Wall", old, rounds=1)
    wall = team.leave(wall, *(each.key for each in old))
    wall = team.join(wall, *(Worker(character=each.key, name=each.name) for each in new))
    ((task, report),) = run(colony(new, wall), 1).projects
    assert (report.tally.rounds, task.departures) == (7, ())


def test_a_picture_can_be_sent_to_another_process():
    snapshot = colony(
        LABOURERS, project("A", LABOURERS), plans={"Labourer 1": [study("Masonry", 2)]}
    )
    assert run(pickle.loads(pickle.dumps(snapshot)), 3) == run(snapshot, 3)


def test_a_span_past_the_limit_is_refused():
    snapshot = colony(LABOURERS, project("A", LABOURERS))
    require_playable(snapshot, 10 * YEAR)
    with pytest.raises(Refusal, match="10 years at a time"):
        require_playable(snapshot, 11 * YEAR)
