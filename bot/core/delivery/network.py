"""The ways in which a request to Discord can fail, and how long it may take."""

import aiohttp
import discord

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
OPENING_DMS_TOO_FAST = 40003
LONGEST_TRANSFER = 15  # times the patience, for the largest file over a slow link


def set_deadlines(patience: float) -> None:
    """Give up on any request that meets this many seconds of silence. Call it before logging in.

    This must be done beneath discord.py, which has no such option.
    """
    aiohttp.client.DEFAULT_TIMEOUT = aiohttp.ClientTimeout(  # type: ignore[misc]
        total=patience * LONGEST_TRANSFER, connect=patience, sock_read=patience
    )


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
