"""Each scene has `async def play(table)` and a docstring, whose first sentence is its title.

Its `STEPS` say who might try what, with commands in backticks and buttons in bold. The browser
test plays them in order. With `SEATED = False` it begins with no campaign.
"""
