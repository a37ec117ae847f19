"""Who is where: the GM's whole roster, and a player's part of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.cogs.calendar.actions.snapshot import busy_people, projects, running_plans, snapshot_with
from bot.cogs.characters.actions import cast, conditions
from bot.cogs.learning.actions.active_plans import following
from bot.cogs.tasks.actions import find, saving
from bot.core.play import Play
from rules.calendar.moves import may_move_crews
from rules.calendar.projects import schedule_of
from rules.calendar.snapshot import CalendarSnapshot
from rules.calendar.whereabouts import (
    ManningSeen,
    RosterSeen,
    Whereabouts,
    bookings_seen,
    plan_seen,
    whereabouts,
)
from rules.characters import NPC_SHELF, Character, Crew
from rules.errors import Refusal
from rules.learning.downtime import DowntimePlan
from rules.tasks.task import Status, Task, state_of
from rules.text.names import choose_name, fold


@dataclass(frozen=True)
class RosterGroup:
    """A crew or one character."""

    key: str
    name: str
    members: tuple[str, ...]
    is_crew: bool


@dataclass(frozen=True)
class PeopleAtWork:
    whereabouts: Whereabouts
    subject: RosterGroup | None  # if it is not of everyone
    led_by_players: list[Task]


def subject_named(play: Play, typed: str) -> RosterGroup:
    crew, members = cast.character_or_crew(play, typed)
    return subject_by_key(play, crew.key if crew else members[0].key)


def subject_by_key(play: Play, key: str) -> RosterGroup:
    play.require_gm()
    if crew := play.records.get(Crew, key):
        return RosterGroup(key, crew.name, crew.members, is_crew=True)
    return RosterGroup(key, cast.by_key(play, key, "See /roster.").name, (key,), is_crew=False)


def look(play: Play, who: str | None) -> PeopleAtWork | RosterSeen:
    if play.is_gm:
        return of(play, subject_named(play, who) if who else None)
    return _seen(play, who)


def turn_to(play: Play, key: str) -> PeopleAtWork | RosterSeen:
    """Another page. Only a GM's is ever of one subject."""
    return of(play, subject_by_key(play, key)) if key else look(play, None)


def of(play: Play, subject: RosterGroup | None) -> PeopleAtWork:
    play.require_gm()
    everyone = play.records.names(Character).all()
    players = {each.key for each in everyone if each.shelf != NPC_SHELF}
    dead = {each.key for each in conditions.affected(play) if each.condition.is_dead}
    names = {each.key: each.name for each in everyone if each.key not in dead}
    snapshot = without_sheets(play, names)
    if subject:
        names = {key: names[key] for key in subject.members if key in names}
        crews = play.records.many(Crew, [subject.key])
    else:
        crews = sorted(play.records.all(Crew), key=lambda crew: fold(crew.name))
    found = whereabouts(snapshot, names, crews, names if subject else players)
    return PeopleAtWork(
        found, subject, [each for each in snapshot.projects if each.leader in players]
    )


def without_sheets(play: Play, names: Mapping[str, str]) -> CalendarSnapshot:
    """A snapshot that serves for bookings, which need no sheet of those who are well."""
    plans, on_calendar = following(play, running_plans(play)), projects(play)
    busy = names.keys() & busy_people(play, plans, on_calendar)
    people = {key: Character(key=key, name=names[key]) for key in sorted(busy)}
    people |= {each.key: each for each in conditions.affected(play)}
    return snapshot_with(play, plans, on_calendar, people.values())


def known_projects(play: Play) -> list[Task]:
    """As a player: the projects of this channel, and any whose crews they may move."""
    shown = _not_hidden(play)
    led = {project.key for project in led_projects(play, shown)}
    return [each for each in shown if each.channel_id == play.caller.channel_id or each.key in led]


def _not_hidden(play: Play) -> list[Task]:
    """Oldest first, since the order of projects is the GM's own business."""
    shown = (project for project in projects(play) if project.status is not Status.HIDDEN)
    return sorted(shown, key=lambda project: project.key)


def _own_places(play: Play, own: Collection[str], known: Sequence[Task]) -> Iterator[Task]:
    """Of a project in another channel, a player learns only their own characters' part in it."""
    for project in _not_hidden(play):
        workers = tuple(worker for worker in project.workers if worker.character in own)
        if workers and project not in known:
            yield project.but(workers=workers)


def led_projects(play: Play, known: Sequence[Task]) -> list[Task]:
    """Those whose crews the caller has been allowed to move."""
    own = set(cast.own_keys(play))
    return [project for project in known if may_move_crews(project) in own]


def _seen(play: Play, who: str | None) -> RosterSeen:
    known, own = known_projects(play), cast.own_characters(play)
    keys = [character.key for character in own]
    known += list(_own_places(play, keys, known))
    plans = [plan for each in play.records.many(DowntimePlan, keys) if (plan := each.in_force)]
    busy = {plan.key for plan in plans} | {
        worker.character
        for project in known
        if project.status is Status.LIVE and not project.is_waiting
        for worker in project.workers
    }
    off = {each.key for each in conditions.affected(play) if each.condition.is_absent(play.now)}
    states = ((each.name, conditions.state(play, each)) for each in own)
    seen = RosterSeen(
        projects=tuple(_manning_seen(each, off) for each in known),
        states=tuple((name, state) for name, state in states if state and state.died_at is None),
        plans=tuple(map(plan_seen, plans)),
        idle=tuple(character.name for character in own if character.key not in busy | off),
        leads=tuple(project.key for project in led_projects(play, known)),
    )
    if not who:
        return seen
    name = choose_name(who, names_known(play), "worker or crew", "See /roster.")
    theirs = [
        each.but(bookings=tuple(booking for booking in each.bookings if booking.name == name))
        for each in seen.projects
    ]
    return seen.but(
        projects=tuple(each for each in theirs if each.bookings),
        plans=tuple(plan for plan in seen.plans if plan.name == name),
        states=tuple(each for each in seen.states if each[0] == name),
        idle=(name,) if name in seen.idle else (),
    )


def names_known(play: Play) -> list[str]:
    """The crews and people whom a player may ask about."""
    on_projects = [each.name for known in known_projects(play) for each in bookings_seen(known)]
    return [*on_projects, *(character.name for character in cast.own_characters(play))]


def _manning_seen(project: Task, off: Collection[str]) -> ManningSeen:
    leader = project.worker(project.leader)
    return ManningSeen(
        key=project.key,
        name=project.name,
        state=state_of(project),
        leader=leader.name if leader else None,
        bookings=bookings_seen(project, off),
    )


def let_leader_move(play: Play, key: str, *, allowed: bool) -> PeopleAtWork:
    project = find.by_key_for_gm(play, key)
    leader = project.worker(project.leader)
    if not (project.schedule and leader):
        raise Refusal(f"{project.name} is no longer a project with a leader. See /roster.")
    said = (
        f"{leader.name} may now move crews to and from it, with /roster."
        if allowed
        else f"{leader.name} no longer moves its crews."
    )
    if allowed != bool(may_move_crews(project)):
        schedule = schedule_of(project).but(crew_mover=leader.character if allowed else None)
        saving.change(play, project.but(schedule=schedule), said, said=said, offers="nothing")
    return of(play, None)
