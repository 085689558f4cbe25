import sys

import pytest
from marked import expect

from teachbs_lsp import Settings, SettingsError, rules
from teachbs_lsp.core import registry
from teachbs_lsp.rules import checks

ONE_FILE = """
from teachbs_lsp.core.registry import register
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.proposal import Proposal

register("say-tea", code="phrase", title="Tea", lesson="Say tea.", wrong="A cuppa.", right="A tea.", severity="hint")


@sentence_check
def check(evidence):
    return [Proposal("say-tea", *unit[:2], "Say tea.", ("tea",)) for unit in evidence.units if unit.text == "cuppa"]
"""


def test_one_file_adds_a_rule(no_checks, tmp_path, monkeypatch):
    (tmp_path / "tea.py").write_text(ONE_FILE)
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(tmp_path)])
    checks._import_all.cache_clear()
    (finding,) = expect("I want a [[cuppa]].", "phrase", "I want a tea.", noted=[])
    del sys.modules["teachbs_lsp.rules.tea"]
    assert (finding.rule, finding.severity) == ("say-tea", "hint")
    expect("I want a cuppa.", noted=[], checks={"say-tea": "off"})


@pytest.mark.parametrize("name", ["word-twice", "grammar"])
def test_a_name_is_taken_once(name):
    with pytest.raises(ValueError, match="taken"):
        registry.register(name, code="phrase")


@pytest.mark.parametrize(
    ("default", "of_code", "of_rule", "expected"),
    [
        ("on", None, None, "information"),
        ("on", "error", None, "error"),
        ("on", "off", None, None),
        ("on", "off", "on", "information"),
        ("on", "error", "on", "error"),
        ("on", "error", "hint", "hint"),
        ("on", "error", "off", None),
        ("hint", None, None, "hint"),
        ("hint", "error", None, "error"),
        ("hint", "off", None, None),
        ("off", None, None, None),
        ("off", "error", None, None),
        ("off", None, "on", "information"),
    ],
)
def test_a_rules_own_setting_comes_before_its_codes(rule, default, of_code, of_rule, expected):
    name = rule(severity=default)
    assert Settings(checks={"grammar": of_code, name: of_rule}).severity_of(name) == expected


def test_an_unknown_rule_is_refused_with_the_nearest():
    with pytest.raises(SettingsError, match="did you mean 'word-twice'"):
        Settings(checks={"word-twise": "off"})
