"""Dismissed findings, each for one file and in words that can be read."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from teachbs_lsp.core.results import Finding, Mark
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.workspace.places import owner_and_name, stored_file
from teachbs_lsp.workspace.records import Record, RecordFile, mark_of, record

if TYPE_CHECKING:  # The server answers `initialize` before it imports the engine.
    from teachbs_lsp.engine.silencing import Silenced

DISMISSALS = RecordFile("dismissals.jsonl", "teachbs-dismissals")


def marks(entries: Sequence[Record], restored: bool) -> frozenset[Mark]:
    return frozenset(mark_of(e) for e in entries if "fingerprint" not in e and bool(e.get("restored")) == restored)


def fingerprints(entries: Sequence[Record]) -> frozenset[str]:
    return frozenset(entry["fingerprint"] for entry in entries if "fingerprint" in entry)


def _set(profile: Profile, mark: Mark | None, entries: Callable[[str], list[Record]]) -> None:
    """Put `entries` in the place of what the file says about the document's `mark`."""
    owner, name = owner_and_name(profile.root, profile.path)

    def change(stored: dict[str, list[Record]]) -> list[Record]:
        kept = [entry for path, each in stored.items() for entry in each if (path, mark_of(entry)) != (name, mark)]
        return kept + entries(name)

    DISMISSALS.change(stored_file(owner, DISMISSALS.name), change, owner)


def dismiss(profile: Profile, finding: Finding) -> None:
    _set(profile, finding.mark, lambda name: [record(name, finding.mark)])


def dismiss_fingerprint(profile: Profile, fingerprint: str) -> None:
    """For a client that names a finding which the document does not have at the moment."""
    _set(profile, None, lambda name: [{"path": name, "fingerprint": fingerprint}])


def restore(profile: Profile, silenced: "Silenced") -> None:
    """A fingerprint cannot be taken back for one file alone, so a line that says "restored" overrules it."""
    mark = silenced.finding.mark
    _set(profile, mark, lambda name: [record(name, mark, restored=True)] if silenced.by == "fingerprint" else [])
