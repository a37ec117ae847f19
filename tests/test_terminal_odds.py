import json

import pytest

from bot.cli import main
from rules.tasks.odds import mean_progress

LOCK = "--skill 12 --attribute 12 --points 180"


@pytest.fixture
def odds(capsys):
    def run(options, status=0):
        assert main(["odds", *options.split()]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_json_gives_the_checks_in_the_rules(odds):
    answer = json.loads(odds(f"{LOCK} --json"))
    assert answer["mean_progress"] == pytest.approx(3.154, abs=0.0005)
    assert answer["mean_rounds"] == pytest.approx(57.78, abs=0.005)
    assert answer["median_rounds"] == 58


@pytest.mark.parametrize("deadline", ["60", "60s", "1min", "60rounds"])
def test_the_figures_are_printed_with_what_they_assume(odds, deadline):
    printed = " ".join(odds(f"{LOCK} --deadline {deadline}").split())
    assert "Median time 58 s Mean time 57.8 s 10–90% range 50 s to 1 min 6 s" in printed
    assert "Done within 1 min 68% A setback on the way 65%" in printed
    assert "each setback as a plain failure" in printed


def test_a_leader_is_stretched_by_a_large_crew(odds):
    wall = "--crew 12 12 11 --crew 6 none 13 --points 900 --leadership 14 --interval hour"
    assert "Leadership comes to 10, so progress is halved in 50% of rounds." in odds(wall)
    assert "Leadership comes to 11" in odds(f"{wall} --leader-works")
    assert "need a leader" in odds(f"{LOCK} --workers 6")
    five = json.loads(odds(f"{LOCK} --workers 5 --json"))
    assert five["mean_progress"] == pytest.approx(5 * mean_progress(12, 12))


def test_a_task_that_never_finishes_has_no_times(odds):
    hopeless = "--skill 10 --attribute 10 --points 180 --regeneration 1d"
    assert "may never finish" in odds(hopeless)
    answer = json.loads(odds(f"{hopeless} --json"))
    assert (answer["mean_rounds"], answer["may_never_finish"]) == (None, True)
    assert "Lost" in odds(f"{hopeless} --lost-at -20")


def test_the_chart_can_be_saved(odds, tmp_path):
    odds(f"{LOCK} --chart {tmp_path}/lock.png")
    assert (tmp_path / "lock.png").read_bytes().startswith(b"\x89PNG")
    odds(f"{LOCK} --regeneration 50 --chart {tmp_path}/never.png")
    assert "Give another file" in odds(f"{LOCK} --chart {tmp_path}/no/lock.png", status=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--skill 12 --points 9", "--attribute"),
        ("--attribute 12 --points 0", "--points from 1 to 1,000,000"),
        ("--attribute 12 --points 1000001", "--points from 1 to 1,000,000"),
        (f"{LOCK} --workers 99999999999", "1 to 200 workers"),
        (f"{LOCK} --progress 180", "--progress"),
        (f"{LOCK} --crew a b c", "three whole numbers"),
        (f"{LOCK} --leader-works", "Add --leadership"),
        (f"{LOCK} --regeneration lots", "not a number"),
        (f"{LOCK} --interval hour --deadline 5min", "under one round"),
        ("--skill 99999 --attribute 12 --points 9", "or less"),
    ],
)
def test_bad_options_are_refused_with_the_cause(odds, options, message):
    assert message in odds(options, status=1)


def test_mild_setbacks_lengthen_the_times_in_proportion(odds):
    printed = " ".join(odds(f"{LOCK} --setbacks mild").split())
    assert "Mean time 1 min" in printed
    assert "The times count mild setbacks" in printed
    assert printed == " ".join(odds(f"{LOCK} --setbacks mild").split())
    long_task = odds("--skill 12 --attribute 12 --points 2000 --setbacks mild --json")
    # 2,000 points at 3.154 a round, less 15 for half of the 4 rolls in 216 that fail critically
    assert json.loads(long_task)["mean_rounds"] == pytest.approx(663, abs=3)
    assert "no setbacks" in odds(f"{LOCK} --setbacks ignore")
