# The first of these that can run ThinkLink is used.
PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11 \
	$(wildcard $(HOME)/.pyenv/versions/*/bin/python3 $(HOME)/.local/share/uv/python/*/bin/python3)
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
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

bench: $(READY)
	$(BIN)/python -m benchmarks.speed $(ARGS)

# Fetches the category games' local judge, which otherwise happens on first use.
judge: $(READY)
	@$(BIN)/python main.py judge birds owl wren

# What the browser tests, the HTTP audit, the stock clients and the example need. It takes Node.js 20 or later.
node-packages:
	npm ci --prefix tests/browser
	npm ci --prefix tests/stock_clients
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
	$(BIN)/python -c 'from api.operator.schema import schema; print(schema)' > operator.graphql
	$(BIN)/python -m scripts.error_list

migration: $(READY)
	$(BIN)/python -m scripts.new_migration "$(MESSAGE)"
	$(BIN)/ruff format migrations
	$(BIN)/ruff check --fix migrations

$(UV):
	@for python in $(PYTHON); do \
		"$$python" scripts/check_python.py 2>/dev/null && exec "$$python" -m venv --clear .tools; \
	done; \
	echo "ThinkLink needs Python 3.11 to 3.14, on Linux with glibc 2.28 or later, or on a Mac" >&2; \
	echo "with Apple silicon and macOS 14 or later. To name one: make PYTHON=/path/to/python" >&2; \
	exit 1
	.tools/bin/python -m pip install --quiet uv==$(UV_VERSION)

$(READY): pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --compile-bytecode --python .tools/bin/python
	@touch $@
