"""Twin games: the same dice and a different secret must look the same to the players."""

import pytest

VAULT = "/task new name:vault skill:Lockpicking attribute:DX"


async def poke_around(table, task="vault"):
    """Everything that a curious player can try."""
    for command in (
        f"/work {task}", f"/work task:{task} rounds:3", f"/work task:{task} modifier:-30",
        f"/work task:{task} dice:9", f"/task show {task}", "/task list", f"/task odds {task}",
        f"/task reveal {task}", "/gm", "/inbox", "/undo", "/campaign export", "/work vaul", "/log",
    ):  # fmt: skip
        answer = await table.ann.type(command)
        if "Why?" in answer.buttons:
            await table.ann.tap("Why?", answer)
    fields = [
        ("/work", "task"),
        ("/task show", "task"),
        ("/undo", "entry"),
        ("/task new", "preset"),
    ]
    return [await table.ann.suggestions(*field) for field in fields]


def steady(table):
    table.dice.script(work=[9, 15, 8, 10, 9, 9])


async def test_the_total_cannot_be_told(twins):
    async def game(table, points):
        await table.gm.type(f"{VAULT} points:{points}")
        steady(table)
        return await poke_around(table)

    first, second = await twins(game, 100, 99_999)
    assert "9 vs 14" in first
    assert first == second


async def test_a_presets_variation_cannot_be_told(twins):
    async def game(table, variation):
        table.dice.script(total=[variation])
        steady(table)
        return await poke_around(table, "lockpick")

    first, second = await twins(game, 0, 72)
    assert first == second


async def test_twins_differ_once_the_secret_is_rightly_revealed(twins):
    async def game(table, points):
        await table.gm.type(f"{VAULT} points:{points}")
        steady(table)
        await table.ann.type("/work vault")

    first, second = await twins(game, 1, 100)
    assert first != second


@pytest.mark.parametrize(
    "secret",
    [
        "/task set regeneration:1d lost_at:-500",
        "/task set progress:200",
        "/task modifier modifier:cursed -13 hidden:true",
        "/task modifier modifier:rust -4 on:progress hidden:true",
        "/task new name:vaults points:5 hidden:true",
        "/task save name:vaulted private:true",
    ],
)
async def test_a_gms_secret_change_to_a_blind_task_cannot_be_told(twins, secret):
    async def game(table, command):
        await table.gm.type(f"{VAULT} points:900 visibility:blind")
        if command:
            await table.gm.type(command)
        return await poke_around(table)

    first, second = await twins(game, None, secret)
    assert first == second


async def test_the_running_total_does_not_reveal_regeneration(twins):
    async def game(table, regeneration):
        await table.gm.type(f"{VAULT} points:900 regeneration:{regeneration}")
        steady(table)
        return await poke_around(table)

    first, second = await twins(game, "0", "1d")
    assert first == second


async def test_setbacks_on_a_blind_task_cannot_be_told(twins):
    async def game(table, swap):
        await table.gm.type(f"{VAULT} points:900 visibility:blind")
        table.dice.script(work=[9, 18 if swap else 15, 9, 9, 9])
        await table.ann.type("/work task:vault rounds:5")
        if swap:
            await table.gm.tap(swap)
        return await poke_around(table)

    plain, *others = await twins(game, None, "Impossible", "Back to zero", "Tool breaks")
    assert others == [plain] * 3


async def test_the_secret_setbacks_look_alike_on_an_open_task(twins):
    async def game(table, choice):
        await table.gm.type(f"{VAULT} points:900")
        table.dice.script(work=[9, 18])
        await table.ann.type("/work task:vault rounds:2")
        await table.gm.tap(choice)
        steady(table)
        return await poke_around(table)

    first, *others = await twins(game, "Total +10%", "Wrong result", "Back to zero")
    assert others == [first] * 2


@pytest.mark.parametrize(
    ("form", "secrets"),
    [
        ("/task milestones", ("3: a pin", "3: a pin\n500: the second pin")),
        ("/task goals", ("a (3)\nb (900)\nc (900)", "a (3)\nc (900)\nb (900)\nd (900)")),
    ],
)
async def test_what_is_not_yet_reached_cannot_be_told(twins, form, secrets):
    async def game(table, text):
        await table.gm.type(f"{VAULT} points:900")
        await table.gm.type(form)
        await table.gm.fill(text)
        steady(table)
        return await poke_around(table)

    first, second = await twins(game, *secrets)
    assert first == second


async def test_a_false_result_looks_like_a_true_one(twins):
    async def game(table, is_false):
        await table.gm.type(f"{VAULT} points:10 visibility:blind")
        await table.gm.type("/task goals")
        await table.gm.fill(f"the word: {'heron' if is_false else 'stork'}\nthe key (900)")
        table.dice.script(work=[18 if is_false else 15, 3])
        await table.ann.type("/work vault")
        if is_false:
            await table.gm.tap("Wrong result")
            await table.gm.fill("stork")
        assert "stork" in (await table.ann.type("/work vault")).public
        return await poke_around(table)

    true, false = await twins(game, False, True)
    assert true == false
