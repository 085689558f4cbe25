"""Print a sample of findings on the dev essays and revisions, with their lessons, to be labelled blind.

Label each finding: do its message and lesson name the real fault, and say what to write?
The sentences come from the half of the dev data on which nothing is tuned.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from teachbs_lsp import Finding, check
from teachbs_lsp.core.errors import TeachBSError
from teachbs_lsp.core.registry import examples, rules
from teachbs_lsp.core.wording import explained
from training.data.corpora import is_for_tuning
from training.data.essays import read_essays
from training.data.revisions import read_revisions


def _findings(texts: list[str], seed: int) -> Iterator[tuple[str, Finding]]:
    """Sentence by sentence, so that the models read no more than the sample needs."""
    for text in random.Random(seed).sample(texts, len(texts)):
        yield from ((text, finding) for finding in check(text) if finding.code != "consistency")


def _sample(dev: Path, count: int, seed: int) -> list[tuple[str, Finding]]:
    sample: list[tuple[str, Finding]] = []
    for read, name, share in ((read_essays, "essays", count - count // 2), (read_revisions, "revisions", count // 2)):
        texts = [each.text for each in read(dev / f"{name}.jsonl.gz") if not is_for_tuning(each.document)]
        found = list(islice(_findings(texts, seed), share))
        if len(found) < share:
            sys.exit(f"The {name} have only {len(found)} findings, and --count {count} needs {share}.")
        sample += found
    return sample


def _print(sample: list[tuple[str, Finding]]) -> None:
    shown = None
    for number, (text, finding) in enumerate(sorted(sample, key=lambda each: each[1].rule), 1):
        if (rule := rules()[finding.rule]) is not shown:
            shown = rule
            print(f"## {rule.title} ({rule.id})", rule.lesson, *examples(rule), "", sep="\n")
        print(f"{number}. {text[: finding.start]}[[{finding.text}]]{text[finding.end :]}")
        print(f"   {explained(finding)}\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.lessons", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds dev/")
    parser.add_argument("--count", type=int, default=200, help="half from the essays, and half from the revisions")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.count < 1:
        parser.error("--count must be at least 1")
    try:
        _print(_sample(arguments.data / "dev", arguments.count, arguments.seed))
    except (TeachBSError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
