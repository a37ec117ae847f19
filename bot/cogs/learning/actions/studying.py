"""/learn, and the GM's yes or no to study that needs one."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.cogs.characters.actions import cast
from bot.cogs.learning.actions.faculty import faculty_for
from bot.cogs.learning.actions.settings import settings_of
from bot.cogs.learning.actions.subjects import learner, standing_typed
from bot.cogs.learning.actions.ways import way_meant
from bot.cogs.rolls.actions.rolls import require_may_enter_dice
from bot.core import summons
from bot.core.desk import DeskItem, on_desk
from bot.core.lookups import existing
from bot.core.play import Play
from readers.ways import read_mixed_study
from rules.characters import MAX_CHARACTERS_A_PLAYER, Character, user_shelf
from rules.checks import checked_total
from rules.errors import Refusal
from rules.learning import lessons
from rules.learning.events import Studied, StudyAsked, StudyTold, ways_of
from rules.learning.ladder import Standing, standing_in
from rules.learning.lessons import Faculty, FirstStudies, StudyRequest
from rules.learning.plans import Way, require_hours, way_of
from rules.learning.settings import StudyMethod
from rules.learning.study import Course, Mode
from rules.learning.subjects import require_no_attribute, split_type, subject_of
from rules.model import Noted
from rules.text.names import clean_name, fold
from storage.records import address_of

MAX_REQUESTS = 5  # for one character


@dataclass(frozen=True)
class Study:
    """The options of /learn, as typed."""

    skill: str
    hours: float
    mode: Mode | None = None
    teacher: str | None = None
    source: str | None = None
    also: str | None = None
    story: bool = False
    character: str | None = None
    dice: int | None = None

    def ways(self) -> list[Way]:
        require_hours(self.hours)
        teacher = self.teacher and clean_name(self.teacher, "teacher")
        ways = [way_of(self.hours, self.mode, teacher, self.source)]
        ways += [typed.way for typed in read_mixed_study(self.also)]
        require_hours(sum(way.hours for way in ways))
        return ways


def learn(play: Play, study: Study) -> Studied | StudyRequest:
    """Study at once or, where that takes the GM's yes, ask for it."""
    ways = study.ways()
    title, _type = split_type(study.skill)
    require_no_attribute(title)
    who = learner(play, study.character, study.skill)
    named, standing = standing_typed(play, who, study.skill)
    faculty = faculty_for(play, players=who.owner_id is not None, on_trust=not play.is_gm)
    ways[1:] = [way_meant(play, typed, faculty).way for typed in read_mixed_study(study.also)]
    stints = lessons.stints_for(who, standing.skill, ways, faculty)
    course = Course(standing, stints, settings_of(play), study.story)
    if study.story and course.settings.method is StudyMethod.LEDGER:
        raise Refusal(
            "This campaign rolls no dice for study, so it has no story bonus. Leave it out."
        )
    if study.dice is not None:
        require_may_enter_dice(play, level_is_visible=not any(way.source for way in ways))
        checked_total(study.dice)
    _require_possible(play, who, standing, course, study.dice)
    if not play.is_gm and (reasons := _reasons_to_ask(play, who, standing, course)):
        request = StudyRequest(
            key=play.new_key(StudyRequest),
            character=who.key,
            name=who.name,
            user_id=play.caller.user_id,
            channel_id=play.caller.channel_id,
            skill=named,
            ways=ways_of(stints),
            story=study.story,
            entered=study.dice,
            reasons=tuple(reasons),
        )
        return _ask_the_gm(play, who, request)
    # Or the GM's yes to an earlier request would roll the same hours a second time.
    play.records.delete(*(each for each in _requests_of(play, who) if _is_for(each, named)))
    studied = _study(play, who, standing, course, faculty, study.dice, play.caller.channel_id)
    if studied.from_source and not play.is_gm:
        play.tell_gms(studied)
    return studied


def _require_possible(
    play: Play, who: Character, standing: Standing, course: Course, dice: int | None
) -> None:
    """A refusal would tell a player a bound on a source's level. Their study just gains nothing."""
    if play.is_gm or not any(stint.source for stint in course.stints):
        lessons.require_something_to_learn(who.name, standing, course)
    if dice is not None:
        lessons.require_one_roll(standing, course)


def _reasons_to_ask(play: Play, who: Character, standing: Standing, course: Course) -> list[str]:
    hours = course.hours if lessons.takes_time(standing, course) else 0
    strangers = [stint.teacher for stint in course.stints if stint.teacher and stint.up_to is None]
    reasons = [
        "This campaign has the GM approve all study." if course.settings.approval else None,
        lessons.time_lacking(who, hours, play.now),
        f"{who.name} is new, and a character who had studied was deleted."
        if _is_a_replacement(play, who)
        else None,
        "Only the GM grants the story bonus." if course.story else None,
        *(f"Only the GM can say whether {teacher} will teach." for teacher in strangers),
    ]
    return [reason for reason in reasons if reason]


