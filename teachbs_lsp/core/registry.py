"""Every finding code and every rule, each declared once, with its lesson. Rules are tables in `data/rules/*.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

RULES_FOLDER = Path(__file__).parent.parent / "data" / "rules"
RETIRED_FILE = RULES_FOLDER / "retired.txt"
NOTES_FILE = RULES_FOLDER.parent / "first_languages.toml"


@dataclass(frozen=True)
class Code:
    """A family of rules, and what its rules have unless they say otherwise."""

    summary: str
    remedy: str
    weight: float  # How much of an error a finding counts for in `structure`.
    silenced_by: tuple[str, ...] = ()  # Of "dictionary" and "house-style". Any finding can be dismissed.


_BOTH = ("dictionary", "house-style")
# Where two findings are as likely and as long, and overlap, the earlier code stands.
CODES = {
    "repeated-word": Code(
        "The same word twice", "Remove one of them: “in the the house” becomes “in the house”.", 1, ("house-style",)
    ),
    "spelling": Code(
        "A misspelled word",
        "Correct it. If it is a name or a term, add it to .teachbs/dictionary.txt, one word to a line.",
        1,
        _BOTH,
    ),
    "phrase": Code("A fixed expression gone wrong", "Use its usual form: “could of” becomes “could have”.", 1, _BOTH),
    "capital": Code("A missing or stray capital", "Change the letter: “on monday” becomes “on Monday”.", 0.5, _BOTH),
    "punctuation": Code(
        "A missing, stray or misplaced mark", "Add, remove or move the mark: “Yes ,please” becomes “Yes, please”.", 0.3
    ),
    "run-on": Code(
        "Two sentences joined without a proper link",
        "Part them with a full stop or a semicolon, or link them with a word such as “and”, “but” or “so”.",
        1,
    ),
    "grammar": Code(
        "A slip of agreement, verb form, article, number or word order, or a missing or confused word",
        "Make the word fit the words around it: “She go to school” becomes “She goes to school”.",
        0,  # The tagger's doubt about the word counts already.
        ("house-style",),
    ),
    "awkward": Code(
        "A word that reads awkwardly in its place",
        "Fluent writers seldom use this word here. Try a suggestion, or say it another way.",
        1,
        _BOTH,
    ),
    "fragment": Code(
        "A sentence with no main verb or no subject",
        "Add the missing part, or join it to its neighbour: “We left. Because it rained.” needs no full stop inside.",
        1,
    ),
    "consistency": Code(
        "One word written in two ways in a document", "Choose one form, and use it everywhere.", 0, ("dictionary",)
    ),
}


@dataclass(frozen=True)
class Rule:
    id: str
    code: str
    title: str
    lesson: str  # At most two sentences of plain English.
    wrong: str  # An example that gets a finding of this rule.
    right: str  # The same example, mended.
    weight: float
    silenced_by: tuple[str, ...]
    scope: str = "sentence"  # Or "document".
    severity: str = "on"  # What `checks` would say: "on", "off" or a level.
    changes_meaning: bool = False  # Whether its lesson is to change a negation, number, date, unit or name.
    needs_reading: bool = False  # Whether its suggestion is never to be taken unread, however likely it is.
    is_writers_choice: bool = False  # Whether it applies what the writer has chosen, and so need not earn being sure.


def _rule(name: str, entry: dict[str, object]) -> Rule:
    code = CODES[str(entry["code"])]
    values = {"weight": code.weight, "silenced_by": code.silenced_by} | entry
    return Rule(name, **{key: tuple(v) if isinstance(v, list) else v for key, v in values.items()})  # type: ignore[arg-type]


@cache
def rules() -> dict[str, Rule]:
    """By id."""
    found: dict[str, Rule] = {}
    for path in sorted(RULES_FOLDER.glob("*.toml")):
        for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items():
            _add(found, name, entry)
    return found


def retired_rules() -> set[str]:
    """The ids that a release had and this one has not. Users' settings may still name them."""
    lines = RETIRED_FILE.read_text(encoding="utf-8").splitlines()
    return {line.strip() for line in lines if line.strip() and not line.startswith("#")}


def _add(found: dict[str, Rule], name: str, entry: dict[str, object]) -> None:
    if name in found or name in CODES:
        raise ValueError(f"the name {name!r} is taken")
    found[name] = _rule(name, entry)


def register(name: str, **entry: object) -> None:
    """Declare a rule from code, with the keys that its table would have."""
    _add(rules(), name, entry)


@cache
def notes() -> dict[str, dict[str, str]]:
    """By first language, and then by rule."""
    languages = tomllib.loads(NOTES_FILE.read_text(encoding="utf-8"))
    return {
        language: {rule: entry["note"] for entry in entries for rule in entry["rules"].split()}
        for language, entries in languages.items()
    }


def lesson(rule: str, first_language: str) -> str:
    """With a word on why speakers of that language tend to break the rule."""
    note = "" if first_language == "none" else notes()[first_language].get(rule, "")
    return f"{rules()[rule].lesson} {note}".rstrip()


def examples(rule: Rule) -> tuple[str, str]:
    """The wrong one and the right one, each on a line with its label."""
    wrong, right = (" ".join(filter(None, text.splitlines())) for text in (rule.wrong, rule.right))
    return f"Wrong: {wrong}", f"Right: {right}"
