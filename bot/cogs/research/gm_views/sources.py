"""Sources and their topics, as the GM wrote them."""

import re
from collections.abc import Mapping, Sequence

from bot.cogs.knowledge.gm_views.readings import left_out, own_notes
from bot.cogs.research.actions.planting import Planted
from bot.cogs.research.actions.source_upkeep import Catalogue
from bot.cogs.research.gm_views.research import ruling_text
from bot.cogs.research.player_views.research import block_quote
from bot.core.messages.paging import Page
from bot.core.messages.parts import BOX_SIZE, Box, Button, File, Form, Menu, Message, Option
from bot.core.messages.text import bold, clip, dotted, fitted, lines, plain
from readers.sources.blocks import block_text, split_block
from readers.sources.entries import series_text
from rules.checks import signed
from rules.research.requests import ruling_on
from rules.research.sources import Source
from rules.research.topics import SourceTopic
from rules.spans import span_text
from rules.text.names import counted, listed

ROWS_A_PAGE = 15
ROOM_FOR_TOPICS = 2400
_LAST_LINES = "Hidden: no\nKnows: \nTopics:\n"
_BLANK_BLOCK = f"Base time: \nResearch: +0\nTeaching: none\n{_LAST_LINES}"
_BLOCK_NOTE = (
    "Base time: 4h; Knows: Law-14, Lore-8 [+1]. Under Topics, one a line: "
    "wargs (Lore) [+2]: its answer"
)


def catalogue(shown: Catalogue, page_number: int = 0) -> Message:
    source, topics = shown.source, shown.topics
    page = Page(topics, page_number, ROWS_A_PAGE)
    knows = [f"{plain(each.skill)}-{each.level} [{signed(each.modifier)}]" for each in source.knows]
    options = [Option(topic.name, topic.key) for topic in page.items]
    return Message(
        lines(
            _numbers(source),
            _state(source, shown.now),
            f"\n**Knows**\n{fitted(knows, 1200)}" if knows else None,
            f"\n**{counted(len(topics), 'topic')}**" if topics else "\nNo topics yet.",
            fitted(_rows(page.items), ROOM_FOR_TOPICS),
        ),
        title=plain(source.name),
        fields=[*left_out(shown.left_out), *own_notes(source.notes)],
        footer=page.footer,
        controls=[
            *([Menu("Open a topic", "source.topic", options)] if options else []),
            Button("Plant a topic", "source.plant", [source.key]),
            Button("Edit", "source.edit", [source.key]),
            *page.buttons("source.page", source.key),
        ],
    )


def _numbers(source: Source) -> str:
    return dotted(
        f"Base time {span_text(source.base_time)}",
        f"Research {signed(source.modifier)}",
        f"Teaching {source.teaching}" if source.teaching else None,
        f"language {signed(source.language_penalty)}" if source.language_penalty else None,
    )


def _state(source: Source, now: int) -> str:
    closing = source.closing
    left = closing.since + closing.open_for - now if closing else None
    return dotted(
        _who_may_search(source),
        "answers by itself" if source.answers_itself else None,
        None if left is None else f"closes in {span_text(left)}" if left > 0 else "closed",
    )


def _rows(topics: Sequence[SourceTopic]) -> list[str]:
    """Answers share the room that is left, so that the GM can see what a finder would be told."""
    rows = [_row(topic) for topic in topics]
    answers = [plain(" ".join(topic.answer.split())) for topic in topics]
    spare = ROOM_FOR_TOPICS - len("\n".join(rows))
    room = spare // max(sum(map(bool, answers)), 1) - len("\n> ")
    return [
        f"{row}\n> {clip(answer, room)}" if answer and room >= 10 else row
        for row, answer in zip(rows, answers, strict=True)
    ]


def _row(topic: SourceTopic) -> str:
    subjects = "subject left for later" if topic.subjects is None else listed(topic.subjects)
    modifier = f" [{signed(topic.modifier)}]" if topic.present or topic.modifier else ""
    return dotted(
        bold(clip(topic.name, 50)) + modifier,
        None if topic.present else "absent",
        plain(clip(subjects, 40)),
        f"aka {plain(clip(listed(topic.aliases), 30))}" if topic.aliases else None,
        "indexed" if topic.indexed else None,
        f"series of {len(topic.series)}" if topic.series else None,
        "answer written" if topic.answer else None,
    )


