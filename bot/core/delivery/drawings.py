"""Adding a chart to a post as it is sent, so that no picture is ever stored."""

from bot.core.messages.parts import Chart, File, Message
from bot.core.runtime.worker import WorkerProcess
from rules.errors import Refusal


async def illustrated(message: Message, worker: WorkerProcess) -> Message:
    """If the chart cannot be made, the words still go."""
    drawing = message.drawing
    if drawing is None:
        return message
    try:
        chart: Chart = await worker.run(drawing.target, *drawing.args)
    except Refusal:
        return message
    return message.but(files=[*message.files, File(drawing.name, chart.png, chart.alt)])
