name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      HF_HOME: ${{ github.workspace }}/build/huggingface
    steps:
      - name: Keep the line ends of the test cases
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/cache@v4
        with:
          path: build/huggingface
          key: models-${{ runner.os }}-${{ hashFiles('teachbs_lsp/core/model_names.py') }}
      - name: Make a virtual environment, so that the commands lie beside Python on Windows too
        run: |
          python -m venv .venv
          python -c "import os; print(os.path.abspath('.venv/' + ('Scripts' if os.name == 'nt' else 'bin')))" >> "$GITHUB_PATH"
      - name: Install and use it as a writer does
        run: |
          python -m pip install .
          teachbs prepare
          teachbs score "examples/*.md"
      - name: Add torch and the tools
        run: python -m pip install --constraint constraints.txt --editable ".[dev]"
      - name: Test
        env:
          PYTHONUTF8: "1" # The tests read their own files without naming an encoding.
        run: python -m pytest -q -n 2 --dist worksteal --ignore tests/test_editors.py --ignore tests/test_extension.py
