"""What would make a simulation's figures surprising is said before them."""

from bot.cli import main

NOTES = """## Stores
- 900 food
- a longship

## Project: Nets
- points: 50
- crew: 6 x ST 10
- yields: 1 food
- repeat: forever
"""


def test_an_unread_store_and_a_missing_leader_come_before_the_figures(tmp_path, capsys):
    (path := tmp_path / "skerry.md").write_text(NOTES, encoding="utf-8")
    assert not main(["simulate", str(path), "--for", "3 days"])
    notes = capsys.readouterr().out.partition("At the start")[0]
    assert "as in 1 longship" in notes
    assert "Nets has no leader, so its progress is halved" in notes
