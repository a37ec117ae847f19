"""Twin games in which the GM lets secrets out, and undoes that at random moments of delivery."""

import random
import re

import pytest

from tests.delays import MOMENTS, delivery_stopped
from tests.whole.game import SEEDS

SLIPS = 12


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.threaded
async def test_once_the_mail_is_through_no_slip_tells_twin_games_apart(twins, seed):
    async def game(table, secret):
        gm, chance = table.gm, random.Random(seed)
        await gm.type(f"/task new name:vault attribute:ST points:900 ending:{secret}")
        await gm.type(f"/source new name:{secret} block:Base time: 1h; Hidden: yes; Topics: gold")
        topic = f'Topics: trolls (none) "{secret}"'
        await gm.type(f"/source new name:Crypt block:Base time: 1h; {topic}")
        table.dice.script(research=[4])
        await table.ann.type("/research topic:trolls source:Crypt")
        slips = [
            lambda: gm.tap("Release"),
            lambda: gm.type("/task end task:vault how:finish"),
            lambda: gm.type(f"/source reveal {secret}"),
            lambda: gm.type(f"/group new skill:Masonry name:{secret}"),
            lambda: gm.type(f"/ask check:Per modifier:{secret} -1 (hidden)"),
        ]
        for _ in range(SLIPS):
            async with delivery_stopped(table, chance.choice(MOMENTS)):
                assert not (await chance.choice(slips)()).refused
                await gm.undo()
        await table.ann.type("/log")

    views = await twins(game, "Gold", "Bats", seed=seed)
    assert "Undone by the GM" in views[0]
    assert not re.findall(".{,80}(?:Gold|Bats).{,80}", "".join(views))
    assert views[0] == views[1]
