"""The one place where an uploaded file's bytes become text. Call it in the worker process."""

import re

from rules.errors import Refusal

# A short file has too few accents to tell one Windows code page from another, so only one is tried.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# XML may name another. chardet believes it, unless the file is really in UTF-8.
_DECLARED = re.compile(
    rb"(?i)<\?xml[^>]{1,60}encoding ?= ?['\"]"
    rb"((?:windows-|cp)125[0-8]|koi8-[ru]|iso-8859-(?:[2-9]|1[03-6]))['\"]"
)


def text_of(data: bytes) -> str:
    """The text of a file saved in Unicode, Windows-1252 or the code page that its XML names."""
    import chardet  # its tables would swell the idle bot

    encodings = (*_ENCODINGS, *map(bytes.decode, _DECLARED.findall(data[:200])))
    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1)
    if not found["encoding"]:
        raise Refusal("That file is not plain text. If it should be, save it as UTF-8.")
    return data.decode(found["encoding"], errors="replace")
