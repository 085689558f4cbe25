"""Whether the files of one run keep to one variety of English."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from teachbs_lsp.cli.run import InputFile
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.english.regional import Variety
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.rules.consistency.regional import RULES, leaning, words_in


class Varieties:
    """Only files with no `language` count: each of those is held to its own variety."""

    def __init__(self) -> None:
        self._first: dict[frozenset[Variety], tuple[str, Variety]] = {}  # By the varieties that a file agrees with.

    def add(self, document: InputFile, sentences: Iterable[Sentence], profile: Profile) -> None:
        if profile.settings.language == "en" and any(map(profile.settings.severity_of, RULES)):
            variety, agreeing = leaning(Counter(word for sentence in sentences for word in words_in(sentence)))
            self._first.setdefault(agreeing, (document.name, variety))

    def conflict(self) -> str | None:
        """A message, if no variety suits them all."""
        if frozenset(Variety).intersection(*self._first):
            return None
        examples = {variety: name for agreeing, (name, variety) in self._first.items() if len(agreeing) < len(Variety)}
        listed = ", ".join(f"{variety.value} in {name}" for variety, name in examples.items())
        return f"the files lean to different spellings ({listed}); `teachbs init` proposes one `language` for all"


def without_regional_rules(profile: Profile) -> Profile:
    settings = profile.settings
    off = settings.checks + tuple((rule, "off") for rule in RULES)
    return replace(profile, settings=replace(settings, checks=off)) if settings.language == "en" else profile
