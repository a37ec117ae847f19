"""What a GM starts most often, in the order of the desk's menu."""

from bot.cogs.characters.gm_views import crews
from bot.cogs.desk.player_views.starting import Shortcut
from bot.cogs.knowledge.actions.topics import TopicDraft
from bot.cogs.knowledge.gm_views import topics
from bot.cogs.research.gm_views import sources
from rules.tasks.options import with_size_sorted

SHORTCUTS = {
    "task new": Shortcut(
        "A task",
        "A long job with a hidden total",
        ("name", "duration", "skill", "preset"),
        tidy=with_size_sorted,
    ),
    "project new": Shortcut(
        "A project",
        "Work that goes on as the days pass",
        ("name", "duration", "skill", "crew"),
        tidy=with_size_sorted,
    ),
    "ask": Shortcut("A call for a roll", "Each player taps once", several=["who"]),
    "group new": Shortcut("A group check", "One job that players join"),
    "topic new": Shortcut(
        "A topic", "Facts that characters may know", own_form=topics.form(TopicDraft(""))
    ),
    "source new": Shortcut(
        "A source", "A book, library or crowd to search", own_form=sources.new_form("", None, None)
    ),
    "crew new": Shortcut("A crew", "NPCs who work together", own_form=crews.members_form("")),
    "downtime open": Shortcut("A downtime", "Time off, which each player plans"),
    "campaign time": Shortcut("Let time pass", "Projects and study go on"),
    "event": Shortcut(
        "An event", "A season, a festival or a surprise", ("name", "when", "text", "every")
    ),
    "award": Shortcut("An award", "Character points", several=["who"]),
    "adventure import": Shortcut("An adventure", "Your notes from a file, or an example"),
}
