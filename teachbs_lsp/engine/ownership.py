"""Whose words a flag is on: some get no finding, and some keep theirs but are never changed unread."""

import re

from teachbs_lsp.engine.resolver import Flag
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.names import names
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.prose.blocks import Origin
from teachbs_lsp.prose.fragile import changes_an_anchor
from teachbs_lsp.prose.mentions import MOST_WORDS, set_off
from teachbs_lsp.prose.quotations import ELIDED
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import WORD, Word

_REACH = 60
_USUAL_IN_VERSE = ("stray-capital", "missing-full-stop")
_ELIDED = re.compile(rf"(?<!\w)'{ELIDED}")
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Mx|Miss|Dr|Prof|Professor|Sir|Dame|Rev|Capt|Sgt|Judge)\.? (?:[A-Z]\w*+\.? )*+$")
_NAMING = re.compile(r"\b(?:called|named|nicknamed|username|surname|alias|aka) $")
_ARTICLE = re.compile(r"\b(?:[Tt]he|[Aa]n?|[A-Z]{2,}) $")
_IDENTIFIER = re.compile(
    r" (?:header|field|function|method|class|module|package|library|option|attribute|variable|parameter|command"
    r"|flag|property|keyword|column|branch|system call)\b"
)
_AFTER_A_NAME = re.compile(r"'s\b|,? (?:et al\b|\(?\d{4}\b|(?:and|&) [A-Z]|said\b|says\b|wrote\b|[A-Z]\.)")
_PARTICLE = re.compile(r"(?:van|von|de|del|della|der|di|da|du|la|le|al|el|bin|ibn|ter|ten)(?:[ -][a-z]{2,3})?[ -][A-Z]")
_CONTRAST = r"""["']?,? ?(?:not|and not|instead of|rather than|should be|for|to|as|with|or|vs\.?|→|->|=>) ?["']?"""
_ITALICS = re.compile(r"(?:(?<![*_\w])[*_/]|<(?:i|em|dfn)\b[^<>]*+>|\\(?:emph|textit|textsl)\{|#emph\[)$")


def _is_contrasted(sentence: Sentence, flag: Flag) -> bool:
    """Whether the sentence sets the words against their own fix, as in "write receive, not recieve"."""
    text = sentence.text
    if not (flag.fixes and (fix := flag.fixes[0].strip())) or not text[flag.start : flag.end].strip():
        return False
    word = rf"(?<![\w']){re.escape(fix)}(?!\w)" if text.lower().count(fix.lower()) else None
    if word is None or not re.search(word, f"{text[: flag.start]} {text[flag.end :]}".replace("'", '"'), re.IGNORECASE):
        return False
    apart = set_off(
        sentence.mapped, [(start, end) for start, end, origin in sentence.marked if origin is Origin.QUOTED]
    )
    if any(start <= flag.start and flag.end <= end for start, end in apart):
        return any(text[start:end].strip("\"'.,").lower() == fix.lower() for start, end in apart)
    before, after = text[: flag.start], text[flag.end :]
    is_beside = re.search(f"{word}{_CONTRAST}$", before, re.IGNORECASE) or re.match(_CONTRAST + word, after)
    return bool(is_beside) and flag.code == "spelling" and fix.lower() not in FUNCTION_WORDS


def _is_elided(text: str, flag: Flag) -> bool:
    """Such as "runnin'" and "'tis"."""
    written = text[flag.start : flag.end].strip("'")
    if written.endswith("in") and text.startswith(written + "'", flag.start):
        return familiarity(written + "g") is Familiarity.COMMON
    start = flag.start - (text[flag.start] != "'")
    return flag.code in ("spelling", "punctuation") and start >= 0 and bool(_ELIDED.fullmatch(text, start, flag.end))


def _is_an_identifier(text: str, start: int, end: int) -> bool:
    """Such as "the Referer header", unlike "the follwing command"."""
    is_enclosed = _ARTICLE.search(text, max(start - 12, 0), start) and _IDENTIFIER.match(text, end)
    return bool(is_enclosed) and not text[start:end].endswith(("ing", "ed"))


