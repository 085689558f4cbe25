"""Which of a sentence's words are the writer's own to spell: not those of a name, a quotation or verse."""

from teachbs_lsp.prose.blocks import Origin
from teachbs_lsp.prose.sentences import Sentence


def is_own(sentence: Sentence, first: int, last: int) -> bool:
    """A capital may be a name's, as in "Labor Party", except on a first word that has none after it."""
    words = sentence.words
    text = sentence.text[words[first].start : words[last].end]
    opens = first == 0 and text[1:].islower() and not any(word.text[0].isupper() for word in words[last + 1 :][:1])
    return (text.islower() or opens) and not sentence.origin(words[first].start, words[last].end) & ~Origin.DOUBTFUL
