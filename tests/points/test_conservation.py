"""No order of typing, awards, spending, study, upload and export makes or loses a point."""

import json
import random

import pytest

from tests.sheets.gcs_files import row_named, saved, zoe
from tests.tables import state

COST_OF_ZOE = 43
SKILLS = ("Lockpicking", "Poetry", "Karate")


def all_spent():
    file = zoe() | {"total_points": COST_OF_ZOE}
    file["points_record"][0]["points"] = COST_OF_ZOE
    return file


async def upload(person, file):
    return await person.type("/character import", file=("Zoe.gcs", saved(file)))


async def books(table):
    records = await state(table)
    (character,) = [each for each in records["characters"] if each["name"] == "Zoë"]
    (account,) = [a for a in records["point_accounts"] if a["key"] == character["key"]]
    return character["skills"], account


@pytest.mark.parametrize("is_typed", [False, True])
async def test_a_sketch_is_no_earlier_sheet(table, is_typed):
    cy = table.add_player("Cy")
    if is_typed:
        await cy.type("/character set name:Zoë stats:DX 12, IQ 13, Lockpicking [8]-15")
    else:
        await cy.type("/work lockpick")
        await cy.fill("Zoë", "15", "12", "13")
    await table.gm.type("/award points:10")
    await table.gm.type("/spend skill:Lockpicking points:4 character:Zoë")
    assert "Spent on your sheet" not in (await upload(cy, all_spent())).text
    shown = (await cy.type("/character show")).text
    assert "6 unspent points" in shown
    assert "16 · 12 pts" in shown


async def test_what_a_sheet_overspends_is_owed_and_the_next_award_pays_it(table):
    file = all_spent()
    await upload(table.ann, file)
    await table.gm.type("/award points:2")
    row_named(file, "Poetry").update(points=8, calc={"level": 15})
    assert "You owe 5 points" in (await upload(table.ann, file)).text
    notice = table.gm.dms()[-1].embeds[0].description
    assert "costs 7 points more. It took 2" in notice
    assert "They owe 5" in notice
    assert "Owes 5 points" in (await table.ann.type("/character show")).text
    award = await table.gm.type("/award points:6")
    assert "Zoë: 1 unspent\nZoë paid off 5" in award.public


async def test_points_that_a_file_had_to_spare_are_not_owed(table):
    file = all_spent() | {"total_points": COST_OF_ZOE + 4}
    await upload(table.ann, file)
    await table.gm.type("/award points:2")
    row_named(file, "Poetry").update(points=8, calc={"level": 15})
    assert "You owe 1 point " in (await upload(table.ann, file)).text


async def test_a_level_typed_between_two_sheets_does_not_hide_what_was_bought(table):
    file = all_spent()
    await upload(table.ann, file)
    await table.gm.type("/award points:9")
    await table.ann.type("/character set name:Zoë stats:Poetry-15")
    row_named(file, "Poetry").update(points=8, calc={"level": 15})
    assert "took 7 of your" in (await upload(table.ann, file)).text


class Career:
    """Ann, her file, and the points that she has really been given."""

    def __init__(self, table, seed):
        self.table, self.random = table, random.Random(seed)
        self.file, self.given = all_spent(), COST_OF_ZOE

    async def award(self):
        points = self.random.choice([1, 3, 8, -1])
        if not (await self.table.gm.type(f"/award points:{points} who:Zoë")).refused:
            self.given += points

    async def spend(self):
        skill, points = self.random.choice(SKILLS), self.random.randint(1, 4)
        await self.table.gm.type(f"/spend skill:{skill} points:{points} character:Zoë")

    async def study(self):
        before, _ = await books(self.table)
        skill = self.random.choice(SKILLS)
        await self.table.gm.type(f"/learn skill:{skill} hours:800 character:Zoë")
        self.given += points_in((await books(self.table))[0]) - points_in(before)

    async def type_points(self):
        skill, points = self.random.choice(SKILLS), self.random.randint(1, 12)
        await self.table.ann.type(f"/character set name:Zoë stats:{skill} [{points}]-14")

    async def buy_in_the_file(self):
        row = row_named(self.file, self.random.choice(SKILLS))
        row["points"] = max(row["points"] + self.random.choice([-2, 1, 4]), 1)

    async def buy_a_trait(self):
        self.file["traits"][0]["calc"]["points"] += 5

    async def upload(self):
        await upload(self.table.ann, self.file)

    async def export(self):
        ann = self.table.ann
        answer = await ann.type("/character export", file=("Zoe.gcs", saved(self.file)))
        while not answer.files:
            (menu,) = answer.messages[-1].components[0].children
            answer = await ann.tap(self.random.choice(menu.options).label, on=answer)
        self.file = json.loads(await answer.files[0].read())


def points_in(skills):
    return sum(skill["points"] for skill in skills)


@pytest.mark.parametrize("seed", range(4))
async def test_every_point_given_is_on_the_sheet_or_in_the_bank(table, seed):
    career = Career(table, seed)
    await career.upload()
    await table.gm.type("/award points:1")
    career.given += 1
    moves = [move for name, move in vars(Career).items() if not name.startswith("_")]
    for move in career.random.choices(moves, k=25):
        await move(career)
        skills, account = await books(table)
        on_sheet = points_in(skills) + account["sheet"]["apart_from_skills"]
        banked = account["unspent"] + account["freed"] - account["debt"]
        assert on_sheet + banked == career.given, move.__name__
