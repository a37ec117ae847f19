"""The ways in which a request to Discord can fail, and how long it may take."""

import contextlib
from collections.abc import Iterator

import aiohttp
import discord

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
OPENING_DMS_TOO_FAST = 40003
LONGEST_TRANSFER = 15  # times the patience, for the largest file over a slow link


@contextlib.contextmanager
def deadlines(patience: float) -> Iterator[None]:
    """A client that logs in inside this gives up on any request after this many seconds of silence.

    discord.py has no such option, so its session takes it from aiohttp's default. That is then put
    back, for the sake of a program around the bot.
    """
    usual = aiohttp.client.DEFAULT_TIMEOUT
    aiohttp.client.DEFAULT_TIMEOUT = aiohttp.ClientTimeout(  # type: ignore[misc]
        total=patience * LONGEST_TRANSFER, connect=patience, sock_read=patience
    )
    try:
        yield
    finally:
        aiohttp.client.DEFAULT_TIMEOUT = usual  # type: ignore[misc]


def is_refusal(error: BaseException) -> bool:
    """Whether Discord said no. Other trouble passes, and the request may even have worked."""
    return (
        isinstance(error, discord.HTTPException)
        and 400 <= error.status < 500
        and error.status not in (408, 429)
        and error.code != OPENING_DMS_TOO_FAST
    )


def refusal_code(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) and is_refusal(error) else None
