"""The words that the tagger can put in another's place."""

import wordfreq
from tokenizers import Tokenizer

from teachbs_lsp.english.lexicon import Familiarity, familiarity

_LISTED_WORDS = 6000


def listed_words(tokenizer: Tokenizer) -> dict[str, int]:
    """The commonest words and marks that are one token each, with that token."""
    vocabulary = tokenizer.get_vocab()
    words = (word for word in wordfreq.top_n_list("en", 12_000) if familiarity(word) is Familiarity.COMMON)
    tokens = {word: "ĠI" if word == "i" else "Ġ" + word for word in words}
    listed = {mark: vocabulary[mark] for mark in ",.;:?-"}
    listed |= {word: vocabulary[token] for word, token in tokens.items() if token in vocabulary and word.isalpha()}
    # A contraction is two tokens. Its first stands in, and training tells the two words apart.
    contractions = {word: "Ġ" + word.split("'")[0] for word in list(tokens)[:1500] if "'" in word}
    contractions = {word: token for word, token in contractions.items() if token in vocabulary}
    return dict(list(listed.items())[:_LISTED_WORDS]) | {word: vocabulary[t] for word, t in contractions.items()}
