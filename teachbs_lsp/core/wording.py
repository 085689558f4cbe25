"""Phrases that reports and editors share."""

import re

from teachbs_lsp.core.results import Finding

_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~$#!]")


def escaped_for_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def quoted(text: str) -> str:
    return f"“{' '.join(text.split())}”"


def advice(finding: Finding) -> str:
    """The suggestions as a sentence; "" if there are none."""
    is_on_words = any(map(str.isalnum, finding.prose))
    options = [
        quoted(text) if text.strip() else "one space" if text == " " and not is_on_words else "removing it"
        for text in finding.suggestions
    ]
    return f"Try {' or '.join(options)}." if options else ""


def explained(finding: Finding) -> str:
    return f"{finding.message} {advice(finding)}".strip()
