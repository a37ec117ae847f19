"""Export and import are inverses, and a file's fields are the commands' options."""

import random

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from bot.cogs.adventures.actions import exporting
from bot.cogs.adventures.actions.files import read
from bot.cogs.adventures.actions.task_previews import sketch
from bot.cogs.adventures.commands.adventures import shipped
from bot.cogs.calendar.commands import projects
from bot.cogs.knowledge.commands import topics
from bot.cogs.research.commands import planting
from bot.cogs.tasks.commands import tasks
from readers.adventures import knowledge
from readers.adventures.bodies import field_name
from readers.adventures.tasks import PROJECT_FIELDS, TASK_FIELDS
from readers.adventures.writing import write_adventure
from readers.sources.entries import read_answer
from readers.sources.labels import OTHER_SPELLINGS, TOPIC_LISTS
from rules.adventures.pieces import (
    AdventureFile,
    CrewPiece,
    LorePiece,
    NpcPiece,
    SourcePiece,
    TaskPiece,
    TopicPart,
)
from rules.errors import Refusal
from rules.knowledge.ladder import Fact
from rules.knowledge.topics import LoreTopic, TopicSkill, as_alias, name_key, read_topic_skills
from rules.research.sources import Source, Subject
from rules.research.topics import Find, SourceTopic
from rules.tasks.goals import GoalEntry, MilestoneEntry
from rules.tasks.modifiers import with_modifiers
from rules.text.names import fold, printable
from tests.adventures.files import HEIST

MARKUP = [
    *"#>-+*_`~|:;,.()[]{}<&%\\\"'“”!=•–1x \n\t\xa0", "[[", "]]", "<!--", "%%", "&amp;", "&#58;",
    "<br>", "```", "---", "1. ", "[!note]", "(12)", "[+1]", "](#)", "{#a}", " - ", "\n\n",
    "no more", "none", "subject", "members:", "Task: ", "4 x ", "👩\u200d🚀",
]  # fmt: skip
anything = st.lists(st.sampled_from(MARKUP) | st.text(max_size=3), min_size=1, max_size=6).map(
    "".join
)
answers = anything.map(read_answer)
lines = anything.map(lambda text: " ".join(printable(text).split())).filter(fold)


@st.composite
def adventures(draw):
    task, project, lore, source, crew, npc, topic, find, alias, skill = (
        draw(lines) for _ in range(10)
    )
    project += " 2"
    other_name = as_alias(f"{alias} too")
    pieces = [
        TaskPiece(
            kind="task",
            name=task,
            notes=draw(answers),
            points=500,
            ending=draw(lines),
            goals=[
                GoalEntry(
                    name=draw(lines),
                    points=draw(st.none() | st.just(7)),
                    text=draw(lines | st.just("")),
                )
            ],
            milestones=[
                MilestoneEntry(place=draw(st.sampled_from(["3", "12.5%", "1/3"])), text=draw(lines))
            ],
        ),
        TaskPiece(
            kind="project",
            name=project,
            points=9,
            crew=crew,
            crew_kind="crew",
            leader=npc,
            after=[task] if fold(task) != fold(project) else [],
            hours=2.5,
        ),
        LorePiece(
            kind="lore",
            name=lore,
            skills=[TopicSkill(title="History (Shire)", mismatch=-2)],
            aliases=[other_name] if name_key(other_name) != name_key(lore) else [],
            facts=[Fact(margin=-1, text=draw(lines)), Fact(margin=0, text=draw(lines))],
        ),
        SourcePiece(
            kind="source",
            name=source,
            base_time=draw(st.integers(1, 10**8)),
            knows=[Subject(skill=skill, level=12, modifier=1)],
            topics=[
                TopicPart(
                    name=topic,
                    aliases=[alias, "x"],
                    subjects=[skill],
                    answer=draw(answers),
                    present=draw(st.booleans()),
                    reveals=source,
                    modifier=2,
                    last_modifier=-1,
                    series=[Find(name=find, answer=draw(answers))],
                )
            ],
        ),
        CrewPiece(kind="crew", name=crew, npcs=[npc]),
        NpcPiece(kind="npc", name=npc, stats="ST 10", notes=draw(answers)),
    ]
    return AdventureFile(name=draw(lines), notes=draw(answers), pieces=pieces)


@settings(
    max_examples=80,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(adventures())
def test_any_text_that_can_be_stored_reads_back_the_same(file):
    written = write_adventure(file)
    again = read(written.encode())
    assert not isinstance(again, list), written
    for piece, expected in zip(again.pieces, file.pieces, strict=True):
        assert dict(piece) == dict(expected)
    assert again == file


def test_any_modifier_or_skill_that_a_command_takes_is_exported_as_it_is():
    chance, blank = random.Random(16), sketch(TaskPiece(kind="task", name="T", skill="X", points=9))
    scraps, taken = [*MARKUP, "dark", "hidden", "on skill", " -2", " +1", "Law"], 0
    for _ in range(600):
        typed = "".join(chance.choices(scraps, k=chance.randint(1, 4)))
        try:
            task = with_modifiers(blank, f"{typed} -2", None, hidden=chance.random() < 0.5)
            skills = read_topic_skills(typed)
        except Refusal:
            continue
        lore = LorePiece(kind="lore", name="L", skills=skills)
        file = AdventureFile(name="A", pieces=[exporting.as_piece(task), lore])
        again = read(write_adventure(file).encode())
        assert not isinstance(again, list), typed
        assert (sketch(again.pieces[0]).modifiers, again.pieces[1]) == (task.modifiers, lore), typed
        taken += 1
    assert taken > 100


def test_ordinary_files_read_back_the_same_and_stay_readable():
    for data in (HEIST.encode(), shipped("the-ninth-bell"), shipped("template")):
        file = read(data)
        written = write_adventure(file)
        assert read(written.encode()) == file
        assert "&#" not in written
        assert "\\" not in written


def options_of(command, *left_out):
    return {field_name(each.name) for each in command.parameters} - set(left_out)


def test_every_option_of_a_maker_is_a_field():
    """A name is the heading, and a channel is wherever the piece is opened."""
    assert options_of(tasks.TaskCommands.new, "name", "channel") == set(
        map(field_name, TASK_FIELDS)
    )
    assert options_of(projects.ProjectCommands.new, "name", "channel") <= set(
        map(field_name, PROJECT_FIELDS)
    )
    assert options_of(topics.TopicCommands.new, "name", "facts") <= knowledge.LORE_FIELDS.keys()
    assert (
        options_of(planting.PlantingCommands.plant, "source", "topic")
        <= knowledge.TOPIC_FIELDS.keys()
    )
    labels = OTHER_SPELLINGS.keys() - {*TOPIC_LISTS, "Name"}
    assert labels == set(knowledge.SOURCE_FIELDS.values())


def test_every_stored_setting_is_part_of_a_piece():
    def lacking(record, piece):
        return record.model_fields.keys() - piece.model_fields.keys() - {"key", "version"}

    assert lacking(LoreTopic, LorePiece) == set()
    # The first two are written as "closes", and the last comes of play.
    assert lacking(Source, SourcePiece) == {"closing", "opening", "known_to"}
    assert lacking(SourceTopic, TopicPart) == {"source", "presence"}  # a roll
