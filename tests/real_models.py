"""Cases for the real models. Each is listed by name, and must come out as expected unless `known_misses.toml` names it.

int8 results differ a little between processors, so a case that lies at a threshold may go either way. That is measured:
a case that surprises is tried again with all thresholds a little lower, and a little higher.
"""

import tomllib
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

import pytest
from made_up import snapshot

from teachbs_lsp import Settings
from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.scoring.weights import fitted
from teachbs_lsp.workspace.store import open_checker

MARGIN = 1.15  # A factor on the odds. It moves a threshold of 0.5 by 0.035, and any other by less.
KNOWN_MISSES = tomllib.loads(Path(__file__).with_name("known_misses.toml").read_text(encoding="utf-8"))


def listed(table, cases):
    """Parameters from a dict of cases by name, with a strict xfail for each that a table of known misses names."""
    misses = KNOWN_MISSES[table]
    assert misses.keys() <= cases.keys(), f"[{table}] names no such case: {misses.keys() - cases.keys()}"
    marks = {name: pytest.mark.xfail(reason=why, strict=True, raises=AssertionError) for name, why in misses.items()}
    return [pytest.param(name, case, id=name, marks=marks.get(name, ())) for name, case in cases.items()]


def _moved(threshold, factor):
    if isinstance(threshold, dict):
        return {name: _moved(each, factor) for name, each in threshold.items()}
    return threshold if factor == 1 else threshold * factor / (threshold * factor + 1 - threshold)


@cache
def _checker(factor):
    """One for each factor, since it keeps the tagger's gate and the flags that it has found."""
    checker = open_checker(Settings(cache=False))
    checker.prepare_tagger(Settings())
    assert checker.models.has_tagger
    return checker


def _check(factor, text, **how):
    analysis = Analysis(snapshot(text, _checker(factor), **how))
    findings = analysis.check_all()
    for failure in analysis.failures.values():
        raise failure
    return findings


def _observed(observe, factor):
    with patch.dict(fitted("thresholds"), _moved(fitted("thresholds"), factor)):
        return observe(partial(_check, factor))


def compare(observe, expected, is_known_miss=False):
    """`observe` takes a function like `made_up.check`, and returns what is to be compared."""
    observed = _observed(observe, 1)
    is_right = observed == expected
    if is_right == is_known_miss and any((_observed(observe, f) == expected) != is_right for f in (1 / MARGIN, MARGIN)):
        pytest.skip(f"lies at a threshold, and is {'right' if is_right else 'wrong'} on this processor")
    assert observed == expected
