PYTHON ?= python3
BIN := .venv/bin
HITLBENCH := $(BIN)/hitlbench

# Further flags: `make run ARGS="--target adk"`.
ARGS ?=

.PHONY: run run-all test servers node lint bench mutants sweep sweep-past-bugs reports docs ground-truth pins

run: .venv/run.stamp
	$(HITLBENCH) run $(ARGS)

run-all: .venv/run.stamp
	$(HITLBENCH) run --all $(ARGS)

test: servers
	$(BIN)/pytest -n 2 -ra $(ARGS)

# PostgreSQL and Redis, for `--store`.
servers: .venv/dev.stamp
	$(BIN)/python tools/install_servers.py

# Node 22, for the AI SDK.
node: .venv/dev.stamp
	$(BIN)/python tools/install_servers.py node

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/python tools/check_types.py

bench: .venv/dev.stamp
	$(BIN)/python tools/bench.py $(ARGS)

mutants: .venv/dev.stamp
	$(BIN)/python tools/mutants.py $(ARGS)

sweep: .venv/run.stamp
	$(BIN)/python tools/sweep.py $(ARGS)

sweep-past-bugs: .venv/run.stamp
	$(BIN)/python tools/sweep.py --past-bugs $(ARGS)

# The published run. Targets that need Node or Go keep their cells where those are missing.
reports: servers
	$(BIN)/python tools/publish.py $(ARGS)
	$(MAKE) docs

# Everything that is generated from the formats and from reports/results.json.
docs: .venv/run.stamp
	$(BIN)/python tools/write_docs.py
	$(HITLBENCH) report reports
	$(HITLBENCH) export all reports

ground-truth: .venv/run.stamp
	$(BIN)/python tools/ground_truth.py $(ARGS)

COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.10 --no-header --no-annotate

pins: .venv/dev.stamp
	$(COMPILE) pyproject.toml requirements/dev.in -o requirements/dev.txt $(ARGS)
	$(COMPILE) pyproject.toml -c requirements/dev.txt -o requirements/run.txt
	$(BIN)/python tools/install_servers.py --pin
	$(BIN)/python tools/install_servers.py --pin node

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check $$(grep '^uv==' requirements/run.txt)

.venv/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r $< -e .
	$(BIN)/python -m compileall -q harness
	@touch $@