def _first_studies(play: Play, user_id: int) -> FirstStudies:
    kept = play.records.shelf(FirstStudies, user_shelf(user_id))
    return kept[0] if kept else FirstStudies(key=str(user_id), user_id=user_id)


def _is_a_replacement(play: Play, who: Character) -> bool:
    """Whether this first study comes after the player deleted a character who had had theirs."""
    if who.training.studied_at is not None:
        return False
    own = cast.own_characters(play)
    studied = {each.key for each in own if each.training.studied_at is not None}
    return not studied.issuperset(_first_studies(play, play.caller.user_id).characters)


def _ask_the_gm(play: Play, who: Character, request: StudyRequest) -> StudyRequest:
    waiting = _requests_of(play, who)
    replaced = [each for each in waiting if _is_for(each, request.skill)]
    if any(each.but(key=request.key) == request for each in replaced):
        raise Refusal("The GM has already been asked that. The result will be posted here.")
    if len(waiting) - len(replaced) >= MAX_REQUESTS:
        raise Refusal(f"{who.name} has {len(waiting)} requests with the GM. Wait for an answer.")
    play.records.delete(*replaced)
    play.records.save(request)
    asked = StudyAsked(request=request)
    play.log(asked, only_for=request.user_id)
    play.tell_gms(asked)
    return request


def _requests_of(play: Play, who: Character) -> list[StudyRequest]:
    return [
        each for each in play.records.shelf(StudyRequest, who.shelf) if each.character == who.key
    ]


def _is_for(request: StudyRequest, skill: str) -> bool:
    return fold(split_type(request.skill)[0]) == fold(split_type(skill)[0])


def decide(play: Play, key: str, verdict: str) -> Studied | None:
    """`verdict` is "no", "yes", or "story" for a yes with the story bonus."""
    play.require_gm()
    gone = "That request has been answered or replaced. See /gm for what is waiting."
    request = existing(play, StudyRequest, key, gone)
    play.records.delete(request)
    who = play.records.get(Character, request.character)
    summons.note_answer(play, [request.user_id], request.channel_id)
    if verdict == "no" or who is None:
        no = f"The GM says not now: {request.name} does not study {split_type(request.skill)[0]}."
        play.announce(Noted(text=no, said=no), channel_id=request.channel_id)
        return None
    standing = standing_in(who, subject_of(who, request.skill))
    faculty = faculty_for(play, players=True, on_trust=True)
    stints = lessons.stints_for(who, standing.skill, request.ways, faculty)
    course = Course(standing, stints, settings_of(play), story=verdict == "story")
    _require_possible(play, who, standing, course, request.entered)
    return _study(play, who, standing, course, faculty, request.entered, request.channel_id)


def _note_first_study(play: Play, who: Character, owner_id: int) -> None:
    earlier = _first_studies(play, owner_id)
    latest = (*(key for key in earlier.characters if key != who.key), who.key)
    play.records.save(earlier.but(characters=latest[-2 * MAX_CHARACTERS_A_PLAYER :]))


def _note_teaching(play: Play, standing: Standing, course: Course, faculty: Faculty) -> None:
    for stint in course.stints:
        if stint.teacher and (teacher := faculty.teacher(stint.teacher)):
            play.records.save(lessons.taught(teacher, standing.skill.title, play.now))


def _study(
    play: Play,
    who: Character,
    standing: Standing,
    course: Course,
    faculty: Faculty,
    entered: int | None,
    channel_id: int,
) -> Studied:
    _note_teaching(play, standing, course, faculty)
    is_first = who.training.studied_at is None
    who, outcome, change = lessons.learn(who, standing, course, play.now, play.dice, entered)
    play.records.save(who)
    if is_first and who.training.studied_at is not None and who.owner_id:
        _note_first_study(play, who, who.owner_id)
    ledger = course.settings.method is StudyMethod.LEDGER
    ceiling = lessons.ceiling_met(who.name, standing, course, outcome.points)
    studied = Studied(
        study=StudyTold(
            character=who.name,
            ways=ways_of(course.stints),
            change=change,
            by_rate=not course.one_roll,
            attempts=tuple(outcome.attempts),
            entered=entered is not None,
            ledger=ledger,
            banked=outcome.banked if ledger else None,
            ceiling=ceiling,
            talent=course.talent,
        ),
        stints=tuple(course.stints),
        secret_ledger=standing.key in who.training.secret_ledgers,
        npc=who.owner_id is None,
    )
    play.announce(studied, channel_id=channel_id)
    return studied


@on_desk
def _waiting(play: Play) -> Iterator[DeskItem]:
    for request in play.records.all(StudyRequest):
        status = f"asks to study {request.skill}"
        yield DeskItem(address_of(request), request.name, status, request.channel_id, True)
