"""LanguageTool's names for our languages, rules and codes."""

from typing import NamedTuple

from teachbs_lsp.core.registry import Rule


class Language(NamedTuple):
    name: str
    setting: str  # The nearest value of our `language`.


LANGUAGES = {
    "en": Language("English", "en"),
    "en-US": Language("English (US)", "en-US"),
    "en-GB": Language("English (GB)", "en-GB"),
    "en-CA": Language("English (Canadian)", "en-CA"),
    "en-AU": Language("English (Australian)", "en-AU"),
    "en-NZ": Language("English (New Zealand)", "en-AU"),
    "en-ZA": Language("English (South African)", "en-GB"),
}


class Category(NamedTuple):
    id: str
    name: str
    issue_type: str
    type_name: str = "Other"


_GRAMMAR = Category("GRAMMAR", "Grammar", "grammar")
_STYLE = Category("STYLE", "Style", "style", "Hint")
_CATEGORIES = {  # By rule or by code. The rest are grammar.
    "spelling": Category("TYPOS", "Possible Typo", "misspelling", "UnknownWord"),
    "capital": Category("CASING", "Capitalization", "typographical"),
    "punctuation": Category("PUNCTUATION", "Punctuation", "typographical"),
    "awkward": _STYLE,
    "consistency": _STYLE,
    "wordy": _STYLE,
}
_SPELLER = "MORFOLOGIK_RULE_EN_US"  # Clients offer "add to dictionary" for ids of this form.


def category(name: str, code: str) -> Category:
    """Of a rule with its code, or of a code given twice."""
    return _CATEGORIES.get(name) or _CATEGORIES.get(code, _GRAMMAR)


def as_id(name: str) -> str:
    """third-person-s is THIRD_PERSON_S. LanguageTool has a speller for each variant, and we have one for all."""
    name = name.upper().replace("-", "_")
    return _SPELLER if name == "SPELLING" or name.startswith("MORFOLOGIK_RULE_EN") else name


def rule_id(rule: Rule) -> str:
    return as_id(rule.code if rule.code == "spelling" else rule.id)
