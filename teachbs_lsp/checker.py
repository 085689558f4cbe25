"""The one entry point that the server, the CLI and the Python API share."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple
from functools import cache, partial
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from teachbs_lsp.checks import has_all_checks, run_checks
from teachbs_lsp.checks.evidence import Evidence
from teachbs_lsp.checks.flag import Flag, Numbers
from teachbs_lsp.checks.language import is_other_language
from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.checks.spelling import neighbours
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.errors import SentenceError, TeachBSError
from teachbs_lsp.core.folders import cache_folder
from teachbs_lsp.core.results import DocumentScore, Finding, SentenceScore
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.placement import place, word_score
from teachbs_lsp.engine.silencing import is_known, is_silenced
from teachbs_lsp.english.forms import inflect
from teachbs_lsp.models.masked import MaskedModel
from teachbs_lsp.prose.document import Block, Prose
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.scoring.fluency import fluency, zipf
from teachbs_lsp.scoring.overall import Signals, overall_score, structure_score
from teachbs_lsp.workspace.project import Profile
from teachbs_lsp.workspace.store import Store

Progress = Callable[[int, int], None]
T = TypeVar("T")
_SORTED_AT_THE_END = 16


@cache
def _rules_version() -> str:
    """Changes with any code or data that flags depend on, so that stored flags never outlive their rules."""
    package, digest = Path(__file__).parent, hashlib.sha256()
    for pattern in ("checks/*.py", "english/*.py", "scoring/*.py", "data/*.json", "data/lexicon.*"):
        for path in sorted(package.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()


class Checker:
    """One model with its stored results, for one thread at a time. Creating it may download the model."""

    def __init__(
        self,
        settings: Settings,
        progress: Callable[[str], None] = lambda _: None,
        before_run: Callable[[], None] = lambda: None,
    ) -> None:
        self.model = MaskedModel(settings.model, settings.backend, settings.device, settings.thread_count, progress)
        self.store = Store(cache_folder() / "results.sqlite3" if settings.cache else None)
        self.evidence = Evidence(self.model, self.store, before_run)

    @property
    def notice(self) -> str | None:
        """What the user should be told about the model in use, if anything."""
        reason = self.model.installation.fallback
        return (
            f"{self.model.name} cannot be converted to ONNX ({reason}), so it runs in torch, which is slower."
            if reason
            else None
        )

    def warm_up(self) -> None:
        """Load now what the next sentence would otherwise wait for."""
        self.model.load()
        if self.model.has_adapter:
            neighbours("wrd")
            inflect("word", "NNS")

    def reading(self, sentence: Sentence, settings: Settings) -> Reading:
        return Reading(sentence.text, sentence.kind, settings, self.evidence)

    def flags(self, sentence: Sentence, settings: Settings) -> tuple[Flag, ...]:
        """Stored whole, so that a document that was checked before opens without loading the model."""
        question = (
            f"{self.evidence.identity}\nflags {_rules_version()} {settings.flag_key} {sentence.kind}\n{sentence.text}"
        )
        if (data := self.store.get(question)) is None:
            try:
                data = json.dumps([astuple(flag) for flag in run_checks(self.reading(sentence, settings))]).encode()
            except TeachBSError:
                raise
            except Exception as error:  # Its message might quote the writer's text.
                raise SentenceError(f"the model failed on one sentence ({type(error).__name__})") from error
            self.store.put(question, data)
        return tuple(
            Flag(first, last, code, message, tuple(Edit(*f) for f in fixes), tuple(Numbers(*n) for n in numbers), sure)
            for first, last, code, message, fixes, numbers, sure in json.loads(data)
        )

    def check(
        self,
        source: str,
        prose: Prose,
        profile: Profile,
        progress: Progress = lambda *_: None,
        on_error: Callable[[int, SentenceError], None] | None = None,
    ) -> list[Finding]:
        """With `on_error`, a sentence that fails is passed to it by offset and the rest are still checked."""

        def check_sentence(offset: int, sentence: Sentence) -> list[Finding]:
            try:
                return findings_of(source, offset, sentence, self.flags(sentence, profile.settings), profile)
            except SentenceError as error:
                if on_error is None:
                    raise
                on_error(offset + sentence.source_span()[0], error)
                return []

        placed = [(offset, s) for offset, block in prose.blocks for s in checkable(block, profile.settings)]
        findings = chain.from_iterable(self._each(check_sentence, placed, progress))
        return sorted(findings, key=lambda finding: finding.start)

    def signals(self, sentence: Sentence, profile: Profile, numbers: Sequence[Numbers]) -> Signals:
        reading = self.reading(sentence, profile.settings)
        doubts, losses = list(reading.opinion.slip), [max(each.adjusted_loss, 0) for each in numbers]
        for index, word in enumerate(sentence.words):  # Jargon or gibberish: unflagged, but it cannot count as good.
            if word.text.isalpha() and word.text.islower() and zipf(word.text) < 2 and not is_known(word.text, profile):
                doubts[index], losses[index] = max(doubts[index], 0.5), numbers[index].loss
        # Scores do not move with the sensitivity, or with which checks are shown.
        for flag in self.flags(sentence, Settings(alpha=profile.settings.alpha)):
            if is_silenced(sentence, flag, profile):
                doubts[flag.first : flag.last + 1] = [0] * len(flag.numbers)
            elif flag.code != "grammar":
                doubts[flag.last] = 1
                if flag.code == "spelling":  # A non-word's rarity must earn it no discount.
                    losses[flag.first] = max(numbers[flag.first].loss, profile.settings.threshold)
        return Signals(doubts, fmean(losses))

    def score_sentence(self, source: str, offset: int, sentence: Sentence, profile: Profile) -> SentenceScore:
        settings, reading = profile.settings, self.reading(sentence, profile.settings)
        try:
            numbers = reading.numbers(range(len(sentence.words)))
            is_english = has_all_checks(reading) and not is_other_language(sentence.words)
            signals = self.signals(sentence, profile, numbers) if is_english else None
        except TeachBSError:
            raise
        except Exception as error:
            raise SentenceError(f"the model failed on one sentence ({type(error).__name__})") from error
        mean = fmean(each.adjusted_loss for each in numbers)
        soft = fluency(mean, settings.steepness, settings.midpoint)
        start, end = (offset + at for at in sentence.source_span())
        words = tuple(word_score(source, offset, sentence, index, each) for index, each in enumerate(numbers))
        structure, overall = (structure_score(signals), overall_score(signals)) if signals else (None, soft)
        return SentenceScore(start, end, source[start:end], sentence.text, mean, soft, structure, overall, words)

    def score(self, source: str, prose: Prose, profile: Profile, progress: Progress = lambda *_: None) -> DocumentScore:
        sentences = self._each(partial(self.score_sentence, source, profile=profile), list(prose.sentences()), progress)
        return document_score(sentences, profile.settings)

    def _each(
        self, work: Callable[[int, Sentence], T], placed: list[tuple[int, Sentence]], progress: Progress
    ) -> list[T]:
        """The results, in no set order: the last sentences go longest first, so that the threads end together."""
        last = sorted(placed[-_SORTED_AT_THE_END:], key=lambda each: -len(each[1].text))
        results = []
        try:
            with self.model.mapping(lambda each: work(*each), placed[:-_SORTED_AT_THE_END] + last) as coming:
                for result in coming:
                    results.append(result)
                    progress(len(results), len(placed))
        finally:
            self.store.flush()
        return results


def checkable(block: Block, settings: Settings) -> tuple[Sentence, ...]:
    """A block's sentences, unless it is in another language."""
    words = (word for sentence in block.sentences for word in sentence.words)
    return () if settings.language == "en" and is_other_language(words) else block.sentences


def findings_of(source: str, offset: int, sentence: Sentence, flags: Iterable[Flag], profile: Profile) -> list[Finding]:
    return [
        place(source, offset, sentence, flag, severity)
        for flag in flags
        if (severity := profile.settings.severity_of(flag.code)) and not is_silenced(sentence, flag, profile)
    ]


def document_score(sentences: Iterable[SentenceScore], settings: Settings) -> DocumentScore:
    """Means over the sentences, weighted by their words."""
    ordered = tuple(sorted(sentences, key=lambda sentence: sentence.start))

    def mean(value: Callable[[SentenceScore], float | None]) -> float | None:
        known = [(number, len(sentence.words)) for sentence in ordered if (number := value(sentence)) is not None]
        return fmean([number for number, _ in known], [words for _, words in known]) if known else None

    loss, structure = mean(lambda s: s.mean_adjusted_loss), mean(lambda s: s.structure)
    soft = None if loss is None else fluency(loss, settings.steepness, settings.midpoint)
    overall = soft if structure is None else mean(lambda s: None if s.structure is None else s.overall)
    return DocumentScore(loss, soft, structure, overall, ordered)