def source_list(known: Mapping[str, Source], now: int) -> Message:
    if not known:
        return Message("There are no sources yet. Make one with `/source new`.")
    rows = [
        dotted(bold(name), span_text(source.base_time), _state(source, now).lower())
        for name, source in known.items()
    ]
    options = [Option(name, source.key) for name, source in known.items()]
    return Message(
        fitted(rows, 4000),
        title="Sources",
        controls=[Menu("Open a source", "source.open", options)],
    )


def topic_card(planted: Planted) -> Message:
    topic = planted.topic
    series = [
        f"{number}. {plain(find.name)} [{signed(find.modifier)}]"
        for number, find in enumerate(topic.series, start=1)
    ]
    last = f"\nThen no more [{signed(topic.last_modifier)}]" if series else None
    return Message(
        lines(
            ruling_text(ruling_on(topic, planted.source)),
            "Its subject is left for later." if topic.subjects is None else None,
            f"Also called {plain(listed(topic.aliases, 'or', 10))}." if topic.aliases else None,
            "It is in the index, so it needs no roll." if topic.indexed else None,
            topic.reveals and f"Finding it reveals {bold(topic.reveals)}.",
            block_quote(topic.answer),
        ),
        title=f"In {plain(planted.source.name)}",
        fields=[("Hidden series", lines(fitted(series, 980), last))],
        controls=[Button("Edit" if topic.present else "Plant it", "source.replant", [topic.key])],
    )


def _block_boxes(text: str) -> list[Box]:
    first, rest = split_block(text, BOX_SIZE)
    block = Box("block", "Stat block", first, note=_BLOCK_NOTE, long=True)
    return [block, Box("more", "Continued", rest, required=False, long=True)] if rest else [block]


def typed_block(values: Mapping[str, str]) -> str:
    return lines(values["block"], values.get("more"))


def new_form(name: str, text: str | None, shape: str | None) -> Form:
    start = f"Shape: {shape}\n" if shape else ""
    block = start + text if text else start + _LAST_LINES if shape else _BLANK_BLOCK
    return Form("New source", "source.made", [Box("name", "Name", name), *_block_boxes(block)])


def edit_form(source: Source) -> Form:
    boxes = _block_boxes(f"{block_text(source)}\nTopics:\n")
    return Form(f"Edit {source.name}", "source.edited", boxes, [source.key])


def change_form(name: str, text: str) -> Form:
    return Form(
        "Change a source", "source.changed", [Box("name", "Name", name), *_block_boxes(text)]
    )


def plant_form(source: Source, topic: SourceTopic | None = None) -> Form:
    boxes = [
        Box("names", "Topic", note="Put any other names on the lines below it.", long=True),
        Box("subject", "Subject", note="It may be left for later.", required=False),
        Box("modifier", "Modifier to Research", example="+0", required=False),
        Box("answer", "Answer", required=False, long=True),
        Box(
            "series",
            "Hidden series",
            note="Found one at a time, in this order. One on each line.",
            example="Fireball [-1]: its answer\nWard\nno more [+1]",
            required=False,
            long=True,
        ),
    ]
    values = {}
    if topic:
        subjects = ", ".join(topic.subjects or ()) or ("none" if topic.subjects == () else "")
        values = {
            "names": "\n".join(topic.names),
            "subject": subjects,
            "modifier": f"{topic.modifier:+}" if topic.present else "",
            "answer": topic.answer,
            "series": series_text(topic.series, topic.last_modifier),
        }
    if len(values.get("series", "")) > BOX_SIZE:  # saving a clipped series would lose its end
        boxes.pop()
    opened = [source.key, topic.key if topic else ""]
    return Form(f"Plant in {source.name}", "source.planted", boxes, opened).filled(values)


def exported(source: Source, data: bytes) -> Message:
    name = re.sub(r"[^a-z0-9]+", "-", source.name.lower()).strip("-") or "source"
    return Message(
        f"{bold(source.name)}, with its secrets. Load it in any campaign with `/source import`.",
        files=[File(f"{name}.json", data)],
    )


def _who_may_search(source: Source) -> str:
    if not source.hidden:
        return "Players can search it"
    return "Hidden from players" + (", but for those who found it" if source.known_to else "")
