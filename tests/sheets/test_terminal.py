import io
import json
from pathlib import Path

from bot.cli import main

ZOE = str(Path(__file__).parent / "samples" / "zoe.gcs")


def test_a_sheet_is_printed_as_text_or_json(capsys):
    assert main(["sheet", ZOE]) == 0
    assert "  Lockpicking/TL3-13 [4]\n" in capsys.readouterr().out
    assert main(["sheet", ZOE, "--json"]) == 0
    sheet = json.loads(capsys.readouterr().out)
    assert (sheet["name"], sheet["attributes"]["Per"]) == ("Zoë Marrow", 13)
    assert [(s["name"], s["specialization"], s["level"], s["points"]) for s in sheet["skills"]] == [
        ("Lockpicking", None, 13, 4),
        ("Fast-Talk", None, 12, 2),
        ("Area Knowledge", "Saltmarsh", 12, 1),
    ]
    assert [spell["name"] for spell in sheet["spells"]] == ["Light"]
    assert sheet["traits"][0] == {"name": "Charisma", "level": 3}


def test_a_refusal_is_printed_with_a_failing_exit(tmp_path, capsys):
    (tmp_path / "sheet.gcs").write_bytes(b"%PDF-1.7")
    for name, cause in (("sheet.gcs", "PDF"), ("missing.gcs", "Could not open")):
        assert main(["sheet", str(tmp_path / name)]) == 1
        assert cause in capsys.readouterr().err


def test_a_name_is_printed_on_a_terminal_that_has_only_ascii(monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    assert main(["sheet", ZOE]) == 0
    assert terminal.buffer.getvalue().startswith(rb"Zo\xeb Marrow")
