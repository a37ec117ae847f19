import ast
from collections import defaultdict
from pathlib import Path

PACKAGES = ("bot", "readers", "rules", "storage")
ROOT = Path(__file__).parents[1]


def test_a_class_name_has_one_meaning():
    homes = defaultdict(list)
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        for part in ast.parse(file.read_text(encoding="utf-8")).body:
            if isinstance(part, ast.ClassDef) and not part.name.startswith("_"):
                homes[part.name].append(str(file.relative_to(ROOT)))
    assert len(homes) > 100
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
