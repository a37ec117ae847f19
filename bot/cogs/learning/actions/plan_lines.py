"""From the text of a plan to its lines, asking wherever the text could mean two things."""

from collections.abc import Sequence

from bot.cogs.learning.actions.subjects import skill_meant
from bot.cogs.learning.actions.ways import way_meant
from bot.core.play import Play
from bot.core.questions import ask
from readers.plans import NO_HOURS, Activity, PlanReading
from readers.ways import TypedWay
from rules.characters import Character
from rules.learning.lessons import Faculty
from rules.learning.plans import Line

_A_TITLE, _STUDY = "Yes, leave it out", "No, I will give it hours"
_OTHER = "Something else: send it to the GM"


def subjects_of(learners: Sequence[Character]) -> set[str]:
    """The names that a line may begin with, whatever words are in them."""
    return {skill.title for each in learners for skill in each.skills}


def with_headings_settled(play: Play, reading: PlanReading) -> PlanReading:
    """A line with no hours may be a title, a slip, or something for the GM."""
    headings, other = list(reading.headings), list(reading.other)
    for heading in reading.unmarked_headings:
        prompt = f"Line {heading.number}, “{heading.text}”, gives no hours a day. Is it a title?"
        answer = ask(play, prompt, [_A_TITLE, _STUDY, _OTHER])
        if answer == _STUDY:
            raise heading.refused(NO_HOURS)
        if answer == _OTHER:
            headings.remove(heading)
            other.append(heading)
    return reading._replace(headings=headings, other=tuple(sorted(other)))


def lines_meant(
    play: Play,
    reading: PlanReading,
    name: str,
    learners: Sequence[Character],
    faculty: Faculty,
    earlier: Sequence[Line],
) -> tuple[Line, ...]:
    """`earlier` is the plan that this one replaces, whose teachers are not asked about again."""
    confirmed = {line.way.teacher or "" for line in earlier if not line.teacher_needs_sheet}
    lines = []
    for activity in reading.activities:
        line = _with_subject(play, activity, name, learners)
        way, in_doubt = way_meant(play, TypedWay(line.way, activity.in_doubt), faculty, confirmed)
        lines.append(line.but(way=way, teacher_needs_sheet=in_doubt))
    return tuple(lines)


def _with_subject(play: Play, activity: Activity, name: str, learners: Sequence[Character]) -> Line:
    """Say what the first part of a line names."""
    line = activity.line
    return line.but(skill=skill_meant(play, name, learners, line.skill))
