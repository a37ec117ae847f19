from pathlib import Path

from bot.cogs.adventures.actions.files import read

HEIST = (Path(__file__).parent / "heist.md").read_text(encoding="utf-8")


def pieces_in(text):
    file = read(text if isinstance(text, bytes) else text.encode())
    assert not isinstance(file, list), file
    return {piece.name: piece for piece in file.pieces}


def upload(text=HEIST):
    return "notes.md", text.encode()
