"""Files that `fix` once damaged, and what users of other checkers have reported, with the real models."""

import json
import os
import subprocess
import sys

import pytest

from benchmarks.corpus import CASES, rows

UNHARMED, REPORTS = (rows(CASES / f"{name}.jsonl") for name in ("unharmed", "reports"))


def run_on(cases, folder, models, *command):
    """One run for all cases, since loading the models takes longer than checking one."""
    paths = {case["id"]: folder / case["id"] / case["filename"] for case in cases}
    for case in cases:
        paths[case["id"]].parent.mkdir()
        paths[case["id"]].write_bytes(case["text"].encode())
    environment = {**os.environ, "TEACHBS_CACHE_DIR": str(models.parent), "TEACHBS_CONFIG_DIR": str(folder)}
    arguments = [sys.executable, "-m", "teachbs_lsp", *command, "--no-cache", *paths.values()]
    return paths, subprocess.run(arguments, cwd=folder, env=environment, capture_output=True, check=False).stdout


@pytest.fixture(scope="module")
def fixed(tmp_path_factory, models):
    return run_on(UNHARMED, tmp_path_factory.mktemp("unharmed"), models, "fix", "--write")[0]


@pytest.fixture(scope="module")
def findings(tmp_path_factory, models):
    paths, out = run_on(REPORTS, tmp_path_factory.mktemp("reports"), models, "check", "--format=json")
    by_path = {file["path"]: file["findings"] for file in json.loads(out)["files"]}
    return {name: by_path[str(path)] for name, path in paths.items()}


@pytest.mark.parametrize("case", UNHARMED, ids=lambda case: case["id"])
def test_fix_mends_the_slip_and_leaves_the_rest(fixed, case):
    assert fixed[case["id"]].read_bytes().decode() == case["fixed"]


@pytest.mark.parametrize("case", REPORTS, ids=lambda case: case["id"])
def test_a_reported_fault_is_not_ours(findings, case):
    def is_flagged(part):
        start = case["text"].index(part)
        return any(each["start"] < start + len(part) and start < each["end"] for each in findings[case["id"]])

    assert [part for part in (*case["must_flag"], *case["must_not_flag"]) if is_flagged(part)] == case["must_flag"]
