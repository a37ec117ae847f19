"""What a character has learned by working on a task, kept among their discoveries."""

from rules.marks import CharacterKey, Writing
from rules.model import Record
from rules.tasks.presets import has_own_ending
from rules.tasks.seen import News
from rules.tasks.task import Status, Task


class TaskFind(Record, stored_as="task_finds"):
    """It holds what the table was told, so a false one looks like a true one."""

    character: CharacterKey
    task_name: Writing
    goal: Writing  # empty for the task's ending
    text: Writing
    order: int  # later ones are greater

    @property
    def shelf(self) -> str:
        return finds_shelf(self.character)


def finds_shelf(character_key: str) -> str:
    return f"finds:{character_key}"


def news_so_far(task: Task) -> list[News]:
    """All that the table has been told of its milestones, its goals and its ending."""
    news = [News(kind="milestone", text=m.text) for m in task.milestones if m.reached]
    news += [News(kind="goal", name=goal.name, text=goal.text) for goal in task.goals if goal.found]
    # A GM who ends a task with its goals unfound keeps its ending back too.
    if task.status is Status.DONE and not (task.left or task.hopeless):
        news.append(News(kind="done", text=task.false_result or task.ending))
    return news


def finds_on(task: Task) -> list[News]:
    """The news that is worth keeping: goals, and an ending that the GM wrote."""
    kinds = ("goal", "done") if has_own_ending(task) else ("goal",)
    return [news for news in news_so_far(task) if news.kind in kinds]
