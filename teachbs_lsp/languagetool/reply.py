"""Findings as LanguageTool's JSON. Every field is sent, since some client needs each."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import regex

from teachbs_lsp import __version__
from teachbs_lsp.core.registry import lesson, rules
from teachbs_lsp.core.results import Finding
from teachbs_lsp.languagetool.names import LANGUAGES, category, rule_id
from teachbs_lsp.languagetool.request import Request

Span = tuple[int, int]
_SOFTWARE = {
    "name": "TeachBS",
    "version": __version__,
    "buildDate": "",
    "apiVersion": 1,
    "premium": False,
    "status": "",
}
_CONTEXT_CHARACTERS = 40
_TWO_UNITS = regex.compile("[\U00010000-\U0010ffff]")
_NEEDS_THE_END = ("fragment", "missing-full-stop", "question-mark", "unclosed-bracket", "unclosed-quote")


@dataclass(frozen=True)
class CheckedText:
    """Offsets count code points of the request's checked text."""

    findings: Sequence[Finding] = ()
    sentences: Sequence[Span] = ()
    first_language: str = "none"
    english_share: float = 1.0
    is_incomplete: bool = False


def languages() -> bytes:
    listed = [{"name": language.name, "code": "en", "longCode": code} for code, language in LANGUAGES.items()]
    return json.dumps(listed).encode()


class _Original:
    """The client's text, whose offsets count UTF-16 units."""

    def __init__(self, text: str) -> None:
        self.text, self._wide = text, [found.start() for found in _TWO_UNITS.finditer(text)]

    def units(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def place(self, start: int, end: int, origin: int = 0) -> dict[str, int]:
        return {"offset": self.units(start) - self.units(origin), "length": self.units(end) - self.units(start)}

    def context(self, start: int, end: int) -> dict[str, object]:
        """An exact excerpt, without LanguageTool's dots, because TeXstudio finds a match by searching for it."""
        first = max(start - _CONTEXT_CHARACTERS, 0)
        return {"text": self.text[first : end + _CONTEXT_CHARACTERS], **self.place(start, end, first)}


def _match(finding: Finding, original: _Original, span: Span, sentence: Span, first_language: str) -> dict[str, Any]:
    rule = rules()[finding.rule]
    group, needs_the_end = category(rule.id, rule.code), rule.id in _NEEDS_THE_END or rule.code in _NEEDS_THE_END
    return {
        "message": f"{finding.message} {lesson(rule.id, first_language)}",
        "shortMessage": rule.title,
        **original.place(*span),
        "replacements": [{"value": suggestion} for suggestion in finding.suggestions],
        "context": original.context(*span),
        "sentence": original.text[slice(*sentence)],
        "type": {"typeName": group.type_name},
        "rule": {
            "id": rule_id(rule),
            "description": rule.title,
            "issueType": group.issue_type,
            "category": {"id": group.id, "name": group.name},
            **({"tags": ["picky"]} if rule.severity == "off" else {}),
        },
        "ignoreForIncompleteSentence": needs_the_end,
        "contextForSureMatch": -1 if needs_the_end else 0,
    }


def reply(request: Request, language_code: str, checked: CheckedText) -> bytes:
    content, original = request.content, _Original(request.content.original)
    sentences, matches = [content.original_span(*span) for span in checked.sentences], []
    for found in checked.findings:
        if request.selection.shows(rules()[found.rule]) and (finding := content.clear_of_markup(found)):
            at = max(bisect_right(checked.sentences, finding.start, key=lambda span: span[0]) - 1, 0)
            span = content.original_span(finding.start, finding.end)
            matches.append(_match(finding, original, span, sentences[at], checked.first_language))
    name = LANGUAGES[language_code].name if language_code in LANGUAGES else language_code
    language = {"name": name, "code": language_code}
    whole = {
        "software": _SOFTWARE,
        "warnings": {"incompleteResults": checked.is_incomplete},
        "language": {**language, "detectedLanguage": {**language, "confidence": checked.english_share}},
        "matches": matches,
        "sentenceRanges": [[original.units(start), original.units(end)] for start, end in sentences],
    }
    return json.dumps(whole, separators=(",", ":")).encode()
