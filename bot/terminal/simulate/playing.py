"""One run: the file is imported, opened and played by the actions that the commands call."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from typing import TypeVar

from bot.cogs.adventures.actions import importing, lookup, opening
from bot.cogs.calendar.actions import dates, snapshot
from bot.cogs.calendar.actions.advance import TimeAhead
from bot.cogs.calendar.actions.spans import SpanReport, SpanToPlay
from bot.cogs.stores.actions import keeping
from bot.core.dates import dates_from_now
from bot.core.play import Play
from bot.core.questions import ChoiceNeeded, Question, StatsNeeded
from rules.adventures.pieces import AdventureFile, PieceName, TaskPiece
from rules.calendar.events import CalendarEvent
from rules.campaigns import Campaign
from rules.characters import Character, Crew
from rules.dates.span_dates import SpanDates
from rules.dice import Dice
from rules.errors import Refusal
from rules.spans import DAY, YEAR
from rules.stores.records import Storehouse
from rules.stores.stock import Stock
from rules.stores.upkeep import Upkeep
from rules.tasks import team
from rules.tasks.task import Status
from storage.scratch import ONLY_ID, ScratchCampaign
from storage.unit import Unit

T = TypeVar("T")
MAX_YEARS = 200
MOST_POINTS = 400  # of a good's course; a longer run is noted every few days
Holding = tuple[str, str]  # a store's key, and a good


@dataclass
class WantInRun:
    """What some people lacked of one good, in a whole run. Days are counted from 1."""

    first_day: int
    times: int = 0
    missing: int = 0


@dataclass
class Work:
    batches: int = 0
    stalled_days: int = 0
    lacked: set[str] = field(default_factory=set)
    done_on: int | None = None


@dataclass
class Run:
    dates: SpanDates
    days: list[int]  # on which the stores were noted
    stock: list[dict[Holding, int]] = field(default_factory=list)  # for each of those days
    store_names: dict[str, str] = field(default_factory=dict)
    came: Counter[Holding] = field(default_factory=Counter)
    went: Counter[Holding] = field(default_factory=Counter)
    wants: dict[tuple[str, Holding], WantInRun] = field(
        default_factory=dict
    )  # by whom, and of what
    work: dict[str, Work] = field(default_factory=lambda: defaultdict(Work))
    # Mean levels, by crew or NPC and by skill.
    levels_before: dict[tuple[str, str], float] = field(default_factory=dict)
    levels: dict[tuple[str, str], float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def note_stock(self, until: int, held: dict[Holding, int]) -> None:
        """The stores were like this on each day that is not yet noted, up to that one."""
        while len(self.stock) < len(self.days) and self.days[len(self.stock)] <= until:
            self.stock.append(held)


class Simulator:
    def __init__(self, file: AdventureFile, span: str) -> None:
        self.file, self.span = file, span
        self._answers: dict[str, str] = {}
        self._notes = [f"In {each}" for each in file.remarks]
        self._notes += [f"Not read, in {each}" for each in file.left_out]

    def play(self, dice: Dice, on_progress: Callable[[float], None]) -> Run:
        with closing(ScratchCampaign()) as campaign:
            act = partial(self._act, campaign, dice)
            act(self._import)
            act(self._open_setting)
            for piece in self.file.pieces:
                if isinstance(piece, TaskPiece) and piece.kind == "project" and not piece.races:
                    act(partial(self._start, piece.label), f"{piece.label}: ")
            run: Run = act(self._begin)
            while len(run.stock) < len(run.days):
                act(partial(_play_on, run, on_progress))
            run.levels, run.notes = act(_levels), [*self._notes, *run.notes]
            return run

    def _act(
        self, campaign: ScratchCampaign, dice: Dice, action: Callable[[Play], T], about: str = ""
    ) -> T:
        def as_gm(unit: Unit) -> T:
            play = Play(unit, dice)
            play.dice, play.answers = dice, self._answers  # nothing here is limited by its effort
            return action(play)

        while True:
            try:
                return campaign.write(as_gm)
            except ChoiceNeeded as question:
                self._answer(question, about)
            except StatsNeeded as question:
                stats = ", ".join([*question.skills, *question.attributes, *question.for_defaults])
                who = question.character_name
                raise Refusal(f"{about}{who} lacks {stats}. Add that to the file.") from None
            except Question:
                raise Refusal(f"{about}Give it a skill, and points or a duration.") from None
            except Refusal as refusal:
                raise Refusal(f"{about}{refusal}") from None

    def _answer(self, question: ChoiceNeeded, about: str) -> None:
        """A question's last choice leaves things as they were written. The report names it."""
        options = list(question.options)
        picked = opening.BRING_TOO if opening.BRING_TOO in options else options[-1]
        self._answers[question.key] = str(options.index(picked))
        self._notes.append(f"{about}{question.prompt} I took “{picked}”.")

    def _import(self, play: Play) -> None:
        play.records.save(Campaign(name=self.file.name, gm_ids=(ONLY_ID,)))
        importing.load(play, self.file)

    def _open_setting(self, play: Play) -> None:
        """Without the pieces that an event opens when its day comes."""
        adventure = lookup.named(play, self.file.name)
        labels = [each.label for each in self.file.pieces if each.label.is_setting]
        later = {
            label
            for piece in self.file.pieces
            if piece.kind == "event" and piece.opens
            for label in lookup.labels_called(piece.opens, labels)
            if label != piece.label
        }
        left = opening.open_quietly(play, adventure, [each for each in labels if each not in later])
        self._notes += [each for each in left if each not in self._notes]

    def _start(self, label: PieceName, play: Play) -> None:
        (piece,) = lookup.prepared(play, lookup.named(play, self.file.name).key, [label])
        is_for_later = any(each.opens_key == piece.key for each in play.records.all(CalendarEvent))
        if not (piece.made or is_for_later):
            opening.open_piece(play, piece)

    def _begin(self, play: Play) -> Run:
        events = (each for each in play.records.all(CalendarEvent) if each.stores or each.opens)
        if not any((snapshot.projects(play), play.records.all(Upkeep), list(events))):
            raise Refusal(
                f"{self.file.name} has nothing that time would change. Add a ## Project: or an "
                "## Upkeep:, and see it with spadework adventure."
            )
        last = dates.span_to(play, self.span) // DAY
        if not 1 <= last <= MAX_YEARS * 366:
            raise Refusal(f"Give --for from 1 day to {MAX_YEARS} years.")
        days = [*range(0, last, -(-last // MOST_POINTS)), last]
        run = Run(dates_from_now(play), days, levels_before=_levels(play))
        run.notes += [
            f"{each.name} has no leader, so its progress is halved. Give it an NPC as leader."
            for each in snapshot.projects(play)
            if team.needs_leader(each) and not each.leader
        ]
        run.note_stock(0, _held(play))
        run.store_names = _store_names(play)
        return run


def _play_on(run: Run, on_progress: Callable[[float], None], play: Play) -> None:
    """A year at a time, or up to an event that opens something."""
    gone, last = (play.now - run.dates.start) // DAY, run.days[-1]
    held = _held(play)

    def watch(day: int, stock: Stock) -> None:
        """Days on which nothing happens are skipped, and keep what the day before had."""
        nonlocal held
        run.note_stock(gone + day - 1, held)
        held = held | stock.holdings()
        run.note_stock(gone + day, held)
        on_progress((gone + day) / last)

    span = min((last - gone) * DAY, YEAR)
    _count(run, TimeAhead(play, SpanToPlay(span, on_stock=watch)).live(), gone)
    run.store_names = _store_names(play)


def _count(run: Run, report: SpanReport, gone: int) -> None:
    for task, done in report.projects:
        work = run.work[task.name]
        work.batches = task.batches
        work.done_on = gone + done.last_day if task.status is Status.DONE else None
        if done.output:
            work.stalled_days += done.output.stalled_days
            work.lacked.update(done.output.lacked)
    for store, line in report.stores.lines if report.stores else ():
        for good, amount in line.amounts:
            (run.came if amount > 0 else run.went)[store.key, good] += abs(amount)
    for each in report.stores.reports if report.stores else ():
        for shortage in each.shortages:
            day = shortage.first_day - run.dates.start // DAY + 1
            for good, missing in shortage.missing:
                want = run.wants.setdefault(
                    (shortage.who.name, (shortage.store, good)), WantInRun(day)
                )
                want.times += shortage.times
                want.missing += missing
    came = report.came.events if report.came else ()
    run.notes += [f"{each.event.name}: {each.opening}" for each in came if each.opening]


def _held(play: Play) -> dict[Holding, int]:
    return Stock(play.records.all(Storehouse)).holdings()


def _store_names(play: Play) -> dict[str, str]:
    keys = [each.key for each in play.records.all(Storehouse)]
    keys += [each.store for each in play.records.all(Upkeep)]
    return {key: keeping.title_of(keeping.name_of(play, key)) for key in keys}


def _levels(play: Play) -> dict[tuple[str, str], float]:
    """Of those who have the skill."""
    crews = {key: crew.name for crew in play.records.all(Crew) for key in crew.members}
    levels = defaultdict(list)
    for npc in play.records.all(Character):
        for skill in npc.skills:
            if skill.level is not None:
                levels[crews.get(npc.key, npc.name), skill.title].append(skill.level)
    return {each: fmean(levels[each]) for each in sorted(levels)}
