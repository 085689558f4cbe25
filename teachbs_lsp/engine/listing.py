"""Turns the flags of a document's blocks into its list of findings, less those that are silenced."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from teachbs_lsp.core.results import Located, StoredFinding
from teachbs_lsp.engine.ownership import is_meant
from teachbs_lsp.engine.placement import Placement, place
from teachbs_lsp.engine.positions import BlockIndex, Placed
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.records import dismissed, locator, may_be_dismissed, recorded
from teachbs_lsp.engine.resolver import Flag
from teachbs_lsp.engine.silencing import Cause, Silenced, silencer
from teachbs_lsp.prose.document import Block
from teachbs_lsp.prose.sentences import Sentence


class Listing:
    """It holds only the blocks that have something to list, so that clean text costs it nothing."""

    def __init__(self, index: BlockIndex, profile: Profile) -> None:
        self._index, self._profile = index, profile
        self._shown: dict[Block, dict[Sentence, Placement]] = {}
        self._silenced: dict[Block, dict[Sentence, list[tuple[Flag, str, Cause]]]] = {}
        self._counts = Counter[Block]()  # Of the findings that are shown, or else dismissed.
        self._dismissible: set[Block] = set()  # Blocks that a dismissal may be for.
        self._dismissed: dict[int, StoredFinding] = {}  # By where each finding starts in `_matched`.
        self._matched: str | None = None

    @property
    def has_findings(self) -> bool:
        return bool(self._shown)

    def put(self, block: Block, sentence: Sentence, flags: Sequence[Flag]) -> None:
        """The flags take the place of any that the sentence had."""
        shown, silenced, settings = [], list[tuple[Flag, str, Cause]](), self._profile.settings
        for flag in flags:
            severity = settings.severity_of(flag.rule)
            if (not severity and flag.is_optional) or is_meant(sentence, flag, settings.base_language == "en"):
                continue
            if not severity:
                switch = flag.rule if (flag.rule, "off") in settings.checks else flag.code
                silenced.append((flag, settings.severity, ("settings", switch)))
            elif cause := silencer(sentence, flag, self._profile):
                silenced.append((flag, severity, cause))
            else:
                shown.append((flag, severity))
        self._silenced.get(block, {}).pop(sentence, None)
        if silenced:
            self._silenced.setdefault(block, {})[sentence] = silenced
        if old := self._shown.get(block, {}).pop(sentence, None):
            self._counts[block] -= len(old.flags)
        if dismissals := self._profile.dismissals:
            self._matched = None
            if any(may_be_dismissed(locator(f.rule, sentence.text, f.start, f.end), dismissals) for f, _ in shown):
                self._dismissible.add(block)
        if shown:
            self._shown.setdefault(block, {})[sentence] = Placement(sentence, shown)
            self._counts[block] += len(shown)
        elif old and not self._counts[block]:
            del self._shown[block], self._counts[block]

    def forget(self, block: Block) -> None:
        for table in (self._shown, self._silenced, self._counts):
            table.pop(block, None)
        self._dismissible.discard(block)

    def total(self) -> int:
        """In the text that `findings` was last given."""
        copies = self._index.copies
        return sum(count * copies[block] for block, count in self._counts.items()) - len(self._dismissed)

    def _placed(self, text: str, placed: Placed) -> list[Located]:
        offset, block = placed
        placements = self._shown.get(block, {}).values()
        return [Located(offset, finding) for each in placements for finding in each.findings(text, offset)]

    def _dismissible_findings(self, text: str) -> list[Located]:
        blocks = self._index.where(self._dismissible) if self._dismissible else ()
        return [each for placed in blocks for each in self._placed(text, placed)]

    def _dismissed_in(self, text: str) -> dict[int, StoredFinding]:
        if text is not self._matched:
            self._dismissed = dismissed(text, self._dismissible_findings(text), self._profile.dismissals)
            self._matched = text
        return self._dismissed

    def in_block(self, text: str, placed: Placed) -> list[Located]:
        hidden = self._dismissed_in(text)
        return [each for each in self._placed(text, placed) if each.offset + each.finding.start not in hidden]

    def findings(self, text: str, limit: int | None = None) -> list[Located]:
        """In order. The baseline's are hints, and fill only the room that the others leave under `limit`."""
        found, baseline = list[Located](), self._profile.baseline
        self._dismissed_in(text)
        for blocks in self._index.by_stretch(self._shown.keys()):
            for placed in blocks:
                found += self.in_block(text, placed)
            if limit is not None and len(found) >= limit and not baseline:
                break
        found.sort(key=lambda each: each.offset + each.finding.start)
        if not (found and baseline):
            return found[:limit]
        old = recorded([each.finding.locator for each in found], baseline)
        kept = sorted(sorted(range(len(found)), key=old.__contains__)[:limit])
        return [_as_hint(found[at]) if at in old else found[at] for at in kept]

    def silenced(self, text: str) -> list[Silenced]:
        """What the writer's files have ruled out, in order."""
        found = [
            Silenced(place(text, offset, sentence, flag, severity), *cause)
            for offset, block in self._index.where(self._silenced.keys())
            for sentence, each in self._silenced[block].items()
            for flag, severity, cause in each
        ]
        for finding in (each.absolute() for each in self._dismissible_findings(text)):
            if entry := self._dismissed_in(text).get(finding.start):
                found.append(Silenced(finding, "dismissal", entry=entry))
        if self._profile.baseline:
            found += [Silenced(each.absolute(), "baseline") for each in self.findings(text) if each.finding.is_recorded]
        return sorted(found, key=lambda each: each.finding.start)


def _as_hint(located: Located) -> Located:
    return Located(located.offset, replace(located.finding, severity="hint", is_recorded=True))
