import json
import random
import re

import pytest

from bot.cli import main
from bot.cogs.adventures.actions.files import read
from bot.cogs.adventures.commands.adventures import shipped
from readers.adventures import MAX_FILE, MAX_PIECES
from rules.adventures.pieces import KIND_TITLES
from rules.errors import Refusal
from tests.adventures.files import HEIST, pieces_in


def test_the_heist_is_read_as_written():
    file, pieces = read(HEIST.encode()), pieces_in(HEIST)
    assert (file.name, file.notes) == ("The Ashford Heist", "The party comes by boat.")
    assert pieces["Rumours"].passages[0].text == "Nobody has seen Lord Ashford since spring."
    door, library = pieces["Study door"], pieces["House library"]
    assert (door.skill, door.points, door.modifier) == ("Lockpicking", 1200, "dark -3")
    assert door.notes == "The butler has the key, if they think to ask."
    assert door.ending == 'It\'s open, and "Lord Ashford" is waiting.'
    assert [(m.place, m.text) for m in door.milestones] == [("40%", "The first pin sets.")]
    assert [(g.name, g.points) for g in pieces["Ask around"].goals] == [
        ("a boat", None),
        ("the guards", 15),
    ]
    assert [fact.margin for fact in pieces["Lord Ashford"].facts] == [-4, 2]
    assert (library.base_time, library.modifier, library.knows[1].modifier) == (4 * 3600, -2, 1)
    eels, dragons, spells = library.topics
    assert (eels.subjects, eels.modifier, dragons.present) == (("History",), 2, False)
    assert [(f.name, f.modifier) for f in spells.series][1] == ("Purify Water-13", -3)
    assert pieces["Porters"].squads[0].count == 4


def _lines(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)


def _as_tables(header):
    def table(found):
        rows = [f"| {row[2:].replace(': ', ' | ', 1)} |" for row in found[0].splitlines()]
        rows = [header, *rows] if header else rows
        return "\n".join([rows[0], "| --- | :-- |", *rows[1:], ""])

    return _lines(r"(?:^- .*: .*\n)+", table)


def _from_google_docs(text):
    text = re.sub(r"(?<=.)(?<!#)([-+\[\]#!.])", r"\\\1", text)
    text = re.sub(r"(?m)^(#+) (.*)", r"\1 **\2** {#some-anchor}", text)
    return re.sub(r"(?m)^- (.*)", r"* \1  ", text).replace("\n> ", "\n\\> ")


