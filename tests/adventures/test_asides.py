"""What a GM writes beside the pieces is never told to players, and never lost unannounced."""

import pytest

from bot.cogs.adventures.actions.files import read, write
from tests.adventures.files import pieces_in

DOOR = "# Job\n## Task: Door\n- points: 9\n\n"


@pytest.mark.parametrize(
    "mark",
    ["[!warning] GM only", "[!gm-only]", "[!DM]", "[!note]- **Secret**", "[!spoiler|wide] Trap"],
)
def test_a_callout_marked_as_the_gms_is_prose(mark):
    door = pieces_in(f"{DOOR}> {mark}\n> It is empty.\n\n> It opens.")["Door"]
    assert door.ending == "It opens."
    assert door.notes.endswith("It is empty.")


@pytest.mark.parametrize("callout", ["The secret door\n> The GM nods.", "The GM nods."])
def test_any_other_callout_is_told(callout):
    assert pieces_in(f"{DOOR}> [!quote] {callout}")["Door"].ending == "The GM nods."


def test_a_callout_is_never_joined_to_the_quotation_beside_it():
    (mistake,) = read(f"{DOOR}> It opens.\n\n> [!danger]\n> It is a mimic.".encode())
    assert (mistake.line, "second quotation" in mistake.cause) == (7, True)
    assert pieces_in(f"{DOOR}> It opens.\n\n> Slowly.")["Door"].ending == "It opens. Slowly."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("> It opens.\n> > [!secret]\n> > A mimic.", "callout in it"),
        ("> [!quote]\n> It opens.\n> [!gm] A mimic.", "callout in it"),
        ("Cut this %% from here\n\n> A mimic.\n\nto here %%", "Close it with %%"),
        ("> It opens. <!-- Or:\n>\n> A mimic. -->", "Close it with -->"),
    ],
)
def test_an_aside_that_would_be_told_is_a_mistake(text, cause):
    (mistake,) = read(f"{DOOR}{text}".encode())
    assert mistake.line in (5, 6)
    assert cause in mistake.cause


def test_struck_text_is_not_told_and_tildes_survive_an_export():
    file = read(f"{DOOR}> It opens ~~on a **mimic**~~ at last, \\~\\~so\\~\\~.".encode())
    assert file.pieces[0].ending == "It opens at last, ~~so~~."
    assert read(write(file).data) == file


def test_an_introduction_is_kept_whole_or_refused():
    paragraph = "x" * 9_999 + "\n\n"
    assert len(read(DOOR.replace("\n", f"\n{paragraph * 2}", 1).encode()).notes) == 20_000
    (mistake,) = read(DOOR.replace("\n", f"\n{paragraph * 3}", 1).encode())
    assert "introduction can have 20,000" in mistake.cause


def test_a_section_under_the_title_is_named_as_skipped():
    text = DOOR.replace("\n", "\n### Hook\nA letter.\n## Loot\n### Gems\n", 1)
    assert read(text.encode()).skipped == ("Hook", "Loot")
