"""Evidence to flags and suggestions. Each check has a file, and a line in `_CHECKS`."""

from dataclasses import replace

from teachbs_lsp.checks import awkward, fragment, grammar, repeated_word, run_on, spelling
from teachbs_lsp.checks.flag import Flag
from teachbs_lsp.checks.language import is_other_language
from teachbs_lsp.checks.reading import Reading

# A word gets one flag, from the first check that wants it.
_CHECKS = (repeated_word.check, spelling.check, run_on.check, grammar.check, awkward.check, fragment.check)


def has_all_checks(reading: Reading) -> bool:
    """The adapter fits only the default model, and knows only English."""
    return reading.evidence.model.has_adapter and reading.settings.language == "en"


def run_checks(reading: Reading) -> list[Flag]:
    """Every check runs even if it is switched off, so that switching one off never brings up another."""
    is_combined = has_all_checks(reading) and reading.settings.detector == "combined"
    if reading.settings.language == "en" and is_other_language(reading.words):
        return []
    flags = []
    for check in _CHECKS if is_combined else (awkward.plain_rule,):
        for flag in check(reading):
            words = range(flag.first, flag.last + 1)
            if reading.claimed.keys().isdisjoint(words):
                reading.claimed.update(dict.fromkeys(words, flag.code))
                is_sure = is_combined and any(reading.opinion.slip[at] > reading.thresholds.slip for at in words)
                flags.append(replace(flag, numbers=tuple(reading.numbers(words)), is_sure=is_sure))
    return sorted(flags, key=lambda flag: flag.first)
