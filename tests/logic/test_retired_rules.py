"""Settings and stored files that name a rule which a release had keep working after it is gone."""

import json

import pytest
from made_up import MadeUpChecker, Models

from benchmarks.corpus import CASES
from teachbs_lsp import Settings, SettingsError
from teachbs_lsp.core import registry


def test_a_retired_id_is_ignored_and_a_misspelt_one_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "RETIRED_FILE", tmp_path / "retired.txt")
    registry.RETIRED_FILE.write_text("# A comment\nold-rule\n")
    problems = []
    settings = Settings().updated({"checks": {"old-rule": "off", "spelling": "off"}}, problems.append)
    assert (settings.checks, problems) == ((("spelling", "off"),), [])
    with pytest.raises(SettingsError, match="unknown key in checks: 'old-rlue'"):
        Settings(checks={"old-rlue": "off"})


def test_no_retired_id_is_in_use():
    assert registry.retired_rules().isdisjoint([*registry.rules(), *registry.CODES])


@pytest.mark.parametrize("file", ["baseline.jsonl", "dismissals.jsonl"])
@pytest.mark.parametrize("name", sorted(registry.retired_rules()))
def test_a_record_of_a_retired_rule_hides_the_same_finding(name, file, cli, write, monkeypatch, plain_judge):
    models = Models("I passed{+,} which is good.")
    monkeypatch.setattr("teachbs_lsp.cli.run.open_checker", lambda *_: MadeUpChecker(models))
    monkeypatch.setattr(MadeUpChecker, "take_notices", lambda _: [])
    write("teachbs.toml", f'checks.{name} = "error"')
    write("a.md", "I passed which is good.")
    assert cli("check", "--format=json", "a.md").flagged == ["passed"]
    record = {"path": "a.md", "rule": name, "words": "passed", "before": "i", "after": "which is"}
    header = (CASES / "released" / "project" / ".teachbs" / file).read_text().splitlines()[0]
    write(f".teachbs/{file}", f"{header}\n{json.dumps(record)}\n")
    result = cli("check", "--format=json", "a.md")
    assert (result.status, result.flagged) == (0, [])
