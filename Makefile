PYTHON ?= python3
UV_VERSION := 0.14.0
UV := .tools/bin/uv
BIN := .venv/bin
READY := .venv/.synced

.PHONY: run play test bench judge node-packages lint format schema migration

run: $(READY)
	@$(BIN)/python main.py serve $(ARGS)

play: $(READY)
	@$(BIN)/python main.py play $(ARGS)

test: $(READY)
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

bench: $(READY)
	$(BIN)/python -m benchmarks.speed $(ARGS)

# Fetches the category games' local judge, which otherwise happens on first use.
judge: $(READY)
	@$(BIN)/python main.py judge birds owl wren

# What the browser tests, the HTTP audit and the example need. It takes Node.js 20 or later.
node-packages:
	npm ci --prefix tests/browser
	npm ci --prefix examples/typescript

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

schema: $(READY)
	$(BIN)/python -c 'from api.schema import schema; print(schema)' > schema.graphql

migration: $(READY)
	$(BIN)/python -m scripts.new_migration "$(MESSAGE)"
	$(BIN)/ruff format migrations
	$(BIN)/ruff check --fix migrations

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ThinkLink needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv==$(UV_VERSION)

$(READY): pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --compile-bytecode --python .tools/bin/python
	@touch $@
