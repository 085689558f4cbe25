"""A rule's lesson, with a word on why speakers of one language tend to break it."""

import tomllib
from functools import cache

from teachbs_lsp.core.registry import RULES_FOLDER, Rule, rules

NOTES_FILE = RULES_FOLDER.parent / "first_languages.toml"


@cache
def notes() -> dict[str, dict[str, str]]:
    """By first language, and then by rule."""
    languages = tomllib.loads(NOTES_FILE.read_text(encoding="utf-8"))
    return {
        language: {rule: entry["note"] for entry in entries for rule in entry["rules"].split()}
        for language, entries in languages.items()
    }


def lesson(rule: str, first_language: str) -> str:
    note = "" if first_language == "none" else notes()[first_language].get(rule, "")
    return f"{rules()[rule].lesson} {note}".rstrip()


def examples(rule: Rule) -> tuple[str, str]:
    """The wrong one and the right one, each on a line with its label."""
    wrong, right = (" ".join(filter(None, text.splitlines())) for text in (rule.wrong, rule.right))
    return f"Wrong: {wrong}", f"Right: {right}"
