PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
HAS_TOKEN := import sys, hangman.config as c; sys.exit(0 if c.load().token else 3)

.PHONY: run demo test test-slow lint mutation bench bench-solver soak pins

# Anything but a missing token is left for `hangman run` to explain.
run: .venv/base.stamp
	@$(BIN)/python -c '$(HAS_TOKEN)' 2>/dev/null; \
	if [ $$? -ne 3 ]; then exec $(BIN)/hangman run; fi; \
	$(BIN)/python -c 'from hangman.config import HOW_TO_GET_A_TOKEN as how; print(f"To play on Discord, {how}.")'; \
	echo "There is no token yet, so here is the demo."; \
	exec $(MAKE) --no-print-directory demo

demo: .venv/demo.stamp
	@exec $(BIN)/hangman demo

# Every worker would compile every test again, and all of any library that pytest finds a plugin in.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --disable-plugin-autoload -p asyncio -p xdist \
	-p hypothesispytest -n 4 --dist worksteal

test: .venv/dev.stamp compiled
	$(PYTEST) --quick $(ARGS)

test-slow: .venv/dev.stamp compiled
	$(PYTEST) --slow $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

mutation: .venv/dev.stamp
	$(BIN)/python -m scripts.mutation $(ARGS)

bench: .venv/dev.stamp compiled
	$(BIN)/python -m benchmarks.load $(ARGS)

bench-solver: .venv/solver-bench.stamp
	$(BIN)/python benchmarks/solver.py $(ARGS)

soak: .venv/dev.stamp compiled
	$(BIN)/python -m tests.walk.soak $(ARGS)

pins: .venv/dev.stamp
	$(PIP) uv
	$(PIN) -o requirements/dev.txt --extra demo --extra postgres --extra dev $(ARGS)
	$(PIN) -o requirements/demo.txt --extra demo -c requirements/dev.txt
	$(PIN) -o requirements/solver-bench.txt --extra solver-bench -c requirements/dev.txt
	$(PIN) -o requirements/base.txt --extra postgres -c requirements/dev.txt

PIN := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

# Tests and benchmarks start the bot many times, even where Python is told to cache no bytecode.
.PHONY: compiled
compiled: .venv/dev.stamp
	@$(BIN)/python -m compileall -q bot cogs data

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/python
	$(PIP) -r $< -e .
	@touch $@
