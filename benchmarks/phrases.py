"""Runs every phrase entry over prose that is mostly correct, with no model, to show the entries that need narrowing.

python -m benchmarks.phrases DATA/train [--folder errors] [--examples 2]

The tagger can only rule a match out, so a real check finds no more than this does.
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.document import read_prose
from teachbs_lsp.prose.formats import find_format
from teachbs_lsp.rules.phrases.book import Entry, shipped
from teachbs_lsp.rules.phrases.tokens import Tokens

_SENTENCE_GAP = re.compile(r"\n|(?<=[.!?]) (?=[A-Z])")


def sentences(data: Path) -> Iterator[str]:
    for path in sorted(data.glob("prose/*.txt")):
        yield from _SENTENCE_GAP.split(path.read_text(encoding="utf-8"))
    for path in sorted(data.glob("sentences/*.txt.gz")):
        yield from gzip.decompress(path.read_bytes()).decode().splitlines()
    for path in sorted(data.glob("documents/*.jsonl.gz")):
        for file in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
            prose = read_prose(file["text"], Syntax(find_format(None, file["path"]) or "plaintext"))
            yield from (sentence.text for sentence in prose.sentences_once())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with prose/, sentences/ and documents/")
    parser.add_argument("--folder", default="errors", help="of data/phrases")
    parser.add_argument("--examples", type=int, default=2, help="how many matches to show for each entry")
    options = parser.parse_args()
    book, words = shipped(options.folder), 0
    matches: dict[Entry, list[str]] = defaultdict(list)
    for sentence in sentences(options.data):
        text = sentence.replace("’", "'").replace("“", '"').replace("”", '"')
        words += len(text.split())
        for entry, (start, end, *_) in book.find(Tokens(text)):
            matches[entry].append(f"{text[max(start - 30, 0) : start]}«{text[start:end]}»{text[end : end + 25]}")
    for entry, found in sorted(matches.items(), key=lambda pair: -len(pair[1])):
        print(len(found), entry.pattern, *(f"\n    {each}" for each in found[: options.examples]))
    total = sum(map(len, matches.values()))
    print(f"{total} matches of {len(book.entries)} entries in {words} words: {1000 * total / words:.3f} per 1,000")


if __name__ == "__main__":
    main()
