"""New events hold data, and views word it. `Said` and `Noted` hold sentences, so may not spread."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
# The functions that still make one, once for each use. Take a name out when it no longer does.
STILL_WORDED = """
GroupRolled Noted RolledInSecret StudyAsked enlist _for_gm _note _plant _save _turn_away
bind cancel change change_settings change_settings close decide delete delete_character delete_crew
delete_source fill_in forget forget forget_preset import_npcs load log mark_regular new remove
receive remove rewrite save_group save_preset set_hidden start submit unbind undo use write
"""


def sentences_made():
    found = Counter()
    for file in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")):
        source = file.read_text(encoding="utf-8")
        if "Said(" in source or "Noted(" in source:
            for part in ast.parse(source).body:
                calls = (node.func for node in ast.walk(part) if isinstance(node, ast.Call))
                uses = sum(getattr(call, "id", None) in ("Said", "Noted") for call in calls)
                found[getattr(part, "name", file.stem)] += uses
    return +found


def test_no_new_code_stores_a_sentence():
    made = sentences_made()
    assert made, "None is left, so this test can go"
    new = sorted(made - Counter(STILL_WORDED.split()))
    assert not new, f"{new} should log an event of its own, which holds data and has a view"
