"""Moving people between projects, by count. A move is first worked out, and then made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.cogs.calendar.actions import planned, roster
from bot.cogs.calendar.actions.roster import RosterGroup
from bot.cogs.tasks.actions import find, rebooking
from bot.cogs.tasks.actions.roster import announce_changes, recruited
from bot.cogs.tasks.actions.scheduling import NOTHING, checked_hours
from bot.core.play import Play
from bot.core.questions import ask_if_several
from rules.calendar import moves
from rules.calendar.bookings import Timetable
from rules.calendar.concerns import Overbooked, overbooked
from rules.calendar.crews import level_in, skill_used
from rules.calendar.moves import Room
from rules.calendar.projects import in_order
from rules.characters import Character
from rules.errors import Refusal
from rules.learning.settings import Rust
from rules.spans import HOUR, read_span
from rules.tasks import team
from rules.tasks.task import PROJECT_HOURS, Task, Worker
from rules.text.names import choose, fold, key_for, number_text

NOT_ALLOWED = (
    "Only a GM moves people, or a project's leader if the GM allows it. Ask yours. "
    "To step back yourself, use /task leave."
)
NOT_A_PROJECT = "See /project board. Put a task on the calendar with /task set."


@dataclass(frozen=True)
class Move:
    """What was asked for."""

    who: RosterGroup
    source: Task | None  # None for whoever is most free
    to: Task | None  # None takes them off the source
    count: int | None = None
    hours: float | None = None
    room: Room | None = None  # None asks, if there is need


@dataclass(frozen=True)
class Transfer:
    """What a move comes to."""

    move: Move
    movers: list[Worker]
    before: Mapping[str, Task]
    after: Mapping[str, Task]  # the projects that change
    later_claims: list[Task] = field(default_factory=list)
    overbooked: list[Overbooked] = field(default_factory=list)
    untrained: list[int] = field(default_factory=list)  # the level of each who works at default

    @property
    def keys(self) -> list[str]:
        return [worker.character for worker in self.movers]

    @property
    def fingerprint(self) -> str:
        """It differs once the move has been made, or if it would now move others."""
        hours = [moves.hours_on(self.before[at], key) for at in self.after for key in self.keys]
        return key_for(*self.keys, *self.after, *map(float, hours))[:6]


@dataclass(frozen=True)
class MoveSeen:
    """What a leader is told of their own move."""

    names: list[str]
    source: str
    to: str
    hours: float | None
    is_waiting: bool  # the project that they go to has yet to start


@dataclass(frozen=True)
class Choices:
    """What a form for one move offers."""

    who: str  # as the form's handler is given it
    name: str
    source: str  # a key, or nothing for those who are idle
    count: int
    destinations: list[str]
    is_for_gm: bool


def nameable(play: Play) -> dict[str, Task]:
    """The projects that the caller may name in a move."""
    if play.is_gm:
        return {name: task for name, task in find.reachable(play).items() if task.schedule}
    return find.by_name(roster.known_projects(play))


def as_typed(
    play: Play,
    who: str | None,
    source: str | None,
    to: str | None,
    count: int | None,
    hours: float | None,
) -> Move:
    _require_mover(play)
    if not (who and to):
        raise Refusal("To move people, give who and to, as in /roster who:Masons count:8 to:Mine.")
    destination = _destination(play, to)
    start = choose(source, nameable(play), "project", NOT_A_PROJECT) if source else None
    if play.is_gm:
        subject = roster.subject_named(play, who)
    else:
        crews = _crews_on([start] if start else roster.known_projects(play))
        subject = choose(who, crews, "crew at work", "See /roster.")
    if not start and not (play.is_gm and destination):
        start = _only_source(play, subject, destination)
    return Move(subject, start, destination, count, hours)


def choices(play: Play, who: str, source: str, count: int) -> Choices:
    subject, start = _picked(play, who, source)
    names = [
        name
        for name, project in nameable(play).items()
        if project.key != source and (play.is_gm or _leads_either(play, start, project))
    ]
    names += [NOTHING] if play.is_gm and start else []
    if not names:
        raise Refusal("There is no other project to move them to. A GM can use /project new.")
    return Choices(who, subject.name, source, count, names, play.is_gm)


def from_form(play: Play, who: str, source: str, values: Mapping[str, str]) -> Move:
    subject, start = _picked(play, who, source)
    count, hours = values.get("count", "1").strip(), values["hours"].strip()
    if not (count.isdecimal() and len(count) < 9):
        raise Refusal(f"“{count}” is not a number of people. Type one such as 8.")
    daily = read_span(hours if hours[-1].isalpha() else f"{hours} h") / HOUR if hours else None
    return Move(subject, start, _destination(play, values["to"]), int(count), daily)


def worked_out(play: Play, move: Move) -> Transfer:
    """Nothing is saved. A leader's move depends on nothing that they do not know of."""
    if play.is_gm:
        tasks = rebooking.calendar_tasks(play)
    elif _leads_either(play, move.source, move.to):
        tasks = {project.key: project for project in roster.known_projects(play)}
    else:
        raise Refusal("You may move crews only to or from a project that you lead. Ask your GM.")
    if move.source and move.to and move.source.key == move.to.key:
        raise Refusal(f"They are on {move.to.name} already. Name another project.")
    hours = None if move.hours is None else checked_hours(move.hours)
    in_plans = planned.workers_of(play, move.who) if play.is_gm else {}
    keys = _movers(play, *_with_plans(move, tasks, in_plans, move.who.members))
    move, tasks = _with_plans(move, tasks, in_plans, keys)
    movers = _as_workers(play, move, keys)
    if move.source:
        after = moves.transferred(movers, move.source, move.to, hours)
    elif move.to:
        joining = (worker.but(hours=hours or PROJECT_HOURS) for worker in movers)
        after = {move.to.key: team.join(move.to, *joining)}
    if not (move.to and play.is_gm):
        return Transfer(move, movers, tasks, after)
    joined, now = after[move.to.key], tasks | after
    room = move.room or rebooking.room_wanted(play, joined, keys, now)
    after |= moves.with_room_made(joined, keys, now, room)
    later = moves.later_claims(after[joined.key], keys, tasks | after)
    untrained = _defaults(play, joined, movers)
    return Transfer(replace(move, room=room), movers, tasks, after, later, untrained=untrained)


