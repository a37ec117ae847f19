"""Scenes of books, found spells and races. Each leaves the calendar empty."""


async def a_book(game):
    """The twins differ in an unfound spell, and in what is false in a book."""
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm.type(
        "/source new name:Herbal block:Base time: 1h; Knows: Naturalist-12; "
        "Series: charms (none) = Seek Plant-13, {Heal Plant-15|Blight-11}"
    )
    await ann.type("/research topic:charms source:Herbal")
    await gm.press("research.release")
    await ann.type("/discoveries")
    await ann.press("discoveries.show", "Seek Plant")
    await ann.tap("Hilda")
    with bob.trying():  # it is there in one twin, but nobody has found it
        await bob.type("/learn skill:Heal Plant [IQ/H] hours:8 source:Herbal")
    await ann.suggestions("/project propose", "makes")
    await gm.suggestions("/project new", "makes")
    await _begin(game, "Memoirs")
    game.table.dice.script(work=[18])
    await ann.type("/work Memoirs")
    await gm.press("setback", "Wrong result")
    await gm.type("/task end task:Memoirs how:finish")
    await gm.press("book.false")
    await gm.fill("trolls: {They sing|They are tame}", "History-{9|12}")
    await gm.press("book.edit")
    await gm.fill()
    await gm.press("book.release")
    await _begin(game, "Drafts")
    await gm.type("/task end task:Drafts how:finish")
    await gm.press("book.hide")
    await _begin(game, "Notes")  # which is left waiting for the GM
    await gm.type("/task end task:Notes how:finish")
    await bob.type("/source list")
    for source in ("Memoirs", "Herbal"):  # or a later scene might search them and find a secret
        await gm.type(f"/source delete {source}")


async def _begin(game, title):
    await game.gm.type(
        f"/project new name:{title} character:Murdock makes:textbook points:{{70|90}}"
    )
    await game.gm.fill("History", "Seek Plant")


async def a_race(game):
    """The rival wins at once in one twin, and never in the other."""
    gm, ann = game.gm, game.ann
    with game.too_busy_to_forecast():
        await gm.type("/task new name:safe skill:Lockpicking points:5000 setbacks:ignore")
        await gm.suggestions("/task new", "races")
        await gm.type(
            "/task new name:{burglars|watchmen} skill:Lockpicking points:{2|90000} races:safe "
            "crew:{1|7} x Lockpicking-{15|5}"
        )
    await ann.type("/work safe rounds:30")
    await ann.press("why")
    await gm.type("/project new name:causeway points:90000 interval:day crew:2 x ST 10")
    await gm.suggestions("/project new", "races")
    await gm.type(
        "/project new name:{ferry|dam} skill:none points:{80000|3} interval:{day|hour} "
        "races:causeway crew:{1|3} x ST 12"
    )
    await gm.type("/campaign time advance:3 days")
    await gm.press("time.go", "Until")
    await ann.type("/log")
    for name in ("safe", "causeway", "{burglars|watchmen}", "{ferry|dam}"):
        with gm.trying():  # in one twin a rival is done already
            await gm.type(f"/task end {name}")
