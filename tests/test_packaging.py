import ast
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import yaml
from test_model_faults import tiny_model

import teachbs_lsp

ROOT = Path(__file__).parent.parent
FULL, SLIM = (tomllib.loads((ROOT / name).read_text("utf-8")) for name in ("pyproject.toml", "slim/pyproject.toml"))
HEAVY = ("torch", "transformers")


def name_of(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_the_slim_distribution_differs_only_by_torch_and_transformers():
    full, slim = FULL["project"], SLIM["project"]
    assert slim["dependencies"] == [each for each in full["dependencies"] if name_of(each) not in HEAVY]
    assert len(full["dependencies"]) == len(slim["dependencies"]) + len(HEAVY)
    for key in ("version", "requires-python", "license", "scripts"):
        assert slim[key] == full[key]
    assert slim["version"] == teachbs_lsp.__version__
    assert SLIM["tool"]["setuptools"]["package-data"] == FULL["tool"]["setuptools"]["package-data"]
    assert (ROOT / "slim/LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()


def test_every_imported_library_is_a_dependency():
    """One that came only with transformers or a development tool would be missing from the slim install."""
    imported = set()
    for file in (ROOT / "teachbs_lsp").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers, declared = packages_distributions(), set(map(name_of, FULL["project"]["dependencies"]))
    outside = imported - sys.stdlib_module_names - {"teachbs_lsp"}
    assert "numpy" in outside
    assert [module for module in outside if declared.isdisjoint(map(name_of, providers[module]))] == []


@pytest.fixture
def slim(tmp_path, monkeypatch):
    """Hides torch and transformers from this process and its children."""
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules.update(dict.fromkeys({HEAVY}))")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("TEACHBS_CACHE_DIR", str(tmp_path / "empty"))
    tiny_model(tmp_path / "bert"), tiny_model(tmp_path / "electra", "Electra")
    return lambda *arguments: subprocess.run(
        [sys.executable, "-m", "teachbs_lsp", *arguments], capture_output=True, text=True, cwd=tmp_path
    )


def test_without_torch_a_model_is_converted_and_the_rest_says_what_to_install(slim, write):
    text = write("a.md", "the cat sat")
    assert slim("score", "--model=bert", text).returncode == 0
    for arguments in (["score", "--backend=torch"], ["perplexity", "--kind=causal"], ["score", "--model=electra"]):
        done = slim(*arguments, text)
        assert (done.returncode, "Traceback" in done.stderr) == (2, False)
        assert "`pip install torch transformers`" in done.stderr.splitlines()[-1]
    subprocess.run([sys.executable, "-c", "from teachbs_lsp import *"], check=True)


def test_the_two_hooks_differ_only_in_where_the_program_comes_from():
    built, installed = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())
    assert [(hook["id"], hook["language"]) for hook in (built, installed)] == [
        ("teachbs", "python"),
        ("teachbs-system", "system"),
    ]
    assert {key for key in built | installed if built.get(key) != installed.get(key)} == {
        "id",
        "language",
        "description",
    }
