PYTHON ?= python3
BIN := .venv/bin
VSIX := vscode-extension/teachbs.vsix

.PHONY: demo test lint vsix editors test-editors

# Findings exit with 1, and the example has some on purpose.
demo: .venv/installed
	$(BIN)/teachbs check examples/draft.md || test $$? -eq 1

test: .venv/installed
	$(BIN)/pytest -q -n 2 --dist worksteal

lint: .venv/installed vscode-extension/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	cd vscode-extension && npm run --silent lint

vsix: $(VSIX)

editors:
	micromamba create -y -q -p "$(CURDIR)/.editors" -c conda-forge nvim code-server helix emacs

test-editors: .venv/installed $(VSIX)
	NEED_EDITORS=1 $(BIN)/pytest -q -m "" tests/test_editors.py

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

vscode-extension/node_modules: vscode-extension/package-lock.json
	cd vscode-extension && npm ci --silent
	touch $@

$(VSIX): vscode-extension/node_modules $(wildcard vscode-extension/src/*.ts) vscode-extension/package.json
	cd vscode-extension && npm run --silent package
