# Each target sets up what it needs in .venv. Choose another Python with `make PYTHON=python3.12`.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test test-process test-postgres check docs bench kills constraints

demo: .venv/with-demo
	$(BIN)/spadework demo $(SCENE)

run: .venv/with-postgres
	$(BIN)/spadework run

# Tests start many processes, and each would compile the project afresh if bytecode were not kept.
# Three at a time keep two cores busy, since each often waits for the simulator or its worker.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3 --dist worksteal

test: .venv/with-test
	$(PYTEST) --ignore tests/process --ignore tests/browser $(ARGS)

# The real program in a process of its own: outages, kills, installs, and the demo in Chromium.
test-process: .venv/with-test
	$(PYTEST) $(or $(ARGS),tests/process tests/browser)

# What the database bears on: its own SQL, locks and leases, kills, and more than one process.
ON_POSTGRES := tests/storage tests/core/test_drafts.py tests/waits/test_deadlines.py \
	$(addprefix tests/journal/test_,audiences.py compaction.py taking_back.py) \
	$(addprefix tests/housekeeping/test_,compatibility.py large_archives.py privacy.py totals.py) \
	$(addprefix tests/process/test_,shards.py silent_database.py by_post.py) \
	tests/process/test_faults.py::test_kill_9_under_load_loses_nothing_and_doubles_nothing \
	tests/process/test_faults.py::test_play_goes_on_after_postgresql_drops_every_connection \
	tests/process/test_hosting.py::test_a_backup_made_under_load_restores_the_game

test-postgres: .venv/with-dev
	scripts/with-postgres env $(PYTEST) $(or $(ARGS),$(ON_POSTGRES))

check: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The command reference, and the README's pictures, which need Chromium.
docs: .venv/with-dev
	$(BIN)/python -m scripts.commands
	$(BIN)/python -m scripts.pictures

bench: .venv/with-demo
	$(BIN)/python -m bench $(ARGS)

kills: .venv/with-demo
	$(BIN)/python -m bench.kills $(ARGS)

# Pins the newest versions that pyproject.toml allows. Run it with the oldest supported Python.
constraints:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install -q -e ".[dev]"
	build/pins/bin/pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Spadework needs Python 3.11 or newer. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/with-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[$*]"
	@touch $@
