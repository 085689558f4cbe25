"""Phrases that reports and editors share."""

from teachbs_lsp.core.results import Finding


def quoted(text: str) -> str:
    return f"“{' '.join(text.split())}”"


def advice(finding: Finding) -> str:
    """The suggestions as a sentence; "" if there are none."""
    options = [quoted(text) if text.strip() else "removing it" for text in finding.suggestions]
    return f"Try {' or '.join(options)}." if options else ""


def explained(finding: Finding) -> str:
    return f"{finding.message} {advice(finding)}".strip()
