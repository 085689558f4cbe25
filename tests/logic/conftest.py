import math
import re

import pytest

from teachbs_lsp.core import registry
from teachbs_lsp.engine import judge
from teachbs_lsp.models.prepared import Prepared
from teachbs_lsp.rules import checks, features
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.scoring import weights


@pytest.fixture
def models(tmp_path, monkeypatch):
    """In place of the real ones: a test that asks for a model fails."""
    monkeypatch.setattr(Prepared, "__init__", lambda *_: pytest.fail("tests/logic must not need a model"))
    (tmp_path / "no-models").mkdir()
    return tmp_path / "no-models"


@pytest.fixture
def no_checks(monkeypatch):
    """Takes the real checks away, and afterwards the rules and checks that the test adds."""
    checks.sentence_checks()
    monkeypatch.setattr(checks, "_sentence_checks", [])
    monkeypatch.setattr(checks, "_document_checks", [])
    real = set(registry.rules())
    yield
    for name in registry.rules().keys() - real:
        del registry.rules()[name]


@pytest.fixture
def rule(no_checks, plain_judge):
    """Adds a rule that proposes `fixes` for each match of `pattern`, with this `chance` if it is not certain."""

    def add(pattern=None, *fixes, code="grammar", chance=None, may_be_term=False, is_earned=True, **entry):
        name = f"made-up-{len(registry.rules())}"
        registry.register(name, code=code, title="", lesson="", wrong="", right="", **entry)
        judged = {"judge": "made-up", "features": {"confidence": math.log(chance / (1 - chance))}} if chance else {}
        judged["has_no_correct_reading"] = is_earned

        plain_judge["thresholds"]["made-up"][name] = 0.95 if is_earned else None

        @checks.sentence_check
        def check(evidence):
            for found in re.finditer(pattern, evidence.text) if pattern else ():
                yield Proposal(name, *found.span(), "Wrong.", fixes, may_be_term=may_be_term, **judged)

        return name

    return add


@pytest.fixture
def plain_judge(monkeypatch):
    """Believes each proposal's own chance, so that no test depends on what was fitted."""
    levels = {"low": 0.8, "normal": 0.5, "high": 0.3}
    thresholds = {level: {"any": least} for level, least in levels.items()}
    thresholds["masking"] = dict.fromkeys(levels, 0)
    believing = {"bias": 0, "confidence": 1}
    earned = {"thresholds": {"made-up": {}}, "edits": {}, "refused": []}
    tables = {"thresholds": thresholds, "sure": earned}
    for module in (weights, judge, features):
        monkeypatch.setattr(module, "fitted", lambda name: tables.get(name, believing))
    return earned