def is_meant(sentence: Sentence, flag: Flag, is_english: bool) -> bool:
    """Whether the words are as the writer means them to be, so that a finding would be noise."""
    text, origin = sentence.text, sentence.origin(flag.start, flag.end)
    if origin & (Origin.MENTIONED | Origin.REPLY) or (Origin.FOREIGN in origin and is_english):
        return True
    if Origin.VERSE in origin and (flag.rule in _USUAL_IN_VERSE or flag.code in ("run-on", "fragment")):
        return True
    has_a_title = _TITLE.search(text, max(flag.start - _REACH, 0), flag.start)
    is_a_name = text[flag.start].isupper() and (has_a_title or _is_an_identifier(text, flag.start, flag.end))
    if flag.code == "spelling" and is_a_name:
        return True
    return _is_elided(text, flag) or _is_contrasted(sentence, flag)


def _is_a_name(sentence: Sentence, at: int, flag: Flag) -> bool:
    """Of a word that the flag's fix changes."""
    text, word = sentence.text, sentence.words[at]
    is_first = at == 0 or text[: word.start].rstrip(" \"'(").endswith((":", ".", "!", "?"))
    if word.text.islower():
        if flag.rule == "capital-sentence-start":  # Such as "npm" and "van Gogh".
            return familiarity(word.text) is not Familiarity.COMMON or bool(_PARTICLE.match(text, word.start))
        is_introduced = _NAMING.search(text, max(word.start - _REACH, 0), word.start)
        return flag.code == "spelling" and bool(is_introduced or _is_an_identifier(text, word.start, word.end))
    if word.text.partition("'")[0] == "I" or not any(map(str.isupper, word.text)):
        return False
    if not is_first:
        return not any(kind in ("date", "holiday") for _, kind in names().get(flag.fixes[0].lower(), ()))
    following = sentence.words[at + 1].text if at + 1 < len(sentence.words) else ""
    if word.text.lower() in FUNCTION_WORDS:
        return False
    return not following or (following != "I" and following.istitle()) or bool(_AFTER_A_NAME.match(text, word.end))


def _changes_a_name(sentence: Sentence, flag: Flag) -> bool:
    kept = WORD.findall(flag.fixes[0])

    def is_kept(word: Word) -> bool:
        if is_there := word.text in kept:
            kept.remove(word.text)
        return is_there

    inside = (at for at, word in enumerate(sentence.words) if word.start < flag.end and flag.start < word.end)
    return any(not is_kept(sentence.words[at]) and _is_a_name(sentence, at, flag) for at in inside)


def _is_shown_as_a_word(source: str, offset: int, sentence: Sentence, flag: Flag) -> bool:
    """A lone word in italics may be a term, a title or foreign. One in a row with its own fix is an example."""
    start, end = (offset + at for at in sentence.source_span(flag.start, flag.end))
    if flag.code == "spelling" and _ITALICS.search(source, max(start - _REACH, 0), start):
        return source[end : end + 1] in "*_/<}]"
    if len(sentence.words) > MOST_WORDS or sentence.text[flag.start : flag.end] != sentence.text:
        return False
    row = source[max(start - _REACH, 0) : start].rpartition("\n")[2], source[end : end + _REACH].partition("\n")[0]
    return flag.fixes[0].lower() in " ".join(row).lower()


def is_protected(source: str, offset: int, sentence: Sentence, flag: Flag) -> bool:
    """Whether only a reader may decide to change the words. `offset` is where the sentence's block starts."""
    if sentence.syntax.is_guessed or sentence.origin(flag.start, flag.end):
        return True
    return bool(flag.fixes) and (
        changes_an_anchor(source, offset, sentence, flag.edits()[0])
        or _changes_a_name(sentence, flag)
        or _is_shown_as_a_word(source, offset, sentence, flag)
    )
