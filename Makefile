PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
# One more than the cores, since many tests wait for a process or a timeout.
WORKERS ?= $(shell $(BIN)/python -c "import os; print((os.cpu_count() or 1) + 1)")

.PHONY: demo serve study study-latin test test-windows lint

demo: $(VENV)/.demo
	head -n 1 instances/examples.txt | $(BIN)/satdoku solve -

serve: $(VENV)/.web
	$(BIN)/satdoku serve

study: $(VENV)/.all
	$(BIN)/python benchmarks/study.py

study-latin: $(VENV)/.all
	$(BIN)/python benchmarks/study.py latin

test: $(VENV)/.test
	$(BIN)/python -m pytest -n $(WORKERS) --dist worksteal

test-windows:
	.ci/windows

lint: $(VENV)/.lint node_modules/.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
	npm run --silent lint

node_modules/.stamp: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# Each stamp says that the packages for one target are installed.
$(VENV)/.demo: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

$(VENV)/.web: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[web,images]"
	touch $@

$(VENV)/.all: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[all]"
	touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[test]"
	touch $@

$(VENV)/.lint: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[all,lint]"
	touch $@
