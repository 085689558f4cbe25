"""Puts a flag back in the source, and keeps only the fixes that leave markup and wrapping whole."""

from rapidfuzz.distance import Postfix, Prefix

from teachbs_lsp.checks.flag import Flag, Numbers
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.results import Finding, WordScore
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.workspace.dismissed import fingerprint


def word_score(source: str, offset: int, sentence: Sentence, index: int, numbers: Numbers) -> WordScore:
    word = sentence.words[index]
    start, end = (offset + at for at in sentence.source_span(word.start, word.end))
    return WordScore(start, end, source[start:end], *numbers)


def _is_plain(sentence: Sentence, start: int, end: int) -> bool:
    mapped = sentence.mapped
    return 0 <= start < end <= len(mapped.text) and all(mapped.editable[start:end]) and mapped.contiguous(start, end)


def _smallest(text: str, edit: Edit) -> Edit:
    """`edit` without the whole words and spaces at either end that it leaves as they are."""
    old, new = text[edit.start : edit.end], edit.text
    prefix = Prefix.similarity(old, new)
    while prefix and old[prefix - 1].isalnum() and (old[prefix : prefix + 1] + new[prefix : prefix + 1]).strip(" ,.;"):
        prefix -= 1
    suffix = Postfix.similarity(old[prefix:], new[prefix:])
    if suffix < len(old):  # Otherwise words are only put in front.
        suffix = len(old) - space if (space := old.find(" ", len(old) - suffix)) >= 0 else 0
    elif not new[: len(new) - suffix].endswith(" "):
        suffix = 0
    return Edit(edit.start + prefix, edit.end - suffix, new[prefix : len(new) - suffix])


def source_edit(sentence: Sentence, edit: Edit) -> Edit | None:
    """An edit of the prose as an edit of its block's source; None if it would touch markup or a line end."""
    text, mapped = sentence.text, sentence.mapped
    if not edit.text:
        with_a_space = ((edit.start, edit.end + 1), (edit.start - 1, edit.end))
        for start, end in with_a_space:
            if _is_plain(sentence, start, end) and text[start:end].strip() == text[edit.start : edit.end]:
                return Edit(*sentence.source_span(start, end), "")
        return None
    start, end, new = _smallest(text, edit)
    if start < end:
        return Edit(*sentence.source_span(start, end), new) if _is_plain(sentence, start, end) else None
    beside = start if start == edit.start else start - 1
    at = mapped.starts[beside] if beside == start else mapped.ends[beside]
    return Edit(at, at, new) if mapped.editable[beside] else None


def place(source: str, offset: int, sentence: Sentence, flag: Flag, severity: str) -> Finding:
    """`offset` is where the sentence's block starts in `source`."""
    first, last = sentence.words[flag.first], sentence.words[flag.last]
    words = [word_score(source, offset, sentence, flag.first + at, numbers) for at, numbers in enumerate(flag.numbers)]
    if not sentence.mapped.contiguous(first.start, last.end):  # Markup lies between them, and is not ours to underline.
        words = words[-1:]
    start, end = words[0].start, words[-1].end
    edits = [Edit(e.start + offset, e.end + offset, e.text) for fix in flag.fixes if (e := source_edit(sentence, fix))]
    edits = [edit for edit in edits if start - 1 <= edit.start and edit.end <= end + 1]
    start, end = min([start, *(edit.start for edit in edits)]), max([end, *(edit.end for edit in edits)])
    text = source[start:end]
    apostrophe = "’" if "’" in text else "'"
    suggestions = [source[start : e.start] + e.text.replace("'", apostrophe) + source[e.end : end] for e in edits]
    identity = fingerprint(flag.code, sentence.text, first.start, last.end)
    prose = sentence.text[first.start : last.end]
    return Finding(
        start, end, text, flag.code, flag.message, severity, tuple(suggestions), tuple(words), prose, identity
    )
