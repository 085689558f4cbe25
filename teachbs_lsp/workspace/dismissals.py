"""Dismissed findings, each for one file and in words that can be read."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.results import Finding, Locator
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.workspace.files import parse_versioned
from teachbs_lsp.workspace.places import owner_and_name, stored_file
from teachbs_lsp.workspace.records import Record, RecordFile, entries, locator_of, record

DISMISSED_FILE = "dismissed.json"
_FORMAT, _VERSION = "teachbs-dismissed", 1
if TYPE_CHECKING:  # The server answers `initialize` before it imports the engine.
    from teachbs_lsp.engine.silencing import Silenced

DISMISSALS = RecordFile("dismissals.jsonl", "teachbs-dismissals")


def parse_dismissed(text: str) -> frozenset[str]:
    """dismissed.json lists fingerprints that apply to every file. It is only ever read."""
    findings = parse_versioned(text, _FORMAT, _VERSION).get("findings")
    if not isinstance(findings, list) or not all(isinstance(entry, str) for entry in findings):
        raise InputError('has no list of strings under "findings"')
    return frozenset(findings)


def restored(records: Sequence[Record]) -> frozenset[Locator]:
    return frozenset(locator_of(each)._replace(rule="") for each in records if each.get("restored"))


def fingerprints(records: Sequence[Record]) -> frozenset[str]:
    return frozenset(each["fingerprint"] for each in records if "fingerprint" in each)


def _change(profile: Profile, change: Callable[[str, list[Record]], list[Record]]) -> None:
    """`change` is given the document's name, and the records of all files."""
    owner, name = owner_and_name(profile.root, profile.path)
    path = stored_file(owner, DISMISSALS.name)
    DISMISSALS.change(path, lambda stored: change(name, [each for own in stored.values() for each in own]), owner)


def dismiss(profile: Profile, finding: Finding, text: str) -> None:
    """This one copy of the finding, which is in `text`."""

    def add(name: str, stored: list[Record]) -> list[Record]:
        occurrences = count(text.count(finding.text, 0, finding.start) + 1)
        records = (record(name, finding.locator, occurrence=each, between=finding.between) for each in occurrences)
        return [*stored, next(each for each in records if each not in stored)]  # Copies may have moved up meanwhile.

    _change(profile, add)


def restore(profile: Profile, silenced: "Silenced") -> None:
    """A fingerprint cannot be taken back for one file alone, so a line that says "restored" overrules it."""
    if silenced.entry:
        _change(profile, lambda _, stored: [each for each in stored if silenced.entry not in entries([each])])
    else:
        _change(profile, lambda name, stored: [*stored, record(name, silenced.finding.locator, restored=True)])
