"""Checks sentences: evidence, proposals, the resolver, and the store that saves doing it twice."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import astuple, replace
from functools import cache
from itertools import starmap
from pathlib import Path

from teachbs_lsp.core.errors import ModelError, SentenceError, TeachBSError
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.models import Store, StoredModels
from teachbs_lsp.engine.placement import covered
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.resolver import Flag, one_for_each_fault, resolve
from teachbs_lsp.english.lexicon import is_other_language
from teachbs_lsp.models.masked import MaskedModel
from teachbs_lsp.models.tagger import Tagger
from teachbs_lsp.models.turns import Item, Threads
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.rules.checks import plain_rule, sentence_checks
from teachbs_lsp.rules.evidence import Evidence, Numbers
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.scoring.weights import fitted

Outcome = tuple[Flag, ...] | SentenceError
_TOKENS_PER_GROUP = 256  # More saves no time, and a keystroke may have to wait behind a group.
_WARM_UP = "She go to the shcool."
_CHANGELOG = re.compile(r"(?i:change[-_ ]?log|release[-_ ]?notes)|^(?:CHANGES|NEWS|HISTORY|RELEASES)\b")
_RULES_DEPEND_ON = (
    *("rules/**/*.py", "engine/*.py", "english/*.py", "scoring/*.py", "data/**/*.*"),
    *("core/registry.py", "core/wording.py", "prose/words.py", "models/changes.py", "models/opinion.py"),
)


@cache
def _rules_version() -> str:
    """Changes with any code or data that flags depend on, so that stored flags never outlive their rules."""
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    for pattern in _RULES_DEPEND_ON:
        for path in sorted(package.glob(pattern)):
            digest.update(b"" if path.name == "tagger.safetensors" else path.read_bytes())  # The tagger has its own.
    return digest.hexdigest()


def what_checks_see(sentence: Sentence) -> tuple[object, ...]:
    """Sentences that agree in this have the same flags."""
    return sentence.text, sentence.kind, sentence.place


def is_terse(sentence: Sentence, path: Path | None) -> bool:
    return sentence.syntax.format == "git-commit" or bool(path and _CHANGELOG.search(path.name))


@contextmanager
def failing_one_sentence() -> Iterator[None]:
    try:
        yield
    except TeachBSError:
        raise
    except Exception as error:  # Its message might quote the writer's text.
        raise SentenceError(f"the model failed on one sentence ({type(error).__name__})") from error


class Checker:
    """The models with their stored results, for one thread at a time. Creating it may download the masked LM."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        progress: Callable[[str], None] = lambda _: None,
        before_run: Callable[[], None] = lambda: None,
    ) -> None:
        self.threads = Threads(settings.thread_count)
        self.model = MaskedModel(settings.model, settings.backend, settings.device, self.threads, progress)
        self.store, self.models = store, StoredModels(self.model, store, before_run)
        self.tagger_problem: str | None = None
        self._notices = []
        if reason := self.model.installation.fallback:
            self._notices.append(
                f"{self.model.name} cannot be converted to ONNX ({reason}), so it runs in torch, which is slower."
            )

    def reads_english(self, settings: Settings) -> bool:
        """The judge was fitted with the default masked LM, and the rules know only English."""
        return self.model.is_default and settings.base_language == "en"

    def has_all_rules(self, settings: Settings) -> bool:
        return self.reads_english(settings) and settings.detector == "combined"

    def prepare_tagger(self, settings: Settings, progress: Callable[[str], None] = lambda _: None) -> None:
        """Download and convert the tagger if these settings can use it. Without it, the rules that need none go on."""
        if self.reads_english(settings) and not (self.models.has_tagger or self.tagger_problem):
            try:
                self.models.tagger = Tagger(
                    settings.tagger_model, fitted("thresholds")["suspicion"], self.threads, progress
                )
            except ModelError as error:
                self.tagger_problem = str(error)
                self._notices.append(f"Grammar is not being checked, because the tagger is missing. {error}")

    def take_notices(self) -> list[str]:
        """What the user should be told about the models, each thing once."""
        notices, self._notices = self._notices, []
        return notices

    def warm_up(self, settings: Settings) -> None:
        """Load now what the next sentence would otherwise wait for."""
        self.model.load()
        if self.models.tagger:
            self.models.tagger.load()
        if self.has_all_rules(settings):
            self.proposals(Evidence(_WARM_UP, Kind.PARAGRAPH, settings, self.models))

    def evidence(self, sentence: Sentence, profile: Profile) -> Evidence:
        known = (sentence.text, sentence.kind, profile.settings, self.models, sentence.place, profile.phrases)
        return Evidence(*known, is_terse(sentence, profile.path))

    def proposals(self, evidence: Evidence) -> list[Proposal]:
        words = (evidence.units[at].text for at in evidence.words)
        if evidence.settings.base_language == "en" and is_other_language(words):
            return []
        checks = sentence_checks() if self.has_all_rules(evidence.settings) else [plain_rule]
        return [proposal for check in checks for proposal in check(evidence)]

    def with_numbers(self, sentence: Sentence, profile: Profile, flags: Iterable[Flag]) -> tuple[Flag, ...]:
        evidence = self.evidence(sentence, profile)
        units = {flag: [evidence.words[at] for at in covered(sentence.words, flag.start, flag.end)] for flag in flags}
        wanted = sorted({unit for each in units.values() for unit in each})
        numbers = dict(zip(wanted, evidence.numbers(wanted), strict=True))
        return tuple(replace(flag, numbers=tuple(numbers[unit] for unit in each)) for flag, each in units.items())

    def _question(self, sentence: Sentence, profile: Profile) -> str:
        where = f"{sentence.kind} {tuple(sentence.place)} {is_terse(sentence, profile.path)}"
        return f"{self.models.identity}\nflags {_rules_version()} {profile.flag_key} {where}\n{sentence.text}"

    def stored_flags(self, sentence: Sentence, profile: Profile) -> tuple[Flag, ...] | None:
        """Stored whole, so that a document that was checked before opens without loading a model."""
        if (data := self.store.get(self._question(sentence, profile))) is None:
            return None
        return tuple(
            Flag(rule, start, end, message, tuple(fixes), chance, sure, term, judge, tuple(starmap(Numbers, numbers)))
            for rule, start, end, message, fixes, chance, sure, term, judge, numbers in json.loads(data)
        )

    def _resolved(self, sentence: Sentence, profile: Profile) -> list[Flag]:
        evidence, sensitivity = self.evidence(sentence, profile), profile.settings.sensitivity

        def check(text: str) -> list[Flag]:
            return resolve(text, self.proposals(replace(evidence, text=text)), sensitivity)

        return one_for_each_fault(evidence.text, resolve(evidence.text, self.proposals(evidence), sensitivity), check)

    def flags(self, sentence: Sentence, profile: Profile) -> tuple[Flag, ...]:
        stored = self.stored_flags(sentence, profile)
        return self._compute(sentence, profile) if stored is None else stored

    def _resolved_together(self, group: Sequence[Sentence], profile: Profile) -> dict[Sentence, list[Flag]]:
        """The tagger reads the group in one run, and the flagged words are masked in few."""
        resolved = {}
        with suppress(SentenceError), failing_one_sentence():  # The sentence that fails will fail again alone.
            self.models.opinions([sentence.text for sentence in group])
            for sentence in group:
                resolved[sentence] = self._resolved(sentence, profile)
            flagged = ((s, covered(s.words, f.start, f.end)) for s, flags in resolved.items() for f in flags)
            self.models.masked_together([(s.text, s.words[at]) for s, words in flagged for at in words])
        return resolved

    def _compute(self, sentence: Sentence, profile: Profile, found: list[Flag] | None = None) -> tuple[Flag, ...]:
        with failing_one_sentence():
            found = self._resolved(sentence, profile) if found is None else found
            flags = self.with_numbers(sentence, profile, found) if found else ()
        self.store.put(self._question(sentence, profile), json.dumps([astuple(flag) for flag in flags]).encode())
        return flags

    def _groups(self, sentences: Sequence[Sentence], tagger: Tagger | None) -> list[list[Sentence]]:
        """Sentences that the tagger can read in one run. The longest come first, so that the threads end together."""
        by_length = defaultdict(list)
        for sentence in sentences:
            by_length[tagger.length(sentence.text) if tagger else _TOKENS_PER_GROUP].append(sentence)
        sizes = {length: max(_TOKENS_PER_GROUP // length, 1) for length in sorted(by_length, reverse=True)}
        return [by_length[n][at : at + size] for n, size in sizes.items() for at in range(0, len(by_length[n]), size)]

    def compute_all(
        self, sentences: Sequence[Sentence], profile: Profile, take: Callable[[Sentence, Outcome], None]
    ) -> None:
        """For sentences that the store lacks. Hands each one's flags, or its failure, to `take`, in no set order."""
        tagger = self.models.tagger if self.has_all_rules(profile.settings) else None
        alike = defaultdict(list)
        for sentence in sentences:
            alike[what_checks_see(sentence)].append(sentence)

        def check_group(group: list[Sentence]) -> None:
            resolved = self._resolved_together(group, profile) if tagger and len(group) > 1 else {}
            for sentence in group:
                try:
                    outcome: Outcome = self._compute(sentence, profile, resolved.get(sentence))
                except SentenceError as error:
                    outcome = error
                for each in alike[what_checks_see(sentence)]:
                    take(each, outcome)

        self.each(check_group, self._groups([same[0] for same in alike.values()], tagger))

    def each(self, work: Callable[[Item], None], items: Sequence[Item]) -> None:
        """Side by side where that is sooner. torch spreads each run over the threads itself."""
        if self.model.installation.backend != "onnx":
            for item in items:
                work(item)
            return
        with self.threads.mapping(work, items) as results:
            for _ in results:
                pass
