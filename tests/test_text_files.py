import pytest

from readers.text_files import text_of
from rules.errors import Refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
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
def test_a_file_gives_its_text_however_it_was_saved(text, encoding):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("declared", "name"),
    [("Windows-1251", "Иван"), ("koi8-r", "Иван"), ("cp1250", "Łukasz"), ("iso-8859-2", "Łukasz")],
)
@pytest.mark.parametrize("padding", [0, 30_000])
def test_xml_may_be_in_the_code_page_that_it_declares_or_in_utf_8(declared, name, padding):
    text = f'<?xml version="1.0" encoding="{declared}"?><a>{"<b>1</b>" * padding}{name}</a>'
    assert text_of(text.encode(declared)) == text_of(text.encode()) == text


def test_an_empty_file_is_empty_text():
    assert text_of(b"") == ""


def test_a_file_that_is_not_text_is_refused():
    with pytest.raises(Refusal, match="not plain text"):
        text_of(bytes(range(32)))
