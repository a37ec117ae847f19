"""Charts. The modules of this package import Matplotlib, so only the worker process loads them."""

MAX_ALT_TEXT = 1024  # Discord's limit on an attachment's description
