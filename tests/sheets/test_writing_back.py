"""A GCS file goes in, earns, comes out and goes in again."""

import base64
import codecs
import json
import random
import uuid

import pytest

from readers.sheets.blocks import read_blocks
from readers.sheets.files import read_file
from readers.sheets.gcs_writing import patched
from readers.sheets.json_edits import NewItem, rewritten_as
from readers.sheets.stat_blocks import lost_in, stat_block
from rules.characters import Character
from rules.learning.ladder import standing_in, with_points
from rules.learning.settings import LearningSettings
from rules.learning.subjects import subject_of
from rules.points.accounts import LEARNED, Award, PointAccount, after_new_sheet, awarded, owed_to
from rules.points.spending import spend
from rules.points.writing_back import Settlement, patch_for
from rules.sheets.merging import imported
from rules.skills import Skill
from tests.sheets.gcs_files import row_named, saved, zoe

NOW = 1_800_000_000


class Career:
    """A character and their account, with no database."""

    def __init__(self, data):
        self.character, self.account = Character(key="k", name="Zoë"), PointAccount(key="k")
        self.now = NOW
        self.take_in(data)

    def take_in(self, data):
        (sheet,) = read_file(data, "zoe.gcs")
        before, self.character = self.character, imported(self.character, sheet).after
        self.account, _ = after_new_sheet(
            self.account, before, self.character, sheet, is_whole=True
        )

    def standing(self, title):
        return standing_in(self.character, subject_of(self.character, title))

    def award(self, points, reason="The abbey"):
        self.now += 60
        self.account = awarded(self.account, Award(at=self.now, points=points, reason=reason), "")

    def spend(self, title, points):
        self.character, self.account, _ = spend(
            self.character, self.account, self.standing(title), points, LearningSettings(), 0
        )

    def learn(self, title, gain):
        standing = self.standing(title)
        self.character, _ = with_points(self.character, standing, standing.points + gain)

    def export(self, data, settlement=Settlement.AS_HERE):
        (sheet,) = read_file(data, "zoe.gcs")
        owed = owed_to(self.account, self.character, sheet)
        return patched(
            data, patch_for(self.character, sheet, owed, self.now + 1, lambda _: settlement)
        )

    @property
    def levels(self):
        return {skill.title: (skill.points, skill.level) for skill in self.character.skills}


@pytest.mark.parametrize("version", [4, 5])
@pytest.mark.parametrize(("indent", "newline"), [("\t", "\n"), (2, "\r\n")])
def test_a_file_differs_from_its_original_only_where_it_should(version, indent, newline):
    wanted = zoe(version)
    original = saved(wanted, indent, newline)
    career = Career(original)
    assert career.export(original) == original

    career.award(9)
    career.spend("Karate", 4)
    career.spend("Alchemy", 2)
    career.learn("Stealth", 2)
    career.learn("Ritual Magic", 4)
    career.learn("Lockpicking", -4)
    career.learn("Light", -1)
    result = career.export(original)

    for name, points, level, rsl in [
        ("Karate", 8, 13, "DX+1"),
        ("Kicking", 2, 12, "-1"),
        ("Alchemy", 2, 11, "IQ-2"),
        ("Stealth", 4, 12, "DX+1"),
        ("Ritual Magic", 12, 14, "IQ+1"),
        ("Haze", 2, 13, "+1"),
        ("Lockpicking", 4, 14, "IQ+1"),
    ]:
        row_named(wanted, name).update(points=points, calc={"level": level, "rsl": rsl})
    row_named(wanted, "Light")["points"] = 0
    del row_named(wanted, "Light")["calc"]
    wanted["total_points"] = 150 + 9 + 2 + 4 - 4 - 1
    wanted["points_record"][:0] = [
        {"when": "2027-01-15T08:01:01Z", "points": 1, "reason": LEARNED},
        {"when": "2027-01-15T08:01:00Z", "points": 9, "reason": "The abbey"},
    ]
    assert result == saved(wanted, indent, newline)

    levels = career.levels
    assert career.export(result) == result
    career.take_in(result)
    assert (career.levels, career.account.unspent) == (levels, 3)
    assert career.export(result) == result


