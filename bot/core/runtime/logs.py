"""The host's log, which the token and the game's secrets never reach."""

import logging
import re
import sys
import traceback
from typing import Any

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.runtime.config import Settings
from storage.engine import cause_of


class Discreet(logging.Formatter):
    """Shows where an error came from, but not its message, which can quote a record or a form."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%d %H:%M:%S", "{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have left the whole message there
        if record.name == "asyncio":  # its later lines describe the error
            record.msg = str(record.msg).partition("\n")[0]
        return super().format(record).replace(self._token, "[token]")

    def formatException(self, info: Any) -> str:  # noqa: N802
        error = info[1]
        if isinstance(error, SQLAlchemyError):
            return f"{type(error).__name__}: {cause_of(error)}"
        frames = "".join(traceback.format_tb(info[2]))
        return f"Traceback (most recent call last):\n{frames}{described(error)}"


def described(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, discord.HTTPException):
        # Discord names each field that it refused, and may then quote what was in it.
        fields = re.findall(r"(?m)^In ([\w.]+):", error.text)
        return f"{name}: status {error.status}, code {error.code} {' '.join(fields)}".strip()
    return f"{name}: {error.strerror}" if isinstance(error, OSError) and error.strerror else name


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Discreet(settings.token()))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.raiseExceptions = False  # on a full disk it would print each record's raw arguments
    silence_voice_warnings()


def silence_voice_warnings() -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
