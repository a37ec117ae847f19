"""Luck on a worker's own roll."""

from bot.cogs.rolls.actions import luck
from bot.cogs.tasks.actions import find, goods, saving, setbacks
from bot.core.play import Play
from rules.characters import Character
from rules.errors import Refusal
from rules.tasks.luck import failure_in, is_ruled_on, with_luck
from rules.tasks.reports import Worked
from rules.tasks.task import Status, Visibility


def use_luck(play: Play, entry_id: int) -> None:
    entry = luck.entry_of(play, entry_id)
    worked = next(event for event in entry.events if isinstance(event, Worked))
    failure = failure_in(worked)
    if failure is None:
        raise Refusal(luck.NOT_OFFERED)
    who = luck.whose(play, [worked.actor_key or ""])
    task = find.by_key(play, worked.task_key)
    lucky = luck.spend(play, who, entry, failure.roll.dice)
    if task.status is not Status.LIVE:
        raise Refusal(f"The GM has paused {task.name}. Tap Luck when they resume it.")
    if task.visibility is Visibility.BLIND:
        raise Refusal(f"Only the GM sees the rolls of {task.name} now, so that one stands.")
    if task.worker(who.key) is None:
        raise Refusal(f"{who.name} has left {task.name}, so that roll stands.")
    if is_ruled_on(task, failure):
        raise Refusal("The GM has ruled on that roll, so it stands.")
    stock = goods.stock_for(play, task)
    task, again = with_luck(task, worked, failure, lucky, play.dice, stock)
    play.announce(again, about=task, channel_id=task.channel_id)
    task = saving.save(play, task, stock=stock)
    if again.setback_averted and task.awaits_setback:  # the GM was asked only about the first
        play.tell_gms(setbacks.due(task))


@luck.has_a_roll_of.register
def _has_a_roll_of(worked: Worked, who: Character) -> bool:
    is_actor = worked.order == "work" and worked.actor_key == who.key
    return is_actor or any(hand.ability.name == who.name for hand in worked.hands)
