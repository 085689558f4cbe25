"""Learners' real misspellings, put into correct prose: `python -m benchmarks.misspellings DATA`."""

import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpus import InjectedError, sentences
from teachbs_lsp import check
from teachbs_lsp.prose.words import WORD, match_case

_SAMPLE = 400


def in_prose(pairs: list[list[str]], texts: list[str], rng: random.Random) -> Iterator[tuple[InjectedError, str]]:
    """Each misspelling in a sentence that has its correction, and that correction. Others are left out."""
    having = defaultdict(list)
    for text in texts:
        for word in set(WORD.findall(text.lower())):
            having[word].append(text)
    for written, meant in pairs:
        pattern = re.compile(rf"(?<![\w'-])(?:{re.escape(meant)}|^{re.escape(meant.capitalize())})(?![\w'-])")
        if places := [found for text in having[meant.lower().split()[0]] if (found := pattern.search(text))]:
            found = rng.choice(places)
            wrong, (start, end) = match_case(written, found[0]), found.span()
            yield InjectedError(found.string[:start] + wrong + found.string[end:], start, start + len(wrong)), found[0]


def misspellings(data: Path, count: int = _SAMPLE) -> Iterator[tuple[str, str]]:
    rng, dev = random.Random(0), data / "dev"
    pairs = [line.split("\t") for line in (dev / "misspellings.tsv").read_text(encoding="utf-8").splitlines()]
    texts = sentences(*sorted(dev.glob("prose/*.txt")))
    slips = list(in_prose(rng.sample(pairs, len(pairs)), texts, rng))[:count]
    caught = mended = 0
    for (text, start, end), meant in slips:
        findings = [each for each in check(text) if each.start < end and start < each.end]
        fixed = {text[: each.start] + fix + text[each.end :] for each in findings for fix in each.suggestions[:1]}
        caught += bool(findings)
        mended += text[:start] + meant + text[end:] in fixed
    yield f"Learners' misspellings caught, of {len(slips)}", f"{caught / len(slips):.1%}"
    yield "Of the same, with the right first suggestion", f"{mended / len(slips):.1%}"


if __name__ == "__main__":
    for name, figure in misspellings(Path(sys.argv[1])):
        print(f"{name}: {figure}")
