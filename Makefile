PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin

.PHONY: run dev test test-slow lint format bench crashes screenshots

run: .venv/.ready
	$(BIN)/elo-leagues serve $(ARGS)

dev: .venv/.ready
	$(BIN)/python -m elo_site.development .dev-data $(ARGS)

test: .venv/.ready
	$(BIN)/pytest -n 2 -m "not slow" $(ARGS)

# Each test's server would otherwise compile the source anew where Python writes no bytecode.
test-slow: .venv/.ready
	$(BIN)/python -m compileall -q elo_site leagues ratings
	$(BIN)/pytest -n 2 -m slow $(ARGS)

lint: .venv/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --check templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: .venv/.ready
	$(BIN)/ruff format .
	$(BIN)/djlint --reformat --quiet --warn templates

bench: .venv/.ready
	$(BIN)/python -m tests.benchmarks.run $(ARGS)

crashes: .venv/.ready
	$(BIN)/python -m tests.benchmarks.crashes $(ARGS)

screenshots: .venv/.ready
	$(BIN)/python -m docs.screenshots

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/.ready: pyproject.toml uv.lock | $(UV)
	$(UV) sync --locked --compile-bytecode --python .tools/bin/python
	touch $@
