"""Adventure files: a GM's notes in Markdown. Reading and writing them belongs in the worker."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.errors import Refusal

MAX_FILE = 2**20
MAX_ZIP = 10 * 2**20  # with its pictures
MAX_FILES = 500
MAX_PIECES = 2_000  # and parts
MAX_SCENES = 5_000
MAX_MISTAKES = 1_000


def is_zip(file_name: str) -> bool:
    return file_name.lower().endswith(".zip")


def check_size(size: int, file_name: str) -> None:
    if is_zip(file_name) and size > MAX_ZIP:
        raise Refusal("That zip is over 10 MiB. Take out the pictures, which I do not use.")
    if not is_zip(file_name) and size > MAX_FILE:
        raise Refusal(
            "That file is over 1 MiB. Take out any pictures, or split it into two adventures."
        )


class Mistake(NamedTuple):
    line: int
    cause: str
    file: str = ""  # in a zip


class Unreadable(Exception):
    """A mistake after which nothing more of the file can be trusted."""

    def __init__(self, line: int, cause: str) -> None:
        self.mistake = Mistake(line, cause)


class Mistakes(list[Mistake]):
    file = ""  # of a zip, the one that is being read

    def add(self, line: int, cause: str) -> None:
        if len(self) >= MAX_MISTAKES:
            raise Unreadable(line, f"I stopped here, after {MAX_MISTAKES:,} mistakes.")
        cause = cause if len(cause) <= 300 else f"{cause[:80]}…{cause[-219:]}"
        self.append(Mistake(line, cause, self.file))

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Note a refusal as a mistake on this line, and carry on after the block."""
        try:
            yield
        except Refusal as refusal:
            cause = re.sub(r"^Line [0-9]+(:?) ", lambda n: "" if n[1] else "This ", str(refusal))
            self.add(line, cause[0].upper() + cause[1:])
