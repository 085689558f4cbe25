"""An n-gram model over words, with Laplace smoothing."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from teachbs_lsp.core.errors import InputError, SettingsError
from teachbs_lsp.prose.words import WORD

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
_HIGHEST_ORDER = 100


def count_ngrams(sentences: Iterable[Sequence[str]], order: int) -> Counter[tuple[str, ...]]:
    """Each word and each sentence's end, with the `order` − 1 tokens before it."""
    counts: Counter[tuple[str, ...]] = Counter()
    for sentence in sentences:
        padded = [*[START] * (order - 1), *sentence, END]
        counts.update(zip(*(padded[shift:] for shift in range(order)), strict=False))
    return counts


def _words(sentence: str) -> list[str]:
    return WORD.findall(sentence.lower())


class NgramModel:
    """P(w | h) = (count(h, w) + κ) / (count(h) + κ|V|), over lower-case words.

    The vocabulary is the words of `sentences`, the end of a sentence, and one token for every unknown word.
    """

    kind = "ngram"

    def __init__(self, sentences: Iterable[str], order: int = 3, kappa: float = 1.0) -> None:
        if not 1 <= order <= _HIGHEST_ORDER:
            raise SettingsError(f"order is {order}, but must be from 1 to {_HIGHEST_ORDER}")
        if not 0 <= kappa <= 1e100:
            raise SettingsError(f"kappa is {kappa}, but must be a finite number, 0 or more")
        self._sentences = [words for words in map(_words, sentences) if words]
        if not self._sentences:
            raise InputError("there is no prose to train the n-gram model on")
        self.name, self.order, self.kappa = f"{order}-gram", order, kappa
        self._known = {word for words in self._sentences for word in words}
        self.vocabulary = (*sorted(self._known), END, UNKNOWN)
        self.vocabulary_size = len(self.vocabulary)
        self._counts = count_ngrams(self._sentences, order)
        self._totals: dict[tuple[str, ...], int] = defaultdict(int)
        for gram, count in self._counts.items():
            self._totals[gram[:-1]] += count

    def unigram(self) -> "NgramModel":
        """The baseline that knows the same counts but no context."""
        return NgramModel(map(" ".join, self._sentences), 1, self.kappa)

    def _token(self, word: str) -> str:
        return word if word in self._known or word in (START, END) else UNKNOWN

    def probability(self, word: str, history: Sequence[str] = ()) -> float:
        """`history` is the sentence so far."""
        padded = [*[START] * (self.order - 1), *history]
        context = tuple(map(self._token, padded[len(padded) - self.order + 1 :]))
        total = self._totals.get(context, 0) + self.kappa * self.vocabulary_size
        if not total:  # An unseen history with κ = 0 has the limit of the formula.
            return 1 / self.vocabulary_size
        return (self._counts[(*context, self._token(word))] + self.kappa) / total

    def distribution(self, history: Sequence[str] = ()) -> dict[str, float]:
        return {word: self.probability(word, history[-self.order :]) for word in self.vocabulary}

    def log_probabilities(self, sentences: Sequence[str]) -> Iterator[list[float]]:
        for sentence in sentences:
            words = [*_words(sentence), END]
            chances = [self.probability(word, words[max(at - self.order, 0) : at]) for at, word in enumerate(words)]
            yield [math.log(chance) if chance else -math.inf for chance in chances]

    def sample(self, prompt: str = "", *, seed: int, max_tokens: int = 50) -> Iterator[str]:
        """Draw the words that follow `prompt`, one at a time, until the sentence ends."""
        rng, history = random.Random(seed), _words(prompt)
        for _ in range(max_tokens):
            word = rng.choices(self.vocabulary, list(self.distribution(history).values()))[0]
            if word == END:
                return
            history.append(word)
            yield word
