PYTHON ?= python3
BIN := .venv/bin
PIPELINE := .venv/.installed
TOOLS := .venv/.installed-tools
PLAY := .venv-play/.installed
NODE_TOOLS := node_modules/.package-lock.json
PIP := -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: play run test test-slow test-gpu lint install

play: $(PLAY) ## Open the study app, with the packaged models. OPTIONS are those of `boardlab app`.
	@.venv-play/bin/boardlab app $(OPTIONS)

run: $(PIPELINE) ## Reproduce the pipeline. DATA=demo, public, full or kaggle; the choice stays.
	@$(BIN)/boardlab run $(GAME) $(if $(DATA),--data $(DATA))

test: $(TOOLS)
	$(BIN)/pytest -n 2 --maxschedchunk 1 -m 'not slow'

test-slow: $(TOOLS) ## Whole workflows: queues, clones, S3, DDP, full disks and installing.
	$(BIN)/pytest -n 2 --maxschedchunk 1 -m slow

test-gpu: $(TOOLS) ## Every network in each precision, on an NVIDIA GPU. `test` runs them on the CPU.
	BOARDLAB_TEST_ACCELERATOR=gpu $(BIN)/pytest -m 'not slow' tests/core/training/test_networks.py

lint: $(TOOLS) $(NODE_TOOLS) ## The scripts' checks need Node; nothing else does.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

install: $(TOOLS) ## The pipeline, and the tools that test it.

# Python compiles only the modules that it uses, which saves the players time and disk.
$(PLAY): play/pyproject.toml constraints.txt
	@$(PYTHON) scripts/check_platform.py
	@test -x .venv-play/bin/python || $(PYTHON) -m venv .venv-play
	@echo "Installing into .venv-play; this takes about a minute, once."
	@.venv-play/bin/python $(PIP) --no-compile --no-cache-dir --editable ./play
	@touch $@

$(PIPELINE): pyproject.toml constraints.txt
	@$(PYTHON) scripts/check_platform.py
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@echo "Installing into .venv; this takes a few minutes the first time."
	$(BIN)/python $(PIP) --editable .
	@touch $@

$(TOOLS): $(PIPELINE)
	$(BIN)/python $(PIP) --editable '.[dev]'
	@touch $@

$(NODE_TOOLS): package-lock.json
	npm ci --silent
