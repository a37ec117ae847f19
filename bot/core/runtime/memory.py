"""Keeping the running bot small, and its garbage cheap to collect."""

import ctypes
import gc
import platform

_NEVER = 1 << 30
_LARGE = 1 << 20  # bytes; well over the 256 KiB that asyncio takes for each read of a socket
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call before any thread starts. A thread's own heap cannot be trimmed in full."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)
        _glibc.mallopt(_M_MMAP_THRESHOLD, _LARGE)  # so these go back as soon as they are free


def settle() -> None:
    """Call once all is loaded. That stays for good, and need not be searched for garbage again."""
    gc.collect()
    gc.freeze()
    # At the usual 700, collecting takes a tenth of a busy bot's time. Full collections stop every
    # thread, so they are left to `tidy`.
    gc.set_threshold(5000, 10, _NEVER)
    trim()


def tidy() -> None:
    gc.collect()
    trim()


def trim() -> None:
    """Hand freed memory back to the system. glibc would keep all that a large import once used."""
    if _glibc:
        _glibc.malloc_trim(0)
