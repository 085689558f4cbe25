PYTHON ?= python3
BIN := .venv/bin
SOURCE := $(shell find teachbs_lsp -type f -not -name '*.pyc')
VERSION := $(shell sed -n 's/^__version__ = "\([^"]*\)".*/\1/p' teachbs_lsp/__init__.py)
WHEEL := dist/teachbs_lsp-$(VERSION)-py3-none-any.whl
VSIX := vscode-extension/teachbs.vsix
MANUAL := README.md CHANGELOG.md docs

.PHONY: demo manual manual-baseline test test-lowest lint wheel vsix editors test-editors

# Findings exit with 1, and the example has some on purpose.
demo: .venv-demo/installed
	.venv-demo/bin/teachbs check examples/draft.md || test $$? -eq 1

# The models' int8 results differ a little between processors. So the baseline holds even the unlikely findings,
# and only a likely new one fails.
manual: .venv-demo/installed
	.venv-demo/bin/teachbs check $(MANUAL) --sensitivity low

# Run it when `make manual` has only false alarms or deliberate wrong examples left.
manual-baseline: .venv-demo/installed
	.venv-demo/bin/teachbs baseline $(MANUAL) --sensitivity high

test: .venv/installed
	$(BIN)/pytest -q -n 2 --dist worksteal

# Needs uv. Each dependency is at the lowest version that pyproject.toml admits.
test-lowest:
	uv venv --quiet --seed --clear --python 3.11 .venv-lowest
	uv pip compile --quiet --python .venv-lowest --resolution lowest-direct --extra torch pyproject.toml > .venv-lowest/lowest.txt
	uv pip install --quiet --python .venv-lowest --constraint .venv-lowest/lowest.txt --editable ".[dev]"
	.venv-lowest/bin/pytest -q -n 2 --dist worksteal

lint: .venv/installed vscode-extension/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	cd vscode-extension && npm run --silent lint

wheel: $(WHEEL)

vsix: $(VSIX)

editors:
	micromamba create -y -q -p "$(CURDIR)/.editors" -c conda-forge nvim code-server helix emacs actionlint

test-editors: .venv/installed $(VSIX)
	NEED_EDITORS=1 $(BIN)/pytest -q -m "" tests/test_editors.py tests/test_extension.py

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

# From a copy, since setuptools would pack whatever an earlier build left behind.
$(WHEEL): pyproject.toml $(SOURCE)
	rm -rf build/wheel dist/teachbs_lsp*.whl
	mkdir -p build/wheel
	cp -R pyproject.toml README.md LICENSE teachbs_lsp build/wheel
	$(PYTHON) -m pip wheel --quiet --no-deps --wheel-dir dist ./build/wheel
	rm -rf build/wheel

.venv-demo/installed: $(WHEEL)
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip uninstall --quiet --quiet --yes teachbs-lsp
	.venv-demo/bin/pip install --quiet --compile $(WHEEL)
	touch $@

vscode-extension/node_modules: vscode-extension/package-lock.json
	cd vscode-extension && npm ci --silent
	touch $@

$(VSIX): vscode-extension/node_modules $(wildcard vscode-extension/src/*.ts vscode-extension/walkthrough/*) vscode-extension/package.json $(WHEEL)
	rm -rf vscode-extension/dist
	mkdir vscode-extension/dist
	cp $(WHEEL) vscode-extension/dist
	cd vscode-extension && npm run --silent package
