"""The form that takes rolled damage off someone's HP."""

from collections.abc import Mapping

from bot.core.messages.parts import Box, Form, Option

MOST_OFFERED = 25


def hurt_form(party: Mapping[str, str], entry: str, damage: str) -> Form:
    options = [Option(name, key) for key, name in party.items()][:MOST_OFFERED]
    boxes = [Box("party", "Who is hurt?", required=False, options=options)] if party else []
    label = "Or anyone else, by name" if party else "Who is hurt?"
    boxes += [
        Box("who", label, note="A character or a crew, or several.", required=not party),
        Box("hurt", "HP lost", damage, "This is what was rolled. Allow for armour and wounding."),
    ]
    return Form("Take it off someone's HP", "damage.hurt", boxes, [entry])
