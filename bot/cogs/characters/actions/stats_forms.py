"""Keeping the stats that a question has asked for."""

from bot.cogs.characters.actions import cast, characters
from bot.core.answers import on_stats_given
from bot.core.play import Play
from rules.text.names import fold


@on_stats_given
def _remember_stats(play: Play, key: str, values: dict[str, str]) -> None:
    if not key:  # another form, opened at the same time, may have made them meanwhile
        name = fold(values["name"].strip())
        key = next((own.key for own in cast.own_characters(play) if fold(own.name) == name), "")
    characters.fill_in(play, key, values)
