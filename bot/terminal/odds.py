"""`spadework odds`: a task's forecast, with no Discord and no campaign."""

import argparse
import json
from pathlib import Path

from bot.cogs.tasks.gm_views import outlook
from rules.checks import Level
from rules.dice import read_throw
from rules.errors import Refusal
from rules.spans import read_span
from rules.tasks import team
from rules.tasks.asking import question_for
from rules.tasks.forecast import forecast
from rules.tasks.odds import ForecastQuestion
from rules.tasks.task import MAX_POINTS, MAX_WORKERS, SetbackPolicy, Task, Worker
from rules.tasks.team import Ability

Group = tuple[int, int | None, int]  # how many, their skill and their attribute


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--points", type=int, required=True, metavar="N", help="the task's total")
    add("--skill", type=int, metavar="N", help="effective skill; leave out for plain labour")
    add("--attribute", type=int, metavar="N", help="affecting attribute plus progress bonuses")
    add("--workers", type=int, default=1, metavar="N", help="how many have those numbers")
    add(
        "--crew",
        nargs=3,
        action="append",
        default=[],
        metavar=("COUNT", "SKILL", "ATTRIBUTE"),
        help="more workers; SKILL may be none; may be repeated",
    )
    add("--leadership", type=int, metavar="N", help="the skill of a leader who only leads")
    add("--leader-works", action="store_true", help="the first worker is that leader")
    add("--progress", type=int, default=0, metavar="N", help="points done so far")
    add("--regeneration", metavar="DICE", help="won back each round, such as 1 or 1d")
    add("--lost-at", type=int, metavar="N", help="the progress at which it is lost, such as -20")
    add(
        "--setbacks",
        choices=[policy.value for policy in SetbackPolicy],
        default=SetbackPolicy.ASK.value,
        help="on a critical failure (default: ask); for a blind task, give mild",
    )
    add("--interval", default="second", metavar="SPAN", help="a round's length (default: second)")
    add("--deadline", metavar="WHEN", help="a number of rounds, or a span such as 2min")
    add("--chart", type=Path, metavar="FILE", help="also save the chart, as a PNG")
    add("--json", action="store_true", help="print JSON; times are in rounds")


def run(options: argparse.Namespace) -> None:
    answer = forecast(_question(options))
    if options.chart:
        from bot.cogs.tasks.charts import forecast_chart  # Matplotlib is slow to load

        try:
            options.chart.write_bytes(forecast_chart(f"{options.points:,} points", answer).png)
        except OSError as error:
            raise Refusal(f"{options.chart}: {error.strerror}. Give another file.") from error
    if options.json:
        print(json.dumps(answer.model_dump(exclude={"question", "curve"}), indent=2))
        return
    figures = outlook.figures(answer)
    width = max(len(label) for label, _ in figures)
    rows = [f"{label:{width}}  {value}" for label, value in figures]
    leader = outlook.leading(answer.question)
    print(*filter(None, [*outlook.warnings(answer), *rows, leader, outlook.note(answer)]), sep="\n")


def _question(options: argparse.Namespace) -> ForecastQuestion:
    if not 1 <= options.points <= MAX_POINTS:
        raise Refusal(f"Give --points from 1 to {MAX_POINTS:,}.")
    if not -MAX_POINTS <= options.progress < options.points:
        raise Refusal(f"Give --progress from {-MAX_POINTS:,} to just under --points.")
    if abs(options.lost_at or 0) > MAX_POINTS:
        raise Refusal(f"Give --lost-at from {-MAX_POINTS:,} to -1.")
    if options.leader_works and options.leadership is None:
        raise Refusal("--leader-works needs the leader's skill. Add --leadership.")
    abilities = _abilities(options)
    workers = [Worker(character=key, name=key) for key in abilities]
    if options.leadership is not None and not options.leader_works:
        workers.insert(0, Worker(character="leader", name="leader", works=False))
    task = Task(
        key="",
        name="",
        channel_id=0,
        skill=None,
        attribute="",
        points=options.points,
        progress=options.progress,
        interval=read_span(options.interval),
        regeneration=read_throw(options.regeneration) if options.regeneration else None,
        lost_at=-abs(options.lost_at) if options.lost_at else None,
        setbacks=SetbackPolicy(getattr(options, "setbacks", SetbackPolicy.ASK)),
        workers=tuple(workers),
        leader=None if options.leadership is None else workers[0].character,
    )
    skill = Level(name="Leadership", base=options.leadership or 0)
    leadership = team.leadership(task, skill, reaction=0) if task.leader else None
    return question_for(task, abilities, leadership, options.deadline)


def _abilities(options: argparse.Namespace) -> dict[str, Ability]:
    groups = [_group(*crew) for crew in options.crew]
    if options.attribute is not None:
        groups.insert(0, (options.workers, options.skill, options.attribute))
    elif options.skill is not None or options.workers != 1 or not groups:
        raise Refusal("Give the attribute that drives progress, as in --attribute 12.")
    counts = [count for count, _, _ in groups]
    if min(counts) < 1 or sum(counts) > MAX_WORKERS:
        raise Refusal(f"A task has from 1 to {MAX_WORKERS} workers. Change the numbers.")
    each = [
        Ability(
            name="",
            level=None if skill is None else Level(name="skill", base=skill),
            score=Level(name="attribute", base=attribute),
        )
        for count, skill, attribute in groups
        for _ in range(count)
    ]
    return {str(number): ability for number, ability in enumerate(each)}


def _group(count: str, skill: str, attribute: str) -> Group:
    try:
        return int(count), None if skill.lower() == "none" else int(skill), int(attribute)
    except ValueError:
        raise Refusal("--crew takes three whole numbers, as in --crew 12 13 11.") from None
