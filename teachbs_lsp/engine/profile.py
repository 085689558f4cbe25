"""All that applies to one document. The engine is handed it as a value, and never looks for a file."""

from dataclasses import dataclass, field
from pathlib import Path

from teachbs_lsp.core.results import Locator, Records
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.house_style import HouseStyle
from teachbs_lsp.english.forms import base_forms
from teachbs_lsp.rules.patterns.book import Book


@dataclass(frozen=True)
class Profile:
    settings: Settings = field(default_factory=Settings)
    root: Path | None = None
    excluded: bool = False
    dictionaries: tuple[frozenset[str], ...] = ()
    dismissed: tuple[frozenset[str], ...] = ()  # Fingerprints.
    style: HouseStyle | None = None
    phrases: Book | None = None
    dismissals: Records = ()
    restored: frozenset[Locator] = frozenset()  # With no rule. These stand whatever fingerprints are dismissed.
    baseline: Records = ()
    path: Path | None = field(default=None, compare=False)
    # What is wrong in the files that it comes from. It may then lack what should keep a fix away.
    faults: tuple[str, ...] = field(default=(), compare=False)

    def accepts(self, word: str) -> bool:
        return any(form in words for words in self.dictionaries for form in base_forms(word))

    @property
    def flag_key(self) -> tuple[object, ...]:
        """All of it that a sentence's flags depend on. The rest only says which of them are shown."""
        return *self.settings.flag_key, self.settings.wants_wordy, self.phrases and self.phrases.digest
