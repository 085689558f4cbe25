"""The perplexity of a document's prose under any language model."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from teachbs_lsp.engine.models import StoredModels
from teachbs_lsp.models.ngram import NgramModel
from teachbs_lsp.prose.document import Prose
from teachbs_lsp.prose.words import find_words
from teachbs_lsp.scoring.formulas import LanguageModel, Likelihood


class PseudoLikelihoodModel:
    """A masked LM as a language model. Each word sees both sides, so the result is no true probability."""

    kind = "masked"

    def __init__(self, models: StoredModels) -> None:
        self._models = models
        self.name, self.vocabulary_size = models.model.name, models.model.vocabulary_size

    def log_probabilities(self, sentences: Sequence[str]) -> Iterator[list[float]]:
        for text in sentences:
            yield [-masked.loss for masked in self._models.masked(text, find_words(text)) for _ in range(masked.tokens)]


@dataclass(frozen=True)
class SentencePerplexity(Likelihood):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class DocumentPerplexity(Likelihood):
    model: str
    kind: str
    vocabulary: int  # Also the perplexity of the uniform baseline.
    unigram_perplexity: float | None
    sentences: tuple[SentencePerplexity, ...]


def measure_perplexity(
    source: str, prose: Prose, model: LanguageModel, progress: Callable[[int, int], None] = lambda *_: None
) -> DocumentPerplexity:
    placed = sorted(prose.sentences(), key=lambda pair: pair[0] + pair[1].source_span()[0])
    texts = [sentence.text for _, sentence in placed]
    sentences = []
    for (offset, sentence), scores in zip(placed, model.log_probabilities(texts), strict=True):
        start, end = (offset + at for at in sentence.source_span())
        sentences.append(SentencePerplexity(len(scores), sum(scores), start, end, source[start:end]))
        progress(len(sentences), len(texts))
    unigram = None
    if isinstance(model, NgramModel):
        unigram = Likelihood.of([x for scores in model.unigram().log_probabilities(texts) for x in scores]).perplexity
    return DocumentPerplexity(
        sum(sentence.tokens for sentence in sentences),
        sum(sentence.log_probability for sentence in sentences),
        model.name,
        model.kind,
        model.vocabulary_size,
        unigram,
        tuple(sentences),
    )
