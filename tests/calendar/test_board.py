"""The board's trial games are held to games that the engine plays."""

import pickle

import pytest

from rules.calendar.board import Hindrance, affected_by, narrowed_to, obstacle_to
from rules.calendar.manual_hours import HandShift
from rules.calendar.prospects import prospects_of
from rules.calendar.snapshot import Routine
from rules.dice import Throw
from rules.learning.downtime import ProjectLine
from rules.learning.settings import StudyMethod
from rules.spans import DAY
from rules.tasks.task import Mishap, Schedule, SetbackPolicy, Status, Worker
from tests.calendar.colonies import colony, masons, project, run, study
from tests.dice import ScriptedDice
from tests.learning.learners import person, skill

GAMES = 150
FEW = masons(3, name="Hand")


def led(task, leader):
    leads = Worker(character=leader.key, name=leader.name, works=False)
    return task.but(workers=(*task.workers, leads), leader=leader.key)


def a_chain():
    """Waits, a leader, hourly setbacks, and a mine that has the crew's hours only at the end."""
    crew, balin = masons(7), person(skill("Leadership", 11, 2, "IQ/A"), name="Balin")
    return colony(
        [*crew, *FEW, balin],
        led(project("Gate", crew, points=330, interval=DAY), balin),
        project("Quarry", FEW, points=800),
        project("Cistern", crew[:5], after=["Gate", "Quarry"], points=250, interval=DAY),
        project("Mine", crew[3:], hours=4, points=350, interval=DAY),
    )


def apprentices():
    """They start at skill 9, and study and work raise it by several levels."""
    crew = [person(skill("Masonry", 9, 1, "IQ/E"), name=f"Lad {n}", IQ=9) for n in range(2)]
    wall = project("Wall", crew, points=600, interval=DAY, setbacks=SetbackPolicy.IGNORE)
    return colony(crew, wall, plans={crew[0].key: [study("Masonry", 6)]}, carries_on=True)


def a_flood():
    """Regeneration, a setback that waits, and a helper whose plan runs out."""
    helper = masons(1, name="Helper")[0]
    waiting = Mishap(number=1, worker="Hand 1", blocks=True, mild_cost=12)
    dyke = project("Dyke", FEW, points=220, interval=DAY, regeneration=Throw(1, 0))
    snapshot = colony([*FEW, helper], dyke.but(mishaps=(waiting,), mishap_count=1))
    work = (ProjectLine(project="Dyke", name="Dyke", hours=6, days=12),)
    return snapshot.but(routines={helper.key: Routine("plan", "plan", (), work, True)})


def tired_hands():
    """Some have worked days by hand on a project that is over, and one on this project."""
    wall = project("Wall", FEW, points=200, interval=DAY)
    spent = [HandShift(each.key, "Ditch", "Ditch", 8, 100) for each in FEW[:2]]
    return colony(FEW, wall).but(handwork=(*spent, HandShift(FEW[2].key, "Wall", "Wall", 8, 12)))


def finishing_days(snapshot, days, games=GAMES):
    found = {task.key: [] for task in snapshot.projects}
    for seed in range(games):
        ended = {
            t.key: r.last_day
            for t, r in run(snapshot, days, ScriptedDice(seed)).projects
            if t.status is Status.DONE
        }
        for key, each in found.items():
            each.append(ended.get(key, days + 1))
    return found