@pytest.mark.parametrize("version", [4, 5])
def test_new_rows_are_valid_and_read_back(version):
    file = zoe(version)
    del file["spells"]
    career = Career(saved(file))
    for title in ["Masonry", "Elbow Strike (Karate)", "Glow IQ/H spell", "Basketry DX/A"]:
        career.learn(title, 2)
    data = career.export(saved(file))
    result = json.loads(data)

    assert list(result)[-3:] == ["skills", "spells", "equipment"]
    masonry, elbow, glow = (row_named(result, n) for n in ("Masonry", "Elbow Strike", "Glow"))
    assert masonry["difficulty"] == "iq/e"
    assert masonry["defaults"] == [{"type": "iq", "modifier": -4}]
    assert elbow["default"] == {"type": "skill", "name": "Karate", "modifier": -2}
    assert (elbow["difficulty"], elbow["calc"]) == ("a", {"level": 12, "rsl": "+0"})
    assert (glow["difficulty"], glow["calc"]) == ("iq/h", {"level": 13, "rsl": "IQ+0"})
    for row, kind, letter in [
        (masonry, "skill", "s"),
        (elbow, "technique", "q"),
        (glow, "spell", "p"),
    ]:
        if version == 4:
            assert (uuid.UUID(row["id"]).version, row["type"]) == (4, kind)
        else:
            assert (row["id"][0], len(base64.urlsafe_b64decode(row["id"][1:]))) == (letter, 12)
    levels = career.levels
    career.take_in(data)
    assert career.levels == levels
    assert not any(skill.earned for skill in career.character.skills)


@pytest.mark.parametrize("seed", range(15))
def test_nothing_counts_twice_in_any_order_of_earning_exporting_and_importing(seed):
    dice, data = random.Random(seed), saved(zoe(4 + seed % 2))
    career, total, unspent = Career(data), 150, 0
    for _ in range(25):
        title = dice.choice(["Lockpicking", "Karate", "Poetry", "Masonry", "Light"])
        move = dice.choice(["award", "spend", "study", "decay", "export", "export", "import"])
        if move == "award":
            career.award(3)
            total, unspent = total + 3, unspent + 3
        elif move == "spend" and unspent:
            career.spend(title, 1)
            unspent -= 1
        elif move == "study" or (move == "decay" and career.standing(title).points > 1):
            gain = 1 if move == "study" else -1
            career.learn(title, gain)
            total += gain
        elif move == "export":
            data = career.export(data)
        elif move == "import":
            career.take_in(data)
    levels, data = career.levels, career.export(data)
    file = json.loads(data)
    assert file["total_points"] == total == sum(row["points"] for row in file["points_record"])
    moments = [row["when"] for row in file["points_record"]]
    assert moments == sorted(moments, reverse=True)
    career.take_in(data)
    assert (career.levels, career.account.unspent) == (levels, unspent)


def test_a_record_that_did_not_add_up_does_afterwards():
    file = zoe() | {"total_points": 150.5, "created_date": "2020-01-01T00:00:00Z"}
    del file["points_record"]
    career = Career(codecs.BOM_UTF8 + saved(file))
    career.award(2)
    data = career.export(codecs.BOM_UTF8 + saved(file))
    result = json.loads(data)
    assert data.startswith(codecs.BOM_UTF8)
    assert list(result)[2:4] == ["total_points", "points_record"]
    assert [row["points"] for row in result["points_record"]] == [2, 150.5]
    assert result["total_points"] == 152.5


def test_points_spent_on_the_sheet_itself_leave_the_bank_once():
    career = Career(saved(zoe()))
    career.award(10)
    file = zoe() | {"total_points": 160}
    file["traits"][0]["calc"]["points"] += 5
    row_named(file, "Poetry").update(points=2, calc={"level": 13})
    for data in (saved(file), saved(zoe()), saved(file)):
        career.take_in(data)
        assert career.account.unspent == 4
    assert career.export(saved(file)) == saved(file)


def test_json_on_one_line_stays_on_one_line():
    text = '{"a":1.0,"b":[],"c":{"d":1,"e":2,"f":3},"g":[{"h":1e2}]}'
    wanted = {"a": 1, "b": [NewItem(x=1)], "c": {"e": 2}, "g": [NewItem(y=2), {"h": 100, "i": 0}]}
    assert (
        rewritten_as(text.encode(), wanted)
        == b'{"a":1.0,"b":[{"x":1}],"c":{"e":2},"g":[{"y":2},{"h":1e2,"i":0}]}'
    )


def test_a_long_list_keeps_its_accents_and_escapes_around_the_one_change():
    text = '{"é": [' + '{"ñ": "😀", "a": "\\u00e9"}, ' * 5000 + '{"ñ": "😀", "a": "é"}]}'
    wanted = json.loads(text)
    wanted["é"][-1]["a"] = "ü"
    assert rewritten_as(text.encode(), wanted).decode() == text.replace('"é"}', '"ü"}')


def test_a_stat_block_reads_back_and_names_what_would_not():
    career = Career(saved(zoe()))
    career.learn("Karate", 4)
    character = career.character.but(attributes=career.character.attributes | {"Dodge": 9})
    (sheet,) = read_blocks(stat_block(character))
    assert (sheet.name, sheet.attributes) == ("Zoë", character.attributes)
    assert [each.title for each in sheet.traits] == [each.title for each in character.traits]
    read = {skill.title: (skill.points, skill.level) for skill in sheet.skills}
    assert read == {title: each for title, each in career.levels.items() if each[1]}
    assert lost_in(stat_block(character), character) == []

    odd = character.with_skill(Skill(name="1; 2", level=12))
    assert lost_in(stat_block(odd), odd) == ["1; 2"]
