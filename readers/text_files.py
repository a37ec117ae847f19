"""The one place where an uploaded file's bytes become text. Call it in the worker process."""

from rules.errors import Refusal

# A short file has too few accents to tell one Windows code page from another, so only one is tried.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def text_of(data: bytes) -> str:
    """The text of a file saved in Unicode or Windows-1252, less any byte order mark."""
    import chardet  # its tables would swell the idle bot

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if not found["encoding"]:
        raise Refusal("That file is not plain text. If it should be, save it as UTF-8.")
    return data.decode(found["encoding"], errors="replace")
