"""Topics of knowledge, for the GM who writes them."""

from collections.abc import Sequence

from bot.cogs.knowledge.actions.topics import Overview, TopicDraft
from bot.cogs.knowledge.gm_views.knowledge import (
    COMMONNESS,
    SKILLS_EXAMPLE,
    SKILLS_NOTE,
    recollection_row,
)
from bot.cogs.knowledge.gm_views.readings import own_notes
from bot.core.messages.overflow import whole
from bot.core.messages.paging import Page
from bot.core.messages.parts import Box, Button, Form, Menu, Message, Option
from bot.core.messages.text import bold, clip, dotted, fitted, lines, plain
from readers.facts.ladder import ladder_text
from rules.checks import signed
from rules.knowledge.commonness import commonness_text
from rules.knowledge.topics import LoreTopic, TopicSkill, skills_text
from rules.text.names import counted, listed

ROWS_A_PAGE = 15


def form(draft: TopicDraft, key: str = "") -> Form:
    boxes = [
        Box("name", "Topic or question", note="Players see this when you roll for the party"),
        Box("skills", "Skills", note=SKILLS_NOTE, example=SKILLS_EXAMPLE),
        Box(
            "facts",
            "Facts",
            note="One a line, after the margin it needs. For yes or no, just the answer.",
            example="-4: Trolls eat travellers\n0: They fear sunlight\n+3: They hoard gold",
            required=False,
            long=True,
        ),
        COMMONNESS,
        Box("aliases", "Other names", note="What else players may call it", required=False),
    ]
    title = "Edit a topic" if key else "New topic"
    return Form(title, "topic.write", boxes, [key]).filled(draft._asdict())


def edit_form(topic: LoreTopic) -> Form:
    draft = TopicDraft(
        name=topic.name,
        skills=skills_text(topic.skills),
        facts=ladder_text(topic.facts),
        commonness=signed(topic.commonness) if topic.commonness else "",
        aliases=", ".join(topic.aliases),
    )
    return form(draft, topic.key)


def overview(found: Overview) -> Message:
    topic = found.topic
    facts = [
        f"**{signed(fact.margin) if fact.margin else 0}** · {plain(fact.text)}"
        for fact in topic.facts
    ]
    unheard_of = listed(found.unheard_of, "or")
    terms = lines(
        plain(skills_text(topic.skills)),
        *map(_rulings, topic.skills),
        f"Commonness {commonness_text(topic.commonness)}",
        unheard_of and f"Nobody's sheet has {plain(unheard_of)}. Edit it if that is a typo.",
        f"Also called {plain(listed(topic.aliases))}" if topic.aliases else None,
    )
    rolls = [recollection_row(each, len(topic.facts)) for each in found.recollections]
    return whole(facts or ["Yes or no. You tell the answer to those who know."], "facts.txt").but(
        title=f"Topic: {plain(topic.name)}",
        fields=[("The roll", terms), ("Stored rolls", fitted(rolls, 800)), *own_notes(topic.notes)],
        footer="Those who have rolled get new facts when they ask, or when you roll again."
        if rolls
        else "A roll for the party shows players its name. Give it another name to hide this one.",
        controls=[
            Button("Roll for the party", "topic.party", [topic.key], "primary"),
            Button("Edit", "topic.edit", [topic.key]),
        ],
    )


def _rulings(skill: TopicSkill) -> str | None:
    said = [f"Any {skill.title} serves."] if skill.any_specialisation else []
    said += [f"Not {listed(skill.ruled_out, 'or', 3)}."] if skill.ruled_out else []
    return plain(" ".join(said)) or None


def listing(topics: Sequence[LoreTopic], page_number: int) -> Message:
    if not topics:
        return Message("There are no topics here. Write one with `/topic new`.")
    page = Page(topics, page_number, ROWS_A_PAGE)
    rows = [dotted(bold(clip(topic.name, 60)), plain(_summary(topic))) for topic in page.items]
    options = [Option(topic.name, topic.key, _summary(topic)) for topic in page.items]
    return Message(
        lines(*rows),
        title=counted(len(topics), "topic"),
        footer=page.footer,
        controls=[
            Menu("Open a topic", "topic.show", options),
            *page.buttons("topic.page"),
        ],
    )


def _summary(topic: LoreTopic) -> str:
    size = counted(len(topic.facts), "fact") if topic.facts else "yes or no"
    return dotted(clip(skills_text(topic.skills), 50), size)
