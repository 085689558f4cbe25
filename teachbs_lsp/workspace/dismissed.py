"""The first release's dismissals: fingerprints that apply to every file. The file is only ever read."""

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.workspace.files import parse_versioned

DISMISSED_FILE = "dismissed.json"
_FORMAT, _VERSION = "teachbs-dismissed", 1


def parse_dismissed(text: str) -> frozenset[str]:
    findings = parse_versioned(text, _FORMAT, _VERSION).get("findings")
    if not isinstance(findings, list) or not all(isinstance(entry, str) for entry in findings):
        raise InputError('has no list of strings under "findings"')
    return frozenset(findings)
