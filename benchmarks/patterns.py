"""Prints how each pattern does on corrected sentences and on correct prose, to show whether it earns its place.

python -m benchmarks.patterns DATA/train [--files 'punctuation/*'] [--sample 20] [--examples 2]

All matches are first found with no model. The tagger then reads a seeded sample of each entry's, and may rule some
out. A match is right if a person made the same correction. Many real slips were left unmarked, so read the others.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from teachbs_lsp import Settings
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.resolver import resolve
from teachbs_lsp.rules.evidence import Models
from teachbs_lsp.rules.patterns.book import ERRORS, Book, Entry, shipped
from teachbs_lsp.rules.patterns.check import tokens_of
from teachbs_lsp.workspace.store import open_checker
from training.data.corpora import read_prose_sentences
from training.data.essays import read_essays
from training.data.revisions import read_revisions
from training.judge.cases import Case, NoModels, real_cases


def _cases(data: Path) -> Iterator[tuple[str, Case]]:
    yield from (("essays", case) for case in real_cases(read_essays(data / "essays.jsonl.gz")))
    yield from (("revisions", case) for case in real_cases(read_revisions(data / "revisions.jsonl.gz")))
    for path in sorted(data.glob("prose/*.txt")):
        yield from (("prose", Case(text)) for text in read_prose_sentences(path))


def _edits(book: Book, case: Case, models: Models) -> Iterator[tuple[Entry, Edit]]:
    for entry, fix in book.find(tokens_of(case.evidence(models))):
        yield entry, Edit(fix.start, fix.end, fix.fixes[0])


def _is_mended_by_a_model(checker: Checker, case: Case, edit: Edit) -> bool:
    judged = [proposal for proposal in checker.proposals(case.evidence(checker.models)) if proposal.judge]
    flags = resolve(case.text, judged, "normal")
    return any(flag.fixes and flag.edits()[0].apply(case.text) == edit.apply(case.text) for flag in flags)


def _report(entry: Entry, matches: list[tuple[str, Case, Edit]], checker: Checker, options: argparse.Namespace) -> None:
    print(f"\n{entry.rule}: {entry.pattern}")
    for source in ("essays", "revisions", "prose"):
        if not (own := [(case, edit) for name, case, edit in matches if name == source]):
            continue
        right = sum(case.is_mended_by(edit) for case, edit in own)
        line = f"  {source}: {right} right, {len(own) - right} unmatched"
        random.Random(0).shuffle(own)
        if options.sample:
            book, drawn = Book([entry]), own[: options.sample]
            own = [(case, edit) for case, edit in drawn if (entry, edit) in _edits(book, case, checker.models)]
            kept = [(case, edit) for case, edit in own if case.is_mended_by(edit)]
            mended = sum(_is_mended_by_a_model(checker, case, edit) for case, edit in kept)
            line += f"; of {len(drawn)}, the tags keep {len(own)}: {len(kept)} right, {mended} also mended by a model"
        print(line)
        unmatched = [(case.text, edit) for case, edit in own if not case.is_mended_by(edit)]
        for text, (start, end, fix) in unmatched[: options.examples]:
            print(f"    {text[max(start - 40, 0) : start]}[{text[start:end]} > {fix}]{text[end : end + 30]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a folder with essays.jsonl.gz, revisions.jsonl.gz and prose/")
    parser.add_argument("--files", nargs="+", default=ERRORS, help="of data/patterns, without .txt")
    parser.add_argument("--only", default="", help="take only the entries whose pattern has this text")
    parser.add_argument("--least", type=int, default=1, help="leave out the entries with fewer matches")
    parser.add_argument("--sample", type=int, default=20, help="matches of each source for the models to read")
    parser.add_argument("--examples", type=int, default=2, help="unmatched ones of each source to show")
    options = parser.parse_args()
    book = Book(entry for entry in shipped(*options.files).entries if options.only in entry.pattern)
    matches = defaultdict(list)
    for source, case in _cases(options.data):
        for entry, edit in _edits(book, case, cast(Models, NoModels)):
            matches[entry].append((source, case, edit))
    checker = open_checker(Settings())
    checker.prepare_tagger(Settings())
    for entry, own in sorted(matches.items(), key=lambda pair: -len(pair[1])):
        if len(own) >= options.least:
            _report(entry, own, checker, options)
    checker.store.flush()
    print(f"\n{len(matches)} of {len(book.entries)} entries match")


if __name__ == "__main__":
    main()
