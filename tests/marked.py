"""Reads results as marked-up text."""

import re

import made_up

from teachbs_lsp import check
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.document import read_prose


def unmarked(marked):
    return re.sub(r"\[\[|\]\]", "", marked)


def mark(text, findings):
    for finding in reversed(findings):
        text = f"{text[: finding.start]}[[{finding.text}]]{text[finding.end :]}"
    return text


def mended(text, findings):
    """With every finding's first suggestion."""
    for finding in reversed(findings):
        if finding.suggestions:
            text = text[: finding.start] + finding.suggestions[0] + text[finding.end :]
    return text


def expect(marked, code=None, fix=None, *, noted=None, **how):
    """The findings must be exactly the [[marked]] spans; `fix` is the text with one of the suggestions applied.

    With `noted`, a list of sentences that may be empty, the models are those of `made_up`.
    """
    text = unmarked(marked)
    findings = check(text, **how) if noted is None else made_up.check(text, *noted, **how)
    assert mark(text, findings) == marked
    assert code is None or {finding.code for finding in findings} == {code}
    assert fix is None or fix in [text[: f.start] + s + text[f.end :] for f in findings for s in f.suggestions]
    return findings


def prose(text, format_name, **syntax):
    return [s.text.replace("\ufffc", "▢") for _, s in read_prose(text, Syntax(format_name, **syntax)).sentences()]


def units(text, encoding):
    return (
        len(text.encode({"utf-8": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}[encoding]))
        * 8
        // int(encoding[4:])
    )


def span(text, where, encoding="utf-32"):
    """An LSP range as offsets, worked out without the server's code."""
    lines = text.split("\n")

    def offset(position):
        line = lines[position["line"]]
        column = next(n for n in range(len(line) + 1) if units(line[:n], encoding) == position["character"])
        return sum(len(each) + 1 for each in lines[: position["line"]]) + column

    return offset(where["start"]), offset(where["end"])


def underlined(text, diagnostics, encoding="utf-32"):
    return [text[slice(*span(text, diagnostic["range"], encoding))] for diagnostic in diagnostics]
