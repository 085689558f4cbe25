"""Print the rewrites that are offered for weak sentences of the dev essays and revisions, to be labelled blind.

Each line has a sentence and its offers, with no scores. Label the first: is it faithful, and is it better?
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from teachbs_lsp import Settings
from teachbs_lsp.core.errors import TeachBSError
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.engine.fixing import fix_sentence
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.rephrase.chat import Chat
from teachbs_lsp.rephrase.offers import Located, first_offers, mended, offers, weakest
from teachbs_lsp.rephrase.prompt import TEMPERATURES
from teachbs_lsp.workspace.store import open_checker
from training.data.corpora import read_lines

_CORPORA = ("essays", "revisions")
_DRAW = 4  # A weak sentence is the weakest of this many.


def _weak_sentences(dev: Path, settings: Settings, seed: int) -> Iterator[tuple[Analysis, Located]]:
    """From each corpus in turn, so that a shorter run is the start of a longer one."""
    checker, corpora = open_checker(settings), list[list[str]]()
    for name in _CORPORA:
        corpora.append([json.loads(line)["text"] for line in read_lines(dev / f"{name}.jsonl.gz")])
        random.Random(seed).shuffle(corpora[-1])
    for at in range(0, min(map(len, corpora)), _DRAW):
        for texts in corpora:
            analysis = Analysis(Snapshot("\n\n".join(texts[at : at + _DRAW]), Syntax(), Profile(settings), checker))
            yield from ((analysis, located) for located in weakest(analysis, 1))


def _quick_fixed(analysis: Analysis, located: Located) -> str:
    """What “Fix this sentence” gives, with no language model."""
    offset, sentence = located
    start, end = (offset + at for at in sentence.source_span())
    shown = [finding for finding in analysis.check_all() if start < finding.end and finding.start < end]
    return fix_sentence(analysis.current, analysis.prose, (start, end), shown)[1]


def _measure(dev: Path, settings: Settings, count: int, tries: int, seed: int) -> None:
    (chat := Chat(settings)).require_server()
    asked = offered = as_quick_fixes = without_model = 0
    for analysis, located in islice(_weak_sentences(dev, settings, seed), count):
        found = [each.prose for each in first_offers(chat, analysis, located, tries)]
        asked, offered = asked + 1, offered + bool(found)
        as_quick_fixes += bool(found) and found[0] == _quick_fixed(analysis, located)
        without_model += bool(found and offers(analysis, located, [mended(analysis, located[1])]))
        print(json.dumps({"sentence": located[1].text, "offers": found}, ensure_ascii=False), flush=True)
    print(
        f"{offered} of {asked} sentences got a rewrite. Of those, {as_quick_fixes} are just what quick fixes give, "
        f"and for {without_model} our own corrections would pass the checks with no model.",
        file=sys.stderr,
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rephrase", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds dev/")
    parser.add_argument("--rephrase-url", required=True)
    parser.add_argument("--rephrase-model", default="")
    parser.add_argument("--count", type=int, default=100, help="half from the essays, and half from the revisions")
    most = len(TEMPERATURES)
    parser.add_argument(
        "--tries", type=int, default=most, choices=range(1, most + 1), help="for each sentence, at most"
    )
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    try:
        settings = Settings(rephrase_url=arguments.rephrase_url, rephrase_model=arguments.rephrase_model)
        _measure(arguments.data / "dev", settings, arguments.count, arguments.tries, arguments.seed)
    except TeachBSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