@pytest.mark.parametrize("scene", [a_chain, apprentices, a_flood, tired_hands])
def test_the_range_holds_about_four_in_five_played_games(scene):
    snapshot = scene()
    board = prospects_of(snapshot).projects
    played = finishing_days(snapshot, max(each.finish.slow for each in board.values()) + 1)
    for key, days in played.items():
        quick, likely, slow = board[key].finish[:3]
        # The range's own first and last days are partly inside the 80%, and partly outside it.
        within = sum(quick <= day <= slow for day in days) / GAMES
        strictly = sum(quick < day < slow for day in days) / GAMES
        assert within >= 0.73, key
        assert strictly <= 0.87, key
        assert sorted(days)[GAMES // 2] == pytest.approx(likely, abs=1 + (slow - quick) / 8), key


def test_a_deadline_is_met_as_often_as_the_board_says():
    snapshot = a_flood()
    deadline = prospects_of(snapshot).everything.likely + 4
    dyke = snapshot.projects[0].but(schedule=Schedule(deadline=deadline * DAY))
    finish = prospects_of(snapshot.but(projects=(dyke,))).projects["Dyke"].finish
    in_time = sum(day <= deadline for day in finishing_days(snapshot, deadline)["Dyke"]) / GAMES
    assert finish.deadline == deadline
    assert finish.in_time == pytest.approx(in_time, abs=0.1)


def test_a_project_is_lost_as_often_as_the_board_says():
    boat = project("Boat", FEW[:1], skill=None, points=12, regeneration=Throw(1, -1), lost_at=-8)
    snapshot = colony(FEW, boat)
    ends = [run(snapshot, 60, ScriptedDice(seed)).projects[0][0].status for seed in range(GAMES)]
    lost = ends.count(Status.LOST) / GAMES
    assert prospects_of(snapshot).projects["Boat"].loss_chance == pytest.approx(lost, abs=0.08)


@pytest.mark.parametrize("method", [StudyMethod.TABLE, StudyMethod.LEDGER])
def test_work_and_study_each_bring_the_finish_nearer(method):
    studying = apprentices()
    studying = studying.but(settings=studying.settings.but(method=method))
    at_first_pace = 600 / (2 * 1.07)  # what skill 9 and ST 10 make in a round
    working, both = (
        prospects_of(p).everything.likely for p in (studying.but(routines={}), studying)
    )
    assert both + 10 < working < at_first_pace - 20


def test_a_project_that_will_not_finish_says_why():
    crew, oafs = masons(2), masons(8, level=8, name="Oaf")
    tasks = [
        project("Paused", [], status=Status.PAUSED),
        project("Cursed", crew, points=10, hopeless=True, interval=DAY),
        project("Starved", crew, points=10),
        project("Empty", []),
        project("Next", [], after=["Empty"]),
        project("After failure", [], after=["Failed"]),
        project("After task", [], after=["By hand"]),
        project("Sinking", [], regeneration=Throw(0, 1), lost_at=-5),
        project("Bungled", oafs, points=500),
        project("Vast", FEW[:1], skill=None),
        project("Easy", FEW[1:], points=20),
    ]
    awaited = project("Failed", [], status=Status.IMPOSSIBLE), project("By hand", [], schedule=None)
    snapshot = colony([*crew, *oafs, *FEW], *tasks).but(awaited=awaited)
    prospects = prospects_of(snapshot)
    found = [obstacle_to(task, snapshot, prospects) for task in tasks]
    assert [each and (each[0], each[1] and each[1].name) for each in found] == [
        (Hindrance.PAUSED, None),
        (Hindrance.HOPELESS, None),
        (Hindrance.NO_HOURS, None),
        (Hindrance.NOBODY, None),
        (Hindrance.AWAITS_STUCK, "Empty"),
        (Hindrance.AWAITS_FAILED, "Failed"),
        (Hindrance.AWAITS_TASK, "By hand"),
        (Hindrance.LOST, None),
        None,
        (Hindrance.TOO_SLOW, None),
        None,
    ]
    assert prospects.everything.likely is None
    assert b"numpy" not in pickle.dumps(prospects)


def test_a_change_bears_on_what_waits_for_it_or_shares_its_people():
    snapshot = a_chain()
    assert affected_by(["Quarry"], snapshot) == {"Quarry", "Cistern", "Gate", "Mine"}
    assert affected_by(["Mine"], snapshot) == {"Mine", "Cistern", "Gate"}


def test_a_forecast_of_some_projects_needs_what_they_wait_for():
    snapshot = colony(
        [], project("A", []), project("B", [], after=["A"]), project("C", [], after=["B"])
    )
    assert [each.key for each in narrowed_to(["B"], snapshot).projects] == ["A", "B"]


def test_a_skill_that_is_rolled_on_another_attribute_rises_as_it_does_on_its_own():
    def likely(title, level):
        crew = [person(skill("Masonry", level, 1, "IQ/E"), name="Lad", IQ=level, DX=11)]
        wall = project(
            "Wall", crew, skill=title, points=700, interval=DAY, setbacks=SetbackPolicy.IGNORE
        )
        return prospects_of(colony(crew, wall)).everything.likely

    assert likely("Masonry (DX)", 15) == pytest.approx(likely("Masonry", 11), abs=4)
