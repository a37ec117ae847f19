"""Opening a file that is named on the command line."""

import sys
from pathlib import Path

from readers.text_files import decodings_to_confirm
from rules.errors import Refusal


def bytes_of(path: Path, limit: int) -> bytes:
    """One byte more than the limit at most. A guess at the encoding is said on stderr."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"Could not open {path}: {error.strerror}.") from None
    for likeliest in decodings_to_confirm(data)[:1]:
        print(f"{path}: {likeliest.notice}:", *likeliest.lines, sep="\n  ", file=sys.stderr)
        print("If that is wrong, save the file as UTF-8.", file=sys.stderr)
    return data
