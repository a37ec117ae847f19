"""Each scene has `async def play(table)` and a docstring, whose first sentence is its title.

Its `STEPS` say who might try what, with commands in backticks and buttons in bold. Tests follow
them in order, and they must hold whatever the dice do. With `SEATED = False` it begins with no
campaign.
"""
