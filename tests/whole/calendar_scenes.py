"""Scenes of projects. Each leaves the calendar empty, for the sake of the other scenes."""

CRITICAL, GOOD = 0, 2**63 + 2**62  # as one worker's draw


async def a_colony(game):
    """The twins differ in totals, in a hidden project, and in how a blind one fares."""
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm.type(
        "/project new name:gate skill:Masonry attribute:ST points:{50000|70000} interval:hour "
        "crew:1 x Masonry-12"
    )
    await gm.type("/project new name:cistern points:{400|900} crew:3 x ST 11 after:gate")
    await gm.type(
        "/project new name:well skill:Masonry points:{60000|80000} crew:2 x Masonry-10 "
        "visibility:blind interval:day modifier:{blessed +5|cursed -6} (hidden)"
    )
    await gm.type(
        "/project new name:{tunnel|sap} skill:Masonry points:{3|900000} hidden:true "
        "crew:{2|4} x Masonry-{14|4}"
    )
    await gm.type("/task set task:well regeneration:{0|1d} order:1")
    await ann.type("/project propose name:forge skill:Lockpicking")
    await gm.press("project.size")
    await gm.fill("{90000|95000} points", "none")
    await gm.type("/task goals forge")
    await gm.fill("anvil (1): It rings true\n{bellows (90000)|hearth (95000)}")
    await bob.type("/project propose name:still about:For the winter")
    await gm.press("project.decline")
    await ann.type("/project propose name:boat")
    await _a_week_with_setbacks(game)
    await _a_plan_that_carries_on(game)
    (crew,) = await gm.suggestions("/crew delete", "name", "gate")
    await gm.type("/crew delete", name=crew["value"])
    await gm.type("/task end gate")
    await gm.press("project.start")
    for name in ("cistern", "well", "forge"):
        await gm.type(f"/task end {name}")
    with gm.trying():  # in one twin it is done already
        await gm.type("/task end {tunnel|sap}")
    await _a_lifes_work(game)


async def _a_lifes_work(game):
    """It is played by hand, so far ahead that the clock of no other scene catches up."""
    gm = game.gm
    await gm.type("/project new name:dyke points:{7000|9000} interval:60 years crew:1 x ST 10")
    await gm.type("/task round dyke")
    await gm.type("/task end dyke")


async def _a_week_with_setbacks(game):
    gm = game.gm
    await gm.type("/campaign time advance:1 week")
    game.table.dice.script(**{game.spell("work on gate"): [CRITICAL, *[GOOD] * 55]})
    await gm.press("time.go", "Until")
    game.table.dice.scripts.clear()  # the clock stopped before it had used them all
    await gm.press("time.set", "{Total|Back to zero}")
    await game.ann.press("why")
    with game.too_busy_to_forecast():
        await gm.type("/task new name:road points:{8000|9000} interval:day crew:2 x ST 12")
    await gm.type("/campaign time advance:1 day")
    offer = next(c for c in gm.offered() if c.action == "project.adopt" and _is_for_road(c))
    await gm.use(offer)
    game.table.dice.script(**{game.spell("work on gate"): [CRITICAL, *[GOOD] * 7]})
    await gm.press("time.go", "Approve")
    await gm.press("time.swap", "gate")
    await gm.press("setback", "{Total|Back to zero}")
    await gm.type("/task end road")


def _is_for_road(control):
    """Other scenes may have left crewed tasks, and then there is a menu."""
    return control.label in ("road", "Put it on the calendar")


async def _a_plan_that_carries_on(game):
    gm, bob = game.gm, game.bob
    await gm.type("/downtime open span:2 days")
    await bob.press("downtime.plan")
    await bob.fill("well, 6 h\nMasonry, 2 h\nSomething else: write home", "Yes")
    await gm.type("/downtime preview")
    await gm.press("time.go", "Approve")
    await bob.type("/downtime plan")
    await bob.press("downtime.stop")
    await bob.type("/task show cistern")
    await bob.type("/log")
