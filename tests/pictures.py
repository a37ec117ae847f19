"""Pictures of the simulated Discord, at the width of a phone."""

import contextlib
import json
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

from playwright.async_api import BrowserType

from bot.demo.people import Answer, Person

PHONE_WIDTH = 420


@contextlib.contextmanager
def _links_as_code(person: Person) -> Iterator[None]:
    """The simulator would draw a command's link as its raw id."""
    with contextlib.ExitStack() as patches:
        for messages in person.table.env.backend.messages.values():
            for message in messages.values():
                stored = json.dumps({"content": message.content, "embeds": message.embeds})
                drawn = json.loads(re.sub(r"<(/[a-z ]+):[0-9]+>", r"`\1`", stored))
                patches.enter_context(mock.patch.multiple(message, **drawn))
        yield


async def picture(
    person: Person,
    path: Path | str,
    *,
    dms: bool = False,
    form: Answer | None = None,
    height: int = 900,
) -> None:
    """Save the newest messages that someone sees in the channel or their DMs, or an open form."""
    table = person.table
    viewer = person.member.user if dms else person.member
    channel = person.member.user.dm_channel if dms else table.channel
    launch: Callable[..., Any] = BrowserType.launch

    def system_chromium(browser: BrowserType, **options: Any) -> Any:
        return launch(browser, **options | {"executable_path": shutil.which("chromium")})

    with mock.patch.object(BrowserType, "launch", system_chromium), _links_as_code(person):
        async with table.env.preview(
            channel, viewers=[viewer], layout="channel", width=PHONE_WIDTH, height=height
        ) as preview:
            target = form.result if form else channel.history(viewer=viewer)[-1]
            await preview.screenshot(path, target=target, mode="viewport", allow_incomplete=True)
