"""Tells text in another language from English, however badly spelled."""

from collections.abc import Iterable

from teachbs_lsp.english.lexicon import Standing, is_foreign, standing


def is_other_language(words: Iterable[str]) -> bool:
    texts = [word for word in words if not word[0].isdigit()]
    unknown = [text for text in texts if standing(text) is not Standing.COMMON]
    if len(unknown) * 3 <= len(texts):
        return False
    foreign = sum(map(is_foreign, unknown))
    return foreign >= min(2, len(texts)) and foreign * 2 >= len(texts) - len(unknown) and foreign * 5 >= len(unknown)
