import ast
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from test_model_faults import tiny_model

import teachbs_lsp

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
HEAVY = ("torch", "transformers")


def name_of(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_torch_and_transformers_come_only_with_their_extra():
    assert set(map(name_of, PROJECT["dependencies"])).isdisjoint(HEAVY)
    assert tuple(map(name_of, PROJECT["optional-dependencies"]["torch"])) == HEAVY


def test_the_changelog_opens_with_this_version():
    assert re.search("^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[1] == teachbs_lsp.__version__


def test_every_imported_library_is_a_dependency():
    """One that came only with transformers or a development tool would be missing from a writer's install."""
    imported = set()
    for file in (ROOT / "teachbs_lsp").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers, declared = packages_distributions(), {*map(name_of, PROJECT["dependencies"]), *HEAVY}
    outside = imported - sys.stdlib_module_names - {"teachbs_lsp"}
    assert "numpy" in outside
    assert [module for module in outside if declared.isdisjoint(map(name_of, providers[module]))] == []


@pytest.fixture
def without_torch(tmp_path, monkeypatch):
    """Hides torch and transformers from this process and its children."""
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules.update(dict.fromkeys({HEAVY}))")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("TEACHBS_CACHE_DIR", str(tmp_path / "empty"))
    tiny_model(tmp_path / "bert"), tiny_model(tmp_path / "electra", "Electra")
    return lambda *arguments: subprocess.run(
        [sys.executable, "-m", "teachbs_lsp", *arguments], capture_output=True, text=True, cwd=tmp_path
    )


def test_without_torch_a_model_is_converted_and_the_rest_says_what_to_install(without_torch, write):
    text = write("a.md", "the cat sat")
    assert without_torch("score", "--model=bert", text).returncode == 0
    for arguments in (["score", "--backend=torch"], ["perplexity", "--kind=causal"], ["score", "--model=electra"]):
        done = without_torch(*arguments, text)
        assert (done.returncode, "Traceback" in done.stderr) == (2, False)
        assert '-m pip install "teachbs-lsp[torch]"`' in done.stderr.splitlines()[-1]
    subprocess.run([sys.executable, "-c", "from teachbs_lsp import *"], check=True)
