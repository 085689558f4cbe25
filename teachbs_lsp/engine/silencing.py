"""Which flags the writer has ruled out: by dictionary, by dismissing them, or by house style."""

from teachbs_lsp.checks.flag import Flag
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.english.word_classes import is_computing_term
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import find_words
from teachbs_lsp.workspace.dismissed import fingerprint
from teachbs_lsp.workspace.house_style import HouseStyle
from teachbs_lsp.workspace.project import Profile


def is_about_the_word(code: str, word: str) -> bool:
    """Whether a dictionary can answer the finding. "She go" is no matter for one."""
    return code in ("spelling", "awkward") or (code == "grammar" and standing(word) is not Standing.COMMON)


def is_known(word: str, profile: Profile) -> bool:
    """Whether our word lists, a dictionary or the house style have the word."""
    is_house_word = profile.style is not None and profile.style.uses_word(word)
    return standing(word) is not Standing.UNKNOWN or is_computing_term(word) or profile.accepts(word) or is_house_word


def _is_outweighed(text: str, words: list[str], flag: Flag, style: HouseStyle) -> bool:
    """Whether the house's usage speaks for the written words at least as much as for the first suggestion."""
    flagged = words[flag.first : flag.last + 1]
    is_house_word = any(map(style.uses_content_word, flagged))
    if not flag.fixes:
        return is_house_word
    new = {word.text.lower() for word in find_words(flag.fixes[0].text)} - {word.lower() for word in flagged}
    if any(map(style.uses_content_word, new)):  # Such as "returns" for "return": the house has both.
        return False
    preference = style.preference(words, [word.text for word in find_words(flag.fixes[0].apply(text))])
    return preference > 0 or (preference == 0 and is_house_word)


def _is_house_style(sentence: Sentence, flag: Flag, style: HouseStyle) -> bool:
    words = [word.text for word in sentence.words]
    if flag.code == "spelling":
        return style.uses_word(words[flag.first])
    if flag.code == "repeated-word":  # "The buffer buffer" names a parameter.
        return not flag.is_sure and style.uses_content_word(words[flag.first])
    if flag.code == "awkward" and style.is_term(words[flag.first]):
        return True
    return flag.code in ("awkward", "grammar") and (
        style.uses_phrase(words, flag.first, flag.last)
        or (not flag.is_sure and _is_outweighed(sentence.text, words, flag, style))
    )


def is_silenced(sentence: Sentence, flag: Flag, profile: Profile) -> bool:
    first, last = sentence.words[flag.first], sentence.words[flag.last]
    if first is last and is_about_the_word(flag.code, first.text) and profile.accepts(first.text):
        return True
    if profile.style and _is_house_style(sentence, flag, profile.style):
        return True
    return any(fingerprint(flag.code, sentence.text, first.start, last.end) in each for each in profile.dismissed)
