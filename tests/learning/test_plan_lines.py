"""Every line typed into a plan is used, or is named to its writer."""

from hypothesis import given
from hypothesis import strategies as st

from readers.plans import read_activities
from rules.errors import Refusal

SKILLS = ("Stealth", "Guns/TL8 (Pistol)", "Downtime Planning", "Carving DX/A", "Skill at Arms")
WAYS = {
    "": "alone",
    "job": "on the job",
    "with Marta": "with Marta",
    "taught by my uncle": "with my uncle",
    "intensive with Bram": "intensive with Bram",
    "from Seven Years in Tibet": "from Seven Years in Tibet",
}
WORDS = ("Stealth", "all", "downtime", "plan", "I", "skills", "hours", "with", "rest", "#", ":")
WORDS += ("4", "h", "30 days", "for", ",", "upkeep", "job", "(", ")", "lockpicks")


@st.composite
def sound_lines(draw):
    """The text of a line, and what it means."""
    skill, how = draw(st.sampled_from(SKILLS)), draw(st.sampled_from(list(WAYS)))
    hours, days = draw(st.integers(1, 16)), draw(st.none() | st.integers(1, 99))
    unit = draw(st.sampled_from(["h", " h", " hours a day", " HRS/day"]))
    parts = [skill, f"{hours}{unit}", how, f"for {days} days" if days else ""]
    text = draw(st.sampled_from([", ", " ", " | ", "\t"])).join(filter(None, parts))
    return draw(st.sampled_from(["", "- ", "2. "])) + text, (skill, hours, WAYS[how], days)


other_lines = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)


def meaning(activity):
    line = activity.line
    return line.skill, line.way.hours, line.way.words, line.days


@given(st.lists(sound_lines(), min_size=1, max_size=5), st.sampled_from(["", "My plan\n\n"]))
def test_sound_lines_are_all_used(lines, title):
    reading = read_activities(title + "\n".join(text for text, _ in lines))
    assert list(map(meaning, reading.activities)) == [meant for _, meant in lines]
    assert [each.text for each in reading.headings] == title.split("\n")[:1] * bool(title)


@given(st.lists(sound_lines() | other_lines.map(lambda text: (text, None)), max_size=5))
def test_every_line_is_used_or_named(lines):
    try:
        reading = read_activities("\n".join(text for text, _ in lines))
    except Refusal as refusal:
        unsound = [f"Line {n}, “{text}”" for n, (text, meant) in enumerate(lines, 1) if not meant]
        blamed = str(refusal)
    else:
        unsound = None
    if unsound is not None:
        assert blamed.startswith(tuple(unsound))
        return
    used = {each.typed.number: meaning(each) for each in reading.activities}
    named = {each.number for each in reading.headings}
    for number, (text, meant) in enumerate(lines, start=1):
        is_the_rest = not used and text.strip(" :,()#") == "rest"
        if meant:
            assert used[number] == meant
        elif any(map(str.isalnum, text)):
            assert number in used or number in named or is_the_rest
