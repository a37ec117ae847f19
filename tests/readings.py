"""What a reader gives once its writer has accepted any guess as it stands."""

from readers.facts.ladder import propose_ladder
from readers.plans import read_activities
from readers.sources.blocks import propose_block, with_confirmed


def read_ladder(text, **known):
    return propose_ladder(text, **known).ladder


def read_block(text):
    block, guess, _ = propose_block(text)
    return with_confirmed(block, guess.lines) if guess else block


def read_plan(text):
    return tuple(each.line for each in read_activities(text, ()).activities)