def _with_plans(
    move: Move, tasks: Mapping[str, Task], in_plans: Mapping[str, list[Worker]], keys: Sequence[str]
) -> tuple[Move, dict[str, Task]]:
    """As they would be if the hours that plans give these people were on the rosters."""
    wanted = set(keys)

    def booked(project: Task) -> Task:
        workers = [w for w in in_plans.get(project.key, ()) if w.character in wanted]
        return planned.as_if_on_roster(project, workers)

    source, to = move.source and booked(move.source), move.to and booked(move.to)
    return replace(move, source=source, to=to), {key: booked(each) for key, each in tasks.items()}


def _defaults(play: Play, project: Task, movers: Sequence[Worker]) -> list[int]:
    known = [w for w in movers if w.works and (w.choice or not project.skills)]
    titles = {w.character: w.skill or project.skill for w in known if project.skill}
    return [
        level_in(each, title, play.now, Rust.OFF).value
        for each in play.records.many(Character, titles)
        if (title := titles[each.key]) and (used := skill_used(each, title)) and not used.level
    ]


def make(play: Play, move: Move) -> Transfer | MoveSeen:
    transfer = worked_out(play, move)
    if not play.is_gm and move.source and move.to:
        _announce(play, transfer)
        names = [worker.name for worker in transfer.movers]
        return MoveSeen(names, move.source.name, move.to.name, move.hours, move.to.is_waiting)
    return made(play, transfer)


