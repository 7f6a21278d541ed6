PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: run test test-slow test-gpu lint install

run: $(INSTALLED) ## Reproduce the pipeline. DATA=demo, public or kaggle; the choice stays.
	@$(BIN)/boardlab run $(GAME) $(if $(DATA),--data $(DATA))

test: $(INSTALLED)
	$(BIN)/pytest -n 2 --maxschedchunk 1 -m 'not slow'

test-slow: $(INSTALLED) ## Whole workflows: queues, clones, S3, DDP, full disks and installing.
	$(BIN)/pytest -n 2 --maxschedchunk 1 -m slow

test-gpu: $(INSTALLED) ## Every network in each precision, on an NVIDIA GPU. `test` runs them on the CPU.
	BOARDLAB_TEST_ACCELERATOR=gpu $(BIN)/pytest -m 'not slow' tests/core/training/test_networks.py

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) scripts/check_platform.py
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@echo "Installing into .venv; this takes a few minutes the first time."
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@
