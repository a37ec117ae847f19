"""Having the worker answer a GM's question about a task."""

from bot.cogs.tasks.actions.forecasts import Query
from bot.cogs.tasks.gm_views import forecasts as views
from bot.core.messages.parts import Message
from bot.core.runtime.worker import WorkerProcess
from rules.errors import Refusal


async def forecast(worker: WorkerProcess, query: Query) -> Message:
    job = "bot.cogs.tasks.charts:forecast_with_chart"
    return views.forecast(query, *await worker.run(job, query.task.name, query.question))


async def forecast_of_new(worker: WorkerProcess, query: Query) -> Message:
    """The task is made by now, so a refusal must not read as if it were not."""
    try:
        return await forecast(worker, query)
    except Refusal as refusal:
        return views.not_made(query.task, str(refusal))
