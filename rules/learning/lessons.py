"""One character's study: who may teach, whether the time allows it, and what comes of it."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

from rules.characters import Character, user_shelf
from rules.dice import Dice
from rules.errors import Refusal
from rules.learning.forgetting import used
from rules.learning.ladder import Change, Standing, with_points
from rules.learning.plans import Way
from rules.learning.settings import StudyMethod
from rules.learning.study import BLOCK, TEACHING_NEEDED, Course, Mode, Stint, StudyResult
from rules.levels.defaults import best_default
from rules.marks import ChannelId, CharacterKey, NameOf, SkillName, UserId, Writing
from rules.model import Record
from rules.research.sources import Source, Subject
from rules.skills import Skill
from rules.spans import DAY, HOUR, WORKING_DAY, YEAR, calendar_text, hours_text
from rules.text.names import fold, starts_with_words

FIRST_STUDY_SPAN = YEAR  # taken to have passed before the campaign began


class Faculty(NamedTuple):
    """How to find a teacher or a source by name. A teacher who has no sheet is taken on trust."""

    teacher: Callable[[str], Character | None]
    source: Callable[[str], Source]
    # The spells and skills that a character, given by key, has found in a source or been shown.
    finds: Callable[[Source, str], Sequence[Subject]] = lambda _source, _character: ()


class StudyRequest(Record, stored_as="study_requests"):
    """Study that waits for the GM's yes. A character has one at a time for each skill."""

    character: CharacterKey
    name: Annotated[str, NameOf("character")]
    user_id: UserId
    channel_id: ChannelId
    skill: SkillName  # in full, with its type if that had to be given
    ways: tuple[Way, ...]
    story: bool = False
    entered: int | None = None
    reasons: tuple[Writing, ...] = ()

    @property
    def shelf(self) -> str:
        return user_shelf(self.user_id)


class FirstStudies(Record, stored_as="first_studies"):
    """A player's characters who have had their first study. It outlives them, so that deleting a
    character and making it again earns no other."""

    user_id: UserId
    characters: tuple[CharacterKey, ...] = ()

    @property
    def shelf(self) -> str:
        return user_shelf(self.user_id)


def stints_for(
    learner: Character, skill: Skill, ways: Sequence[Way], faculty: Faculty
) -> list[Stint]:
    stints = [_stint_for(learner, skill, way, faculty) for way in ways]
    if len({stint.source for stint in stints if stint.source}) > 1:
        raise Refusal(f"Study {skill.title} from one source at a time. Leave the other for later.")
    return stints


def _stint_for(learner: Character, skill: Skill, way: Way, faculty: Faculty) -> Stint:
    if way.source:
        source = faculty.source(way.source)
        if found := faculty.finds(source, learner.key):
            source = source.but(knows=(*source.knows, *found))
        # A book on History teaches any History; one on History (Shire) teaches only that.
        general = [each.level for each in source.knows if fold(each.skill) == fold(skill.name)]
        titles = (skill.unmarked_title, skill.but(tech_level=None).unmarked_title)
        levels = [source.level_in(title) or 0 for title in titles]
        return Stint(
            mode=Mode.ALONE,
            hours=way.hours,
            source=source.name,
            teaching=source.teaching_level,
            up_to=max(levels + general),
        )
    if way.teacher and (teacher := faculty.teacher(way.teacher)):
        if teacher.key == learner.key:
            raise Refusal(f"{learner.name} cannot be their own teacher. Study alone instead.")
        default = best_default(teacher, "Teaching")
        if (
            max(_trained_level(teacher, "Teaching"), default.base if default else 0)
            < TEACHING_NEEDED
        ):
            raise Refusal(
                f"A teacher needs Teaching {TEACHING_NEEDED} or better, and the sheet of "
                f"{teacher.name} does not show that. Find another teacher, or study alone."
            )
        level = _trained_level(teacher, title_for(teacher, skill))
        # The rest of an NPC's name may be a secret.
        is_short = teacher.owner_id is None and starts_with_words(teacher.name, way.teacher)
        name = way.teacher if is_short else teacher.name
        return Stint(mode=way.mode, hours=way.hours, teacher=name, up_to=level)
    return Stint(mode=way.mode, hours=way.hours, teacher=way.teacher)


def title_for(teacher: Character, skill: Skill) -> str:
    """A pupil's skill as the teacher's sheet calls it, which may have a spell of that name too."""
    has_namesakes = any(own.marked for own in teacher.skills_fitting(skill.unmarked_title))
    return skill.but(marked=skill.marked or has_namesakes).title


def taught(teacher: Character, title: str, until: int) -> Character:
    """Giving lessons is a use of Teaching and of the skill that is taught."""
    for skill in (*teacher.skills_fitting("Teaching"), *teacher.skills_fitting(title)):
        teacher = used(teacher, skill, until)
    return teacher


def _trained_level(character: Character, title: str) -> int:
    trained = [skill for skill in character.skills_fitting(title) if skill.points != 0]
    return max((skill.level or 0 for skill in trained), default=0)


