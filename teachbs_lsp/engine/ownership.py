"""Whose words a flag is on: some get no finding, and some keep theirs but are never changed unread."""

from teachbs_lsp.engine.resolver import Flag
from teachbs_lsp.prose.blocks import Origin
from teachbs_lsp.prose.sentences import Sentence


def is_meant(sentence: Sentence, flag: Flag) -> bool:
    """Whether the words are as the writer means them to be, so that a finding would be noise."""
    return Origin.FOREIGN in sentence.origin(flag.start, flag.end)


def is_protected(sentence: Sentence, flag: Flag) -> bool:
    """Whether only a reader may decide to change the words."""
    return sentence.syntax.is_guessed or bool(sentence.origin(flag.start, flag.end))
