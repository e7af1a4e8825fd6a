PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/run.ok
	$(BIN)/tenfoot $(ARGS)

test: .venv/dev.ok
	sh scripts/find-browser.sh $(BIN)
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/dev.ok node_modules/.ok
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node --test scripts/safari.test.js
	PYTHON=$(BIN)/python node scripts/check-screens.js

bench: .venv/bench.ok
	sh scripts/find-browser.sh $(BIN)
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m benchmarks $(ARGS)

node_modules/.ok: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

EXTRAS_dev := [dev]
EXTRAS_bench := [dev,bench]

.venv/%.ok: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.$(EXTRAS_$*)'
	$(BIN)/python -m compileall -q src
	touch $@
