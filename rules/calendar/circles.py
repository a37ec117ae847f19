"""Circles of goods: projects that each wait for another's yield, so that none can ever start."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from rules.stores.records import Storehouse
from rules.stores.stock import Stock
from rules.tasks.batches import Batches
from rules.tasks.task import Task


def circle_of_goods(
    projects: Sequence[Task], stores: Sequence[Storehouse]
) -> list[tuple[Task, str]]:
    """Each project in one, with the good that it needs from the next. Empty if there is none."""
    stock, lacks = Stock(stores), dict[str, set[str]]()
    for project in projects:
        batches = Batches(project, stock)
        lacks[project.key] = set() if batches.has_goods() else set(batches.lacks)
    stuck = list(projects)
    while free := [each for each in stuck if not lacks[each.key]]:
        stuck = [each for each in stuck if lacks[each.key]]
        for project in stuck:
            lacks[project.key] -= {good for maker in free for good in _supplies(maker, project)}
    needs = {
        project.key: {
            maker.key: good
            for maker in stuck
            for good in _supplies(maker, project)
            if good in lacks[project.key]
        }
        for project in stuck
    }
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as circle:
        keys, by_key = circle.args[1][::-1], {each.key: each for each in stuck}
        return [(by_key[key], needs[key][maker]) for key, maker in pairwise(keys)]
    return []


def _supplies(maker: Task, user: Task) -> list[str]:
    return [each.good for each in maker.yields] if maker.store_in_use == user.store_in_use else []