def made(play: Play, transfer: Transfer) -> Transfer:
    play.require_gm()
    _announce(play, transfer)
    snapshot = roster.without_sheets(play, {w.character: w.name for w in transfer.movers})
    short = [each for each in Timetable(snapshot).bookings.shortfalls if each.kind == "project"]
    short = [each for each in short if each.character in transfer.keys]
    return replace(transfer, overbooked=overbooked(snapshot, short))


def _announce(play: Play, transfer: Transfer) -> None:
    for key, project in transfer.after.items():
        announce_changes(play, transfer.before[key], project)


def _require_mover(play: Play) -> None:
    if not (play.is_gm or roster.led_projects(play, roster.known_projects(play))):
        raise Refusal(NOT_ALLOWED)


def _leads_either(play: Play, source: Task | None, to: Task | None) -> bool:
    return bool(source and to and roster.led_projects(play, [source, to]))


def _destination(play: Play, typed: str) -> Task | None:
    named = nameable(play)
    if play.is_gm and fold(typed) == NOTHING and NOTHING not in map(fold, named):
        return None
    return choose(typed, named, "project", NOT_A_PROJECT)


def _picked(play: Play, who: str, source: str) -> tuple[RosterGroup, Task | None]:
    """A row of the roster's menu."""
    _require_mover(play)
    start = next((each for each in nameable(play).values() if each.key == source), None)
    if play.is_gm and (start or not source):
        return roster.subject_by_key(play, who), start
    for crew in _crews_on([start] if start else []).values():
        if crew.key == who:
            return crew, start
    raise Refusal("They are no longer on that project. See /roster.")


def _crews_on(known: Sequence[Task]) -> dict[str, RosterGroup]:
    """Crews as a leader knows them: by those of their members who are on these projects."""
    members: dict[str, dict[str, None]] = {}
    for project in known:
        for worker in project.workers:
            if worker.crew:
                members.setdefault(worker.crew, {})[worker.character] = None
    return {
        name: RosterGroup(key_for(name), name, tuple(keys), is_crew=True)
        for name, keys in members.items()
    }


def _only_source(play: Play, who: RosterGroup, to: Task | None) -> Task:
    members, in_plans = set(who.members), planned.workers_of(play, who) if play.is_gm else {}
    places = {
        name: project
        for name, project in nameable(play).items()
        if project.key != (to and to.key)
        if in_plans.get(project.key) or any(w.character in members for w in project.workers)
    }
    if not places:
        raise Refusal(f"There is no project to take {who.name} from. See /roster.")
    return places[ask_if_several(play, f"Take {who.name} from which project?", list(places))]


def _movers(play: Play, move: Move, tasks: Mapping[str, Task]) -> list[str]:
    if source := move.source:
        keys, where = [key for key in move.who.members if source.worker(key)], f"on {source.name}"
    elif to := move.to:
        keys = [key for key in move.who.members if not to.worker(key)]
        where = f"who could join {to.name}"
    if not play.is_gm:
        leaders = {project.leader for project in in_order(tasks.values())}
        keys = [key for key in keys if key not in leaders]
    if not keys:
        raise Refusal(f"{move.who.name}: there is nobody {where}. See /roster.")
    if move.count is not None and not 1 <= move.count <= len(keys):
        raise Refusal(
            f"{move.who.name} has {number_text(len(keys))} {where}. Give a count from 1 to that."
        )
    going = set(moves.first_to_go(keys, move.to, tasks)[: move.count])
    return [key for key in keys if key in going]


def _as_workers(play: Play, move: Move, keys: Sequence[str]) -> list[Worker]:
    """Only a GM's move checks that they can do the work, since a refusal would tell their skill."""
    crew = move.who.name if move.who.is_crew else None
    people = play.records.many(Character, keys)
    if move.to and play.is_gm:
        crews = {w.character: w.crew for w in move.source.workers} if move.source else {}
        return [recruited(play, move.to, each, crew or crews.get(each.key)) for each in people]
    return [
        (move.to and move.to.worker(each.key))
        or Worker(character=each.key, name=each.name, crew=crew, standing=True)
        for each in people
    ]
