"""What a campaign's stores hold, for the tests of goods."""

from collections import Counter

from tests.tables import state


async def holdings(table):
    """By store or owner's name, and then good. It checks that each is the sum of its ledger."""
    records = await state(table)
    names = {each["key"]: each["name"] for each in records.get("characters", ())}
    sums = Counter()
    for page in records.get("ledger_pages", ()):
        for line in page["lines"]:
            assert line["cause"]["kind"]
            for good, amount in line["amounts"]:
                sums[page["store"], good] += amount
    held = {(s["key"], good): each for s in records.get("stores", ()) for good, each in s["goods"]}
    assert held == dict(sums)
    assert min(held.values(), default=0) >= 0
    found = {}
    for (store, good), amount in held.items():
        if amount:
            found.setdefault(names.get(store, store), {})[good] = amount / 100
    return found
