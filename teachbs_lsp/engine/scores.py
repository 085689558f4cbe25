"""The scores of sentences and documents."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.results import DocumentScore, SentenceScore
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker, failing_one_sentence
from teachbs_lsp.engine.placement import covered, word_score
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.silencing import is_known, is_silenced
from teachbs_lsp.english.lexicon import is_other_language
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.rules.evidence import Numbers
from teachbs_lsp.scoring.formulas import Signals, fluency, overall_score, structure_score, zipf


def signals(checker: Checker, sentence: Sentence, profile: Profile, numbers: Sequence[Numbers]) -> Signals:
    evidence = checker.evidence(sentence, profile)
    opinion, losses = evidence.opinion, [max(n.adjusted_loss, 0) for n in numbers]
    doubts = [(opinion.suspicion[at] + opinion.doubt(at)) / 2 for at in evidence.words]
    for index, word in enumerate(sentence.words):  # Jargon or gibberish: unflagged, but it cannot count as good.
        if word.text.isalpha() and word.text.islower() and zipf(word.text) < 2 and not is_known(word.text, profile):
            doubts[index], losses[index] = max(doubts[index], 0.5), numbers[index].loss
    # Scores do not move with the sensitivity, or with which rules are shown.
    usual = replace(profile, settings=Settings(alpha=profile.settings.alpha))
    for flag in checker.flags(sentence, usual) if sentence.has_words else ():
        words, rule = covered(sentence.words, flag.start, flag.end), rules()[flag.rule]
        if is_silenced(sentence, flag, profile):
            doubts[words.start : words.stop] = [0] * len(words)
        elif rule.severity != "off":
            doubts[words[-1]] += max(rule.weight - sum(doubts[words.start : words.stop]), 0)
            if flag.code == "spelling":  # A non-word's rarity must earn it no discount.
                losses[words[0]] = max(numbers[words[0]].loss, profile.settings.threshold)
    return Signals(doubts, fmean(losses))


def sentence_score(checker: Checker, source: str, offset: int, sentence: Sentence, profile: Profile) -> SentenceScore:
    settings, evidence = profile.settings, checker.evidence(sentence, profile)
    is_english = checker.reads_english(settings) and not is_other_language(word.text for word in sentence.words)
    with failing_one_sentence():
        numbers = evidence.numbers(evidence.words)
        found = signals(checker, sentence, profile, numbers) if is_english and evidence.has_tagger else None
    mean = fmean(each.adjusted_loss for each in numbers)
    soft = fluency(mean, settings.steepness, settings.midpoint)
    start, end = (offset + at for at in sentence.source_span())
    words = tuple(word_score(source, offset, sentence, index, each) for index, each in enumerate(numbers))
    structure, overall = (structure_score(found), overall_score(found)) if found else (None, soft)
    return SentenceScore(start, end, source[start:end], sentence.text, mean, soft, structure, overall, words)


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
