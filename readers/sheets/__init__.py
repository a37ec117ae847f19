"""Readers of character sheets. `text` is light; `files` belongs in the worker process."""

from rules.errors import Refusal

MAX_FILE_MIB = 10


def check_size(size: int) -> None:
    if size > MAX_FILE_MIB * 2**20:
        raise Refusal(
            f"That file is over {MAX_FILE_MIB} MiB. Remove its portrait and save it again, "
            "or paste the character's stats as text."
        )
