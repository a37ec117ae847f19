"""Setting out what a book will hold, and making it when its project is done."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, count

from bot.cogs.characters.actions import levels
from bot.cogs.characters.actions.skills import skill_typed
from bot.cogs.research.actions import sources
from bot.cogs.tasks.actions.saving import on_task_done
from bot.core.messages.parts import BOX_SIZE
from bot.core.play import Play
from bot.core.questions import Blank, ask_text
from rules.characters import Character
from rules.errors import Refusal
from rules.research import books
from rules.research.books import BookReviewed, BookShape, Manuscript, NewBook
from rules.research.requests import Discovery, notes_shelf
from rules.research.searches import SearchResult
from rules.research.sources import MAX_SUBJECTS, Source
from rules.research.topics import MAX_ANSWER, MAX_WORDS, new_topic
from rules.tasks.finds import TaskFind, finds_shelf
from rules.tasks.task import Task
from rules.text.lists import split_outside_brackets
from rules.text.names import MAX_NAME, choose, choose_name, clean_name, fold, key_for, shortened

SHAPE_NAMES: dict[str, BookShape] = {
    "textbook": "textbook",
    "tutorial": "tutorial",
    "reference work": "reference",
}


def shape_in(makes: str) -> BookShape:
    advice = (
        "Say textbook, tutorial or reference, with any skills after a colon: textbook: History."
    )
    return choose(makes.partition(":")[0].strip(), SHAPE_NAMES, "kind of book", advice)


def planned(play: Play, makes: str, author: Character) -> Manuscript:
    """Read "textbook" or "textbook: History, Law". One form asks for whatever is left to choose."""
    shape, skills = shape_in(makes), makes.partition(":")[2].strip()
    levels.require_stats(author, [books.WRITING, "Teaching"], [books.WRITING_GOES_BY])
    found, picked = _discoveries(play, author.key), ""
    if found or not skills:
        typed = ask_text(play, f"A book by {author.name}", _blanks(skills, found))
        skills, picked = typed["skills"], typed.get("discoveries", "")
    titles = [_own_skill(author, each) for each in split_outside_brackets(skills, ",;\n")]
    advice = "Pick from /discoveries, and put one on each line."
    lines = filter(fold, picked.splitlines())
    held = [choose_name(line, found, "discovery", advice) for line in lines]
    if not (titles or held):
        raise Refusal(f"That book would be empty. Give at least one of {author.name}'s skills.")
    if len(titles) > MAX_SUBJECTS or len(held) > books.MAX_DISCOVERIES:
        raise Refusal(
            f"A book holds {MAX_SUBJECTS} skills and {books.MAX_DISCOVERIES} discoveries. "
            "Keep some for another volume."
        )
    return Manuscript(
        shape=shape,
        author=author.key,
        author_name=author.name,
        skills=tuple(dict.fromkeys(titles)),
        discoveries=tuple(dict.fromkeys(held)),
    )


def _blanks(skills: str, found: Mapping[str, str]) -> dict[str, Blank]:
    note = "From the author's sheet, with commas between them."
    blanks = {"skills": Blank("Skills that it covers", note, "History, Law", not found, skills)}
    if found:
        listing = "\n".join(list(found)[: books.MAX_DISCOVERIES]) + "\n"
        listing = listing[: listing.rindex("\n", 0, BOX_SIZE)]
        note = "One on each line. Delete any that its readers must not find."
        blanks["discoveries"] = Blank("Discoveries that it holds", note, "", False, listing, True)
    return blanks


def _own_skill(author: Character, typed: str) -> str:
    title = skill_typed(author, typed)
    known = author.trained_in(title)
    if not known:
        raise Refusal(
            f"{author.name} has no {title} to write about. Leave it out, or add it with "
            "/character set."
        )
    for skill in known:
        clean_name(skill.unmarked_title, "skill's name")  # a source holds no longer one
    return known[0].title if len(known) == 1 else title


def _discoveries(play: Play, author_key: str) -> dict[str, str]:
    """What the author has found by research or on tasks, newest first, as they were told it."""
    found = [
        (each.order, each.report.find or each.report.begun.words, each.report.answer)
        for each in play.records.shelf(Discovery, notes_shelf(author_key))
        if each.report.outcome is SearchResult.FOUND
    ]
    found += [
        (each.order, each.goal or each.task_name, each.text)
        for each in play.records.shelf(TaskFind, finds_shelf(author_key))
    ]
    names: dict[str, str] = {}
    told: dict[str, dict[str, None]] = defaultdict(dict)
    for _, name, answer in sorted(found, reverse=True):
        name = shortened(name, MAX_WORDS)
        told[names.setdefault(fold(name), name)][answer] = None
    return {name: shortened("\n".join(each).strip(), MAX_ANSWER) for name, each in told.items()}


@on_task_done
def _finish(play: Play, project: Task, finishers: Mapping[str, Character]) -> None:
    """Make the book, hidden until the GM has seen it."""
    if not (manuscript := project.makes):
        return
    author = finishers.get(manuscript.author) or play.records.get(Character, manuscript.author)
    name = next(
        each
        for each in _names_for(project.name, manuscript.author_name)
        if play.records.get(Source, key_for(each)) is None
    )
    source, chosen = books.written(name, manuscript, author), set(map(fold, manuscript.discoveries))
    topics = [
        new_topic(source, words).but(answer=answer, subjects=())
        for words, answer in _discoveries(play, manuscript.author).items()
        if fold(words) in chosen
    ]
    book = NewBook(
        key=source.key,
        channel_id=project.channel_id,
        shape=manuscript.shape,
        author=manuscript.author_name,
        is_wrong=project.has_wrong_result,
    )
    play.records.save(source, book)
    sources.save_topics(play, source, topics)
    play.log(BookReviewed(name=name, step="written"), channel_id=project.channel_id)
    play.card(book)


def _names_for(title: str, author: str) -> Iterator[str]:
    """A new book never takes the place of a source that has its name."""
    numbered = (f"{shortened(title, MAX_NAME - 8)} ({number})" for number in count(2))
    return chain([title, shortened(f"{title}, by {author}", MAX_NAME)], numbered)