WAYS_OF_SAVING = {
    "upper case": _lines(r"^(##+ \w+:|### \w+$|- (?!a |the )[a-z ]+:)", lambda f: f[0].upper()),
    "lower case": _lines(r"^##+ \w+(:|$)(?<!Rumours)", lambda found: found[0].lower()),
    "stars": _lines("^- ", "* "),
    "pluses": _lines("^- ", "+ "),
    "dots": _lines("^- ", "•\t"),
    "dashes for bullets": _lines("^- ", "– "),
    "numbered": _lines("^- ", "1. "),
    "mixed bullets": _lines("^- (?=attribute|teaching)", "* "),
    "indented": _lines("^- ", "    - "),
    "no space after a bullet": _lines(r"^- (?=[a-z ]+:)", "-"),
    "no space after hashes": _lines("^(##+) ", r"\1"),
    "hard spaces": _lines(" ", "\xa0"),
    "bold names": _lines(r"^- ([^:\n]+):", r"- **\1**:"),
    "bold names and colons": _lines(r"^- ([^:\n]+):", r"- **\1:**"),
    "code": _lines(r"^- ([a-z ]+): (.*)", r"- `\1`: `\2`"),
    "en dashes": _lines(r"(?<=.)-(?=\d)", "–"),
    "minus signs": _lines(r"(?<= |\[)-(?=\d)", "−"),
    "em dashes": _lines(r"(?<= |\[)-(?=\d)", "—"),
    "a dash after the kind": _lines(r"^(##+ \w+):", r"\1 –"),
    "Google Docs": _from_google_docs,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "front matter": lambda text: f"---\ntitle: Notes\n# a remark\ntags: [gurps]\n---\n{text}",
    "links": _lines(r"(Porters|Study door)$", r"[[\1]]"),
    "links to headings": _lines(r"crew: Porters", "crew: [[#Crew: Porters]]"),
    "links with other words": _lines("the coast", "[[Places/Coast|the coast]]"),
    "callouts": _lines("^> ", "> [!read-aloud]\n> "),
    "tables": _as_tables("| Field | Value |"),
    "tables with no heading": _as_tables(""),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "trailing spaces": _lines("$", " \t"),
    "rules between pieces": _lines("^## ", "---\n\n## "),
    "rules straight after prose": _lines(r"^([A-Z].*\.)$", r"\1\n---"),
    "underlined headings": _lines("^## (.*)", r"\1\n---"),
    "wrapped": _lines(r"^(>|-)(.*(?:paid|came)) ", lambda f: f"{f[1]}{f[2]}\n{f[1].strip('-')}  "),
    "nested values": _lines(r"- skills: History, ", "- skills:\n  - History\n  - "),
    "comments": _lines("^(> .*)", r"\1 <!-- they must not hear this --> %%nor this%%"),
    "a piece commented out": lambda text: f"{text}\n<!--\n## Task: Old\n\n- points: 0\n-->\n",
    "thousands": _lines("1200", "1,200"),
}  # fmt: skip


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_each_way_of_saving_reads_the_same(way):
    saved = WAYS_OF_SAVING[way](HEIST)
    assert saved != HEIST
    assert read(saved.encode()) == read(HEIST.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_encoding_reads_the_same_with_curly_quotes(encoding):
    text = HEIST.replace("Porters", "Zoë’s porters").replace("crew: Zoë’s", "crew: Zoë's")
    pieces = pieces_in(text.replace("dark -3", "dark –3").encode(encoding))
    assert pieces["Drain the cellar"].crew == "Zoë’s porters"
    assert pieces["Study door"].modifier == "dark -3"


@pytest.mark.parametrize(
    "prose",
    ["A trap is armed.", "\n> [!secret]\n> A trap is armed.", "\n### Notes\n> A trap is armed."],
)
def test_prose_never_joins_what_players_are_told(prose):
    door = pieces_in(f"# A\n## Task: Door\n- points: 9\n> It opens.\n{prose}")["Door"]
    assert (door.ending, door.notes.endswith("A trap is armed.")) == ("It opens.", True)


MISTAKES = [
    ("- points: 20", "- pionts: 20", "Did you mean points?"),
    ("- points: 20", "- points: many", "not a whole number"),
    ("- points: 20", "- points: 0", "Keep it from 1"),
    ("- points: 20", "- visibility: murky", "open, quiet, blind"),
    ("- points: 20", "- after: Vault", "Only a project"),
    ("- points: 20", "- attribute: IQ", "on line 11 too"),
    ("- points: 20", "- bring a lamp", "is not a field"),
    ("- modifier: dark -3", "- modifier: dark 3", "has no sign"),
    ("- duration: 2 min", "- duration: soon", "not a span of time"),
    ("- preset: gather-streetwise", "- preset: gather-stretwise", "gather-streetwise"),
    ("- interval: hour", "- interval: minute", "an hour or more"),
    ("- 40%: The first pin sets.", "- 1300: The first pin sets.", "between 0 and the total"),
    ("- 40%: The first pin sets.", "- The first pin sets.", "needs points and then text"),
    ("- crew: Porters", "- crew: Portres", "Did you mean Porters?"),
    ("- after: Study door", "- after: Attic", "no Task called “Attic”"),
    ("- after: Study door", "- after: Drain the cellar", "in a circle"),
    ("## Task: Vault", "## Taks: Vault", "looks misspelt"),
    ("## Task: Vault", "## Task Vault", "Write a piece as"),
    ("## Task: Vault", "### Task: Vault", "two # marks"),
    ("## Task: Vault", "## Task: garden GATE", "used on line 9 too"),
    ("### Milestones", "### Milstones", "looks misspelt"),
    ("### Milestones", "## Milestones", "is a part"),
    ("### Milestones", "### Facts", "belongs under lore"),
    ("- commonness: -1", "- also called: The old lord", "used on line"),
    ("- +5: It is paste.", "- 5 men guard it.", "a margin and then its text"),
    ("- base time: 4h", "- base time: 4", "not a span of time"),
    ("- modifier: +2", "- reveals: Attic", "no Source called"),
    ("### Absent: dragons", "### Absent: Eels", "too. Keep one"),
    ("- 4 x ST 11, Masonry-10", "- Ulf", "no NPC called “Ulf”"),
    ("- 4 x ST 11, Masonry-10", "- 0 x ST 11", "from 1 up"),
    ("## Rumours", "```", "never ends"),
    ("## Rumours", "<!-- Rumours", "never ends"),
]


@pytest.mark.parametrize(("right", "wrong", "cause"), MISTAKES)
def test_a_mistake_is_named_with_its_line(right, wrong, cause):
    line = HEIST.splitlines().index(right) + 1
    mistakes = read(HEIST.replace(f"{right}\n", f"{wrong}\n", 1).encode())
    assert any(cause in each.cause for each in mistakes if each.line == line), mistakes


def test_a_heading_that_only_starts_like_a_kind_is_notes():
    file = read(f"{HEIST}\n## Project overview\nIt is a heist.\n## Trap: pit\n- depth: 3".encode())
    scenes = [piece.name for piece in file.pieces if piece.kind == "scene"]
    assert scenes == ["Rumours", "Project overview", "Trap: pit"]


def test_fields_that_prose_has_parted_from_the_rest_are_not_taken_for_notes():
    (mistake,) = read(b"# A\n## Task: Door\n- points: 9\n\nProse.\n\n- visibility: blind")
    assert (mistake.line, "first list" in mistake.cause) == (7, True)


def test_the_terminal_lists_every_mistake_at_once(tmp_path, capsys):
    path = tmp_path / "heist.md"
    path.write_text(
        HEIST.replace("- attribute:", "- atribute:").replace("## Lore: T", "## Lroe: T")
    )
    assert main(["adventure", str(path)]) == 1
    said = capsys.readouterr().err.splitlines()
    assert [line.split(": ")[0] for line in said] == [f"{path}:{n}" for n in (11, 18, 31, 55)]


def test_the_terminal_gives_forecasts_or_json(tmp_path, capsys):
    path = tmp_path / "heist.md"
    path.write_text(HEIST)
    assert main(["adventure", str(path)]) == 0
    said = capsys.readouterr().out
    assert said.count("Median time") == 5
    assert re.search(r"Task: Vault\n.*\n.*\n +Median time: 2 min", said)
    assert "For Porters" in said
    assert main(["adventure", str(path), "--json"]) == 0
    pieces = json.loads(capsys.readouterr().out)["pieces"]
    assert (pieces[2]["points"], pieces[-1]["sheet"]["attributes"]["IQ"]) == (1200, 11)


@pytest.mark.parametrize("name", ["template", "the-ninth-bell"])
def test_the_shipped_files_have_every_kind_of_piece(name):
    file = read(shipped(name))
    of_a_colony = {"calendar", "event", "stores", "upkeep"} if name == "the-ninth-bell" else set()
    assert {piece.kind for piece in file.pieces} == set(KIND_TITLES) - of_a_colony
    assert file.left_out == file.remarks == ()


def test_limits():
    def npcs(count):
        return ("# A\n" + "".join(f"## Task: T{n}\n- points: 9\n" for n in range(count))).encode()

    assert len(read(npcs(MAX_PIECES)).pieces) == MAX_PIECES
    (mistake,) = read(npcs(MAX_PIECES + 1))
    assert (mistake.line, "2,000 pieces" in mistake.cause) == (2 * MAX_PIECES + 2, True)
    assert "nested too deeply" in read(b"# A\n" + b">" * 5000)[0].cause
    assert "lines" in read(b"# A" + b"\n" * (MAX_FILE - 3))[0].cause
    with pytest.raises(Refusal, match="over 1 MiB"):
        read(b"x" * (MAX_FILE + 1))


def test_any_damage_gives_an_adventure_or_mistakes_with_lines():
    chance = random.Random(16)
    lines = (HEIST + shipped("the-ninth-bell").decode()).splitlines()
    scraps = [
        *"#>-*|:[]()`\\&%,;\t 0é龍",
        "[[",
        "<!--",
        "&#58;",
        "&#0;",
        "9" * 30,
        "\n",
        "---\n",
        "x ",
    ]
    outcomes = set()
    for _ in range(300):
        start = chance.randrange(len(lines))
        rows = ["# A", "## Task: T", "- points: 9", *lines[start : start + chance.randint(1, 40)]]
        for _ in range(chance.randint(0, 6)):
            at = chance.randrange(len(rows))
            cut, scrap = chance.randint(0, len(rows[at])), chance.choice(scraps)
            rows[at] = chance.choice(
                [rows[at][:cut] + scrap + rows[at][cut:], rows[at][:cut], chance.choice(lines)]
            )
        text = "\n".join(rows)
        result = read(text.encode())
        outcomes.add(type(result))
        for mistake in result if isinstance(result, list) else ():
            assert 1 <= mistake.line <= text.count("\n") + 1, text
            assert mistake.cause
    assert len(outcomes) == 2
