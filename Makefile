PYTHON ?= python3
BIN := .venv/bin
EXTRAS ?= dev
READY := .venv/.ready-$(EXTRAS)

# The path reaches the command through the environment, so neither make nor the shell expands it.
unexport INPUT
export DEMO_INPUT := $(or $(value INPUT),examples)

# The tests start hundreds of processes, and without cached bytecode each would compile every import anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo setup test test-quick lint diff bench lock schemas

demo: $(READY)
	@$(BIN)/kivonat run --into .demo -- "$$DEMO_INPUT"; status=$$?; \
		echo "To search them, run this and open the address it prints: $(BIN)/kivonat serve --index .demo" >&2; \
		exit $$status

setup: $(READY)

test: $(READY)
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

test-quick: $(READY)
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m 'not server and not slow'

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# What a change does to the results. OLD and NEW name commits; NEW is the working tree unless given.
OLD ?= HEAD
diff: $(READY)
	@$(BIN)/python benchmarks/diff.py --old '$(OLD)' --new '$(NEW)'

bench: $(READY)
	$(BIN)/python benchmarks/speed.py

schemas: $(READY)
	$(BIN)/python -m kivonat.schemas schemas

# Keeps the present pins where it can. `make lock LOCK_OPTIONS=--upgrade` moves them.
lock: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.lock $(LOCK_OPTIONS)

$(READY): pyproject.toml requirements.lock | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraints requirements.lock --editable '.[$(EXTRAS)]'
	@touch $@

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' || { \
		echo "Kivonat needs Python 3.11, 3.12 or 3.13, but $(PYTHON) gives: $$($(PYTHON) --version 2>&1)" >&2; \
		echo "Name another one, as in: make PYTHON=python3.12" >&2; exit 2; }
	@echo "Setting up .venv" >&2
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock uv
