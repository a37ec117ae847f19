"""What an undone action had to say is never sent, or is replaced by a mark.

A message is marked by whichever comes second: the undo, or the news that it has arrived.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from rules.model import Retracted
from storage import journal, outbox, schema
from storage.events import dump_events
from storage.journal import Entry, Post
from storage.unit import Unit

_entries = schema.journal.c
_NOTE_POST = (
    schema.journal.update()
    .where(_entries.id == sa.bindparam("entry"), _entries.campaign_id == sa.bindparam("campaign"))
    .values(posts=sa.func.coalesce(_entries.posts, "") + sa.bindparam("post", type_=sa.Text))
)
_UNDONE = sa.select(*journal.WITHOUT_UNDO_DATA).where(
    _entries.id.in_(sa.bindparam("entries", expanding=True)), _entries.undone
)


class Arrival(NamedTuple):
    """A message of an action is now in Discord."""

    campaign_id: int
    entry_id: int
    post: Post


def follow_undo(unit: Unit, entries: Sequence[Entry]) -> None:
    outbox.withdraw(unit, [entry.id for entry in entries])
    outbox.redraw_cards(unit)
    for entry in entries:
        unit.mail += _marks(unit.campaign_id, entry, entry.posts)


def note_arrivals(connection: sa.Connection, arrivals: Sequence[Arrival]) -> None:
    """Their campaigns must be locked, or an undo could come between noting and looking."""
    if not arrivals:
        return
    posts = defaultdict(list)
    for campaign_id, entry_id, post in arrivals:
        posts[campaign_id, entry_id].append(post)
    rows = [
        {"campaign": campaign_id, "entry": entry_id, "post": journal.dump_posts(arrived)}
        for (campaign_id, entry_id), arrived in posts.items()
    ]
    connection.execute(_NOTE_POST, rows)
    undone = connection.execute(_UNDONE, {"entries": [row["entry"] for row in rows]}).all()
    marks = [
        mark
        for row in undone
        for mark in _marks(row.campaign_id, journal.entry_of(row), posts[row.campaign_id, row.id])
    ]
    if marks:
        outbox.store(connection, marks)


def _marks(campaign_id: int, entry: Entry, posts: Sequence[Post]) -> Iterator[dict[str, Any]]:
    """A channel's last post keeps what may still be read of that channel's own events."""
    last = {post.channel_id: post for post in posts}
    for post in posts:
        is_last = last[post.channel_id] == post
        left = entry.part_for(None, post.channel_id).left_after_undo if is_last else ()
        mark = Retracted(told_events=dump_events(left))
        yield outbox.row(campaign_id, entry.id, f"{post.message_id}.undone", mark) | post._asdict()
