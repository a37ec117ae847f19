import json

import pytest

from bot.cli import main
from readers.text_files import decodings_to_confirm, text_of
from rules.errors import Refusal
from tests.tables import restart


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "text",
    [
        "José\nST 10",
        "Inês: ST 11, Masonry–12",
        "eels: They’re at the café.",
        '<?xml version="1.0" encoding="iso-8859-1"?><name>Søren Ñuño</name>',
        pytest.param("plain words\n" * 30_000 + "Zoë at last", id="one late accent"),
    ],
)
def test_unicode_is_read_with_no_question(text, encoding):
    assert text_of(text.encode(encoding)) == text
    assert not decodings_to_confirm(text.encode(encoding))


@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        ("Inês: Masonry–12", "cp1252"),
        ("Łukasz Żółć", "cp1250"),
        ("Пётр Ключник", "cp1251"),
        ("Пётр Ключник", "koi8-r"),
        ("佐藤 花子のシート", "shift_jis"),
        ("Γιώργος Παπάς", "cp1253"),
    ],
)
def test_the_true_reading_of_a_code_page_is_among_those_offered(line, encoding):
    offered = decodings_to_confirm(f"{line}\r\nST 10\r\n".encode(encoding))
    assert (line,) in [each.lines for each in offered]


@pytest.mark.parametrize("name", ["José", "Пётр Ключник", "佐藤 花子"])
def test_a_stray_byte_spoils_only_itself_and_is_shown(name):
    data = f"{name}\nST 10\nTraps".encode() + b"\x9612\n"
    assert text_of(data) == f"{name}\nST 10\nTraps\ufffd12\n"
    assert decodings_to_confirm(data)[0] == ("UTF-8", ("Traps\ufffd12",))


@pytest.mark.parametrize(
    ("declared", "name"),
    [("Windows-1251", "Иван"), ("koi8-r", "Иван"), ("cp1250", "Łukasz"), ("iso-8859-2", "Łukasz")],
)
@pytest.mark.parametrize("padding", [0, 30_000])
def test_xml_may_be_in_the_code_page_that_it_declares_or_in_utf_8(declared, name, padding):
    text = f'<?xml version="1.0" encoding="{declared}"?><a>{"<b>1</b>" * padding}{name}</a>'
    assert text_of(text.encode()) == text
    assert any(name in each.lines[0] for each in decodings_to_confirm(text.encode(declared)))


def test_an_empty_file_is_empty_text():
    assert text_of(b"") == ""


def test_a_file_that_is_not_text_is_refused():
    with pytest.raises(Refusal, match="not plain text"):
        text_of(bytes(range(32)))


NAME = "Пётр Ключник"
SHEET = f"{NAME}\nST 11, DX 12\nSkills: Карманное воровство-14\n"
ADVENTURE = f"# {NAME}\n\n## Task: Дверь в подвал\n- skill: Lockpicking\n- points: 40\n"
LIBRARY = {"version": 5, "rows": [{"id": "s1", "name": NAME, "difficulty": "iq/a"}]}


@pytest.mark.parametrize(
    ("command", "text", "listing"),
    [
        ("/character import npc:true", SHEET, "/character list"),
        ("/source import", f"Name: {NAME}\nTime: 2h\nTopics:\nключ: Он в бочке.", "/source list"),
        ("/adventure import", ADVENTURE, "/adventure show"),
        ("/skill load", json.dumps(LIBRARY, ensure_ascii=False), "/skill list"),
    ],
)
async def test_a_file_in_a_code_page_is_shown_and_saved_on_one_tap(table, command, text, listing):
    asked = await table.gm.type(command, file=("a.txt", text.encode("cp1251")))
    assert "I read it as Windows-1251" in asked.text
    assert NAME in asked.text
    assert not asked.public
    assert NAME not in (await table.gm.type(listing)).text
    await restart(table)
    assert not (await table.gm.tap("That is right")).refused
    assert NAME in (await table.gm.type(listing)).text


async def test_another_reading_can_be_picked_and_outlasts_the_next_question(table):
    block = "Time: 2h\nTopics:\nInês - She hid the key.\n"
    await table.gm.type("/source import name:Diary", file=("a.txt", block.encode("cp1252")))
    asked = table.gm.answers[-1]
    await table.gm.tap("That is right" if "Inês" in asked.text else "Inês")
    await table.gm.tap("Continue")
    assert "Inês" in (await table.gm.fill()).text


async def test_a_cancelled_reading_saves_nothing(table):
    await table.gm.type("/character import", file=("a.txt", SHEET.encode("cp1251")))
    await table.gm.tap("Cancel")
    assert NAME not in (await table.gm.type("/character list")).text


@pytest.mark.parametrize(("command", "text"), [("sheet", SHEET), ("adventure", ADVENTURE)])
@pytest.mark.parametrize("encoding", ["cp1251", "utf-8"])
def test_the_terminal_says_a_guess_on_stderr(tmp_path, capsys, command, text, encoding):
    (file := tmp_path / "a.md").write_bytes(text.encode(encoding))
    assert main([command, str(file)]) == 0
    out, err = capsys.readouterr()
    assert NAME in out
    assert ("Windows-1251" in err and NAME in err) if encoding == "cp1251" else not err
