"""Only a case that lies at a threshold may go either way."""

import pytest
import real_models

from teachbs_lsp.engine.judge import least_probability


def outcome(above_threshold, should_be_flagged, is_known_miss):
    chance = least_probability("edit", "normal") + above_threshold
    try:
        real_models.compare(lambda _: chance >= least_probability("edit", "normal"), should_be_flagged, is_known_miss)
    except pytest.skip.Exception:
        return "either way"
    except AssertionError:
        return "wrong"
    return "right"


@pytest.mark.parametrize(
    ("should_be_flagged", "is_known_miss", "outcomes"),
    [
        (True, False, ["wrong", "either way", "right", "right"]),
        (False, False, ["right", "right", "either way", "wrong"]),
        (True, True, ["wrong", "wrong", "either way", "right"]),
        (False, True, ["right", "either way", "wrong", "wrong"]),
    ],
)
def test_a_plain_miss_or_false_alarm_is_wrong(should_be_flagged, is_known_miss, outcomes):
    assert [outcome(above, should_be_flagged, is_known_miss) for above in (-0.04, -0.01, 0.01, 0.04)] == outcomes


def test_a_known_miss_is_strict_and_must_name_a_case(monkeypatch):
    monkeypatch.setitem(real_models.KNOWN_MISSES, "made-up", {"missed": "A reason."})
    missed, found = real_models.listed("made-up", {"missed": 1, "found": 2})
    assert ([(mark.name, mark.kwargs["strict"]) for mark in missed.marks], found.marks) == ([("xfail", True)], ())
    with pytest.raises(AssertionError, match="names no such case"):
        real_models.listed("made-up", {"found": 2})
