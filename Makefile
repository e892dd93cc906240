PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-bounds lint bench wheel

run: .venv/installed
	$(BIN)/campaign run cwmt2013

test: .venv/installed
	$(BIN)/pytest

# Kernels do not check their indices. This compiles them again so that they do.
test-bounds: .venv/installed
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest tests/systems tests/metrics -k "not of_moses and not official"

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin

bench: .venv/installed
	$(BIN)/python -m benchmarks $(OPTIONS)

wheel: .venv/installed
	$(BIN)/hatchling build --target wheel

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@
