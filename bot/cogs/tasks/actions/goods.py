"""What tasks use and yield: setting that up, and moving the goods when they are played by hand."""

from collections.abc import Collection, Iterator

from bot.cogs.stores.actions import keeping
from bot.cogs.stores.actions.goods import KnownGoods, names_goods
from bot.cogs.tasks.actions.abilities import muster
from bot.cogs.tasks.actions.scheduling import unfinished
from bot.core.play import Play
from bot.core.questions import ask
from rules.calendar.projects import round_length, schedule_of
from rules.characters import Character
from rules.errors import Refusal
from rules.spans import HOUR, WORKING_DAY
from rules.stores.amounts import Amount, amounts_text
from rules.stores.events import PurseClosed
from rules.stores.records import COMMON, Storehouse
from rules.stores.stock import Stock
from rules.tasks import team
from rules.tasks.batches import Batches, cause_of
from rules.tasks.odds import mean_progress
from rules.tasks.options import TaskOptions
from rules.tasks.reports import BatchSpoiled
from rules.tasks.task import MAX_REPEAT, Preset, Status, Task, TaskPlan, Visibility
from rules.text.names import counted, listed

_DAYS_A_YEAR = 365


def with_goods_named(play: Play, options: TaskOptions) -> TaskOptions:
    """With each good as the campaign knows it, and any doubtful number settled."""
    typed = {name: text for name in ("uses", "yields") if (text := getattr(options, name))}
    if not typed:
        return options
    known = KnownGoods(play)
    return options.but(**{name: amounts_text(known.recipe(text)) for name, text in typed.items()})


def with_store(play: Play, task: Task, typed: str | None, worker: Character | None = None) -> Task:
    """Work that repeats, and is for one player's character, may well be their paid job."""
    if typed:
        return _using(play, task.but(lacks=()), keeping.store_named(play, typed))
    if worker and worker.owner_id and task.yields and task.repeats:
        stores = {f"{worker.name}'s purse": worker.key, "The common store": COMMON}
        prompt = f"Where do {amounts_text(task.yields)} go?"
        return _using(play, task, stores[ask(play, prompt, list(stores))])
    return task


def _using(play: Play, task: Task, store: str) -> Task:
    keeping.rely_on_owner(play, store)
    return task.but(store=store, store_owner=keeping.name_of(play, store).owner)


def require_sound(play: Play, task: Task) -> None:
    if (task.uses or task.yields or task.repeats) and task.race:
        raise Refusal("A rival only races. Leave out uses, yields and repeat.")
    if task.repeats and task.makes:
        raise Refusal("A book is written once. Leave out repeat.")
    if task.repeat is not None and task.repeat <= task.batches:
        raise Refusal(
            f"{task.name} has made {counted(task.batches, 'batch', 'batches')} already, and repeat "
            "counts those too. Give more, or use Finish on its card."
        )
    if task.repeat is None:
        if waiting := [t.name for t in unfinished(play) if task.key in schedule_of(t).after]:
            raise Refusal(
                f"If {task.name} repeats forever, {listed(waiting)} would wait for ever. First "
                "change that with the “after” option of /task set."
            )
        _require_large_batch(play, task)


def _require_large_batch(play: Play, task: Task) -> None:
    if task.interval < HOUR:
        return
    abilities = muster(play, task).abilities.values()
    a_round = sum(mean_progress(*team.true_numbers(task, each)) for each in abilities)
    yearly = a_round * WORKING_DAY / round_length(task) * _DAYS_A_YEAR / task.set_total
    if yearly > MAX_REPEAT:
        raise Refusal(
            f"A batch of {counted(task.set_total, 'point')} is so small that {task.name} would "
            f"repeat about {round(yearly, -3):,.0f} times a year. Make it 100 times as large, "
            "with 100 times the goods: the output is the same."
        )


def stock_for(play: Play, task: Task) -> Stock:
    """A task with no goods costs no query."""
    has_goods = task.uses or task.yields or task.taken
    return keeping.stock_of(play, task.store_in_use) if has_goods else Stock()


def keep(play: Play, task: Task, stock: Stock, *, tell_table: bool = False) -> None:
    """A task's own post usually tells of the common store, and this of any other."""
    changes = list(stock.close(play.now))
    keeping.keep(play, changes)
    for store, page in changes:
        if tell_table or store.key != COMMON:
            name, (line,) = keeping.name_of(play, store.key), page.lines
            keeping.tell(play, name, line.amounts, line.cause, task.channel_id)


def tell_of_spoiling(play: Play, task: Task) -> None:
    """On a blind task the store does not show it. Call this before the task is saved."""
    if task.spoiled and task.visibility is Visibility.BLIND and task.repeats:
        before = play.records.get(Task, task.key)
        if before and before.spoiled < task.spoiled:
            play.tell_gms(BatchSpoiled(task_name=task.name, goods=task.yields))


def offer_back(play: Play, task: Task) -> None:
    """A task that is abandoned gives nothing back, unless the GM says so."""
    back, lost = "Put it back in the store", "It is lost"
    prompt = f"{task.name} has taken {amounts_text(task.taken)}. What becomes of that?"
    if task.taken and ask(play, prompt, [lost, back]) == back:
        keeping.move(play, task.store_in_use, task.taken, cause_of(task), task.channel_id)


def leave_purses(play: Play, keys: Collection[str]) -> None:
    """Work that used a deleted character's purse waits for the GM."""
    for task in play.records.mentioning(Task, keys):
        if task.store in keys:
            play.records.save(left := task.without_purse())
            if left.status is Status.PAUSED:
                play.card(task)
                play.tell_gms(PurseClosed(name=task.name, is_upkeep=False))


@keeping.on_goods_in
def _start_again(play: Play, store: Storehouse) -> None:
    """So that a card no longer says stalled. What this action has saved is already right."""
    for task in unfinished(play, only=lambda task: task.lacks and task.store_in_use == store.key):
        is_saved = task.last_entry == play.caller.interaction_id
        if not is_saved and Batches(task, Stock([store])).has_goods():
            schedule = task.schedule and task.schedule.but(stalled_for=())
            play.records.save(task.but(lacks=(), schedule=schedule))
            play.card(task)


@names_goods
def _goods(play: Play) -> Iterator[Amount]:
    plans: list[TaskPlan] = [*unfinished(play), *play.records.all(Preset)]
    for plan in plans:
        yield from (*plan.uses, *plan.yields)
