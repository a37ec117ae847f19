"""Having the worker answer a GM's question about a task."""

from bot.actions.tasks.forecasts import Query
from bot.runtime.worker import WorkerProcess
from bot.views.gm import forecasts as views
from bot.views.parts import Message
from rules.errors import Refusal


async def forecast(worker: WorkerProcess, query: Query) -> Message:
    job = "bot.charts.tasks:forecast_with_chart"
    return views.forecast(query, *await worker.run(job, query.task.name, query.question))


async def forecast_of_new(worker: WorkerProcess, query: Query) -> Message:
    """The task is made by now, so a refusal must not read as if it were not."""
    try:
        return await forecast(worker, query)
    except Refusal as refusal:
        return views.not_made(query.task, str(refusal))
