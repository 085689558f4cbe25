"""The same word twice."""

from collections.abc import Iterator

from teachbs_lsp.checks.flag import Flag
from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.checks.verify import rescore
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.english.word_classes import word_set

_MEANT = word_set("very really so no far long many much bye ha blah now yes well knock tut night chop hush etc")
# Right in "he had had enough" and "what it is is a start", so the adapter must doubt them as well.
_SOMETIMES_RIGHT = word_set("had that is was do her it you in on")


def check(reading: Reading) -> Iterator[Flag]:
    repeats = [at for at in range(1, len(reading.words)) if reading.lower(at) == reading.lower(at - 1)]
    if len(repeats) > max(3, len(reading.words) / 3):  # One fault, such as a bad paste, and so one finding.
        yield Flag(repeats[0], repeats[0], "repeated-word", "Most words in this sentence are written twice.")
        reading.claimed.update(dict.fromkeys(range(len(reading.words)), "repeated-word"))
        return
    for second in repeats:
        first, word = second - 1, reading.lower(second)
        if word in _MEANT or not reading.spaced(first, second):
            continue
        hyphenated = "-" in (reading.gap_before(first), reading.gap_before(second + 1))
        if hyphenated or not reading.is_ordinary(second) or not (reading.is_ordinary(first) or first == 0):
            continue
        one, two = reading.words[first], reading.words[second]
        fix = Edit(one.start, two.end, one.text)
        gain = rescore(reading, fix).gain
        if word not in _SOMETIMES_RIGHT or gain > (0.9 if word in ("had", "that") else 0.3):
            yield Flag(first, second, "repeated-word", f"“{two.text}” is written twice.", (fix,) if gain > -0.2 else ())