def ceiling_met(name: str, standing: Standing, course: Course, points: int) -> str | None:
    """Why a stint teaches nothing at these points, in words that give away no hidden level."""
    title = standing.skill.title
    for stint in course.stints:
        if course.teaches(stint, points):
            continue
        if points >= standing.ladder.cost(course.highest):
            return f"{title} is at its maximum of {course.highest}. Only the GM can raise that."
        if tutor := stint.source or stint.teacher:
            return (
                f"{tutor} has nothing {'more ' if points else ''}to teach {name} about {title}. "
                "Find a better teacher or source, or study alone."
            )
        return (
            f"Work alone teaches {title} up to {course.ceiling(stint)}, and {name} is there. "
            "Hours set aside from the job still count, as study alone."
        )
    return None


def require_something_to_learn(name: str, standing: Standing, course: Course) -> None:
    if course.step(standing.points) is None:
        raise Refusal(ceiling_met(name, standing, course, standing.points))


def require_one_roll(standing: Standing, course: Course) -> None:
    """Real dice stand for one roll, so the study must come to no more."""
    if course.settings.method is StudyMethod.LEDGER:
        raise Refusal("This campaign keeps a ledger of hours and rolls no dice. Leave them out.")
    step = course.step(standing.points)
    if step and step.worth > BLOCK:
        raise Refusal(
            "That much study takes several rolls. Leave the dice out, or give fewer hours."
        )


def hours_in(span: int) -> float:
    """The study that fits in a span, at a working day for each day."""
    days, rest = divmod(span, DAY)
    return (days * WORKING_DAY + min(rest, WORKING_DAY)) / HOUR


def time_lacking(character: Character, hours: float, now: int) -> str | None:
    """Why study does not fit the campaign time since the last, if it does not."""
    if character.training.studied_at is None:
        room = hours_in(FIRST_STUDY_SPAN + now)
        return f"A first study has room for {hours_text(room)}." if hours > room else None
    passed = max(now - character.training.studied_at, 0)
    room = hours_in(passed)
    if hours <= room:
        return None
    if not passed:
        return f"No campaign time has passed since {character.name} last studied."
    return (
        f"{character.name} last studied {calendar_text(passed)} ago, which leaves room for "
        f"{hours_text(room)}."
    )


def is_intensive(course: Course) -> bool:
    return any(stint.mode is Mode.INTENSIVE for stint in course.stints)


def noted(
    character: Character, standing: Standing, course: Course, outcome: StudyResult
) -> Character:
    """Keep what a study leaves behind besides its points."""
    training, key = character.training, standing.key
    if outcome.points > standing.points:
        others = tuple(each for each in training.intensive if each != key)
        training = training.but(intensive=(*others, key) if is_intensive(course) else others)
    if course.settings.method is StudyMethod.LEDGER:
        training = training.but(ledger=training.ledger | {key: outcome.banked})
    elif course.carried or course.goes_on:
        unrolled = training.unrolled | {key: outcome.banked}
        training = training.but(unrolled={name: kept for name, kept in unrolled.items() if kept})
    is_kept = key in training.ledger or key in training.unrolled
    if (
        is_kept
        and key not in training.secret_ledgers
        and any(each.source for each in course.stints)
    ):
        training = training.but(secret_ledgers=(*training.secret_ledgers, key))
    return character.but(training=training)


class UnrolledStudy(NamedTuple):
    skill: str
    hours: float | None  # None if they would show whether a source doubles them

    @property
    def text(self) -> str:
        return f"{hours_text(self.hours) if self.hours else 'Some hours'} of {self.skill}"


def unrolled_study(character: Character) -> list[UnrolledStudy]:
    """What a plan that carried on has left short of a learning roll."""
    titles, training = {fold(s.title): s.title for s in character.skills}, character.training
    return [
        UnrolledStudy(
            titles.get(key) or key.title(), None if key in training.secret_ledgers else hours
        )
        for key, hours in training.unrolled.items()
    ]


def takes_time(standing: Standing, course: Course) -> bool:
    """An hour to clear rust gets no roll, and uses up no time. With a source it does, since
    whether there was a roll is a secret."""
    if course.settings.method is StudyMethod.LEDGER or any(stint.source for stint in course.stints):
        return True
    block = course.next_block(standing.points, 1.0)
    return block is not None and block.gets_a_roll(block.target)


def learn(
    character: Character,
    standing: Standing,
    course: Course,
    now: int,
    dice: Dice,
    entered: int | None = None,
) -> tuple[Character, StudyResult, Change]:
    banked = character.training.ledger.get(standing.key, 0)
    outcome = course.study(standing.points, dice, banked, entered)
    character, change = with_points(character, standing, outcome.points, course.highest)
    character = noted(character, standing, course, outcome)
    if course.hours >= 1:
        character = used(character, standing.skill, now)
    if takes_time(standing, course):
        character = character.but(training=character.training.but(studied_at=now))
    return character, outcome, change
