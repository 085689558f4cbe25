"""Settings that name a rule which a release had keep working after it is gone."""

import pytest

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
