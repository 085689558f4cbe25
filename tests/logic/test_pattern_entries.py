"""Every shipped entry's examples, with no model."""

from collections import Counter

import pytest
from made_up import evidence

from teachbs_lsp.core.registry import rules
from teachbs_lsp.engine.resolver import resolve
from teachbs_lsp.english.forms import all_forms, inflect
from teachbs_lsp.rules.patterns.book import ERRORS, PATTERNS_FOLDER, Book, read_entries, shipped
from teachbs_lsp.rules.patterns.check import LANGUAGES, check, look_alikes
from teachbs_lsp.rules.patterns.endings import forms
from teachbs_lsp.rules.patterns.pattern import parse_pattern, split
from teachbs_lsp.rules.patterns.tokens import Tokens

FILES = sorted(PATTERNS_FOLDER.rglob("*.txt"))
ENTRIES = [entry for path in FILES for entry in read_entries(path)]


def flags(entry, noted):
    settings = {"checks": {"wordy": "on"}} if entry.rule == "wordy" else {}
    if entry.rule == "false-friend":
        settings["first_language"] = next(iter(look_alikes(entry)))
    sentence = evidence(noted, has_tagger=False, **settings)
    return resolve(sentence.text, check(sentence), "normal")


def fault(entry, is_doubtful):
    wrong, right = entry.examples
    old = split(entry.example).old
    found = flags(entry, wrong.replace(old, old + "{loss:12}") if is_doubtful else wrong)
    if not list(Book([entry]).find(Tokens(wrong))):
        return "does not match its example"
    if (got := [(flag.rule, flag.edits()[0].apply(wrong)) for flag in found]) != [(entry.rule, right)]:
        return f"gives {got}"
    if flags(entry, right):
        return "has a right example that is flagged"
    return None


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_entry_mends_its_wrong_example_into_its_right_one(path):
    faults = {entry.pattern: fault(entry, path.stem == "doubtful_friends") for entry in read_entries(path)}
    assert faults
    assert [f"{pattern}: {problem}" for pattern, problem in faults.items() if problem] == []


def test_no_entry_is_written_twice():
    assert [entry for entry, count in Counter((e.pattern, e.reason) for e in ENTRIES).items() if count > 1] == []


def test_each_entry_names_a_rule_and_each_phrase_rule_has_entries():
    named = {entry.rule for entry in shipped(*ERRORS).entries}
    assert {name for name in rules() if name.startswith("phrase-")} <= named <= set(rules())


def test_false_friends_name_their_look_alikes_in_every_language():
    named = [language for entry in ENTRIES if entry.rule == "false-friend" for language in look_alikes(entry)]
    assert set(named) == set(LANGUAGES)


def test_fixes_are_inflected_as_the_dictionary_does():
    bases = {
        word[:-1] for e in ENTRIES for fix in parse_pattern(e.pattern).fixes for word in fix.split() if "*" in word
    }
    made = {(base, form) for base in bases if inflect(base, "VB") == base for form in forms(base).values()}
    spellings = {"got", "learned", "dreamed", "proved", "borne", "woke", "woken"}  # The dictionary has the other.
    assert sorted((base, form) for base, form in made if form not in all_forms(base) | spellings) == []
