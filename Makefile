PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run setup test check bench pictures

run: .venv/has-bot
	@$(BIN)/knightbot

setup: .venv/has-bot
	@$(BIN)/knightbot setup

test: .venv/has-test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal

check: .venv/has-checks
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

bench: .venv/has-bench .venv/has-test
	$(BIN)/python -m benchmarks

pictures: .venv/has-bot
	$(BIN)/knightbot path A5 C7 -o docs/path.png
	$(BIN)/knightbot tour E4 closed -o docs/tour.gif
	$(BIN)/knightbot path B1 D5 r1bq1rk1/2p1bppp/p1np1n2/1p2p3/3PP3/1BP2N1P/PP3PP1/RNBQR1K1 w -o docs/game.png

.venv/has-bot: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Knightbot needs Python 3.11 or newer.")'
	@echo "Installing into .venv, which takes a minute."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) --editable .
	@touch $@

.venv/has-%: .venv/has-bot
	@$(INSTALL) --editable '.[$*]'
	@touch $@
