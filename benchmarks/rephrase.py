"""Print the rewrites that are offered for weak sentences of the dev essays and revisions, to be labelled blind.

Each line has a sentence and its offers, best first, with no scores. Label the first: is it faithful, and is it better?
"""

import argparse
import json
import random
import sys
from pathlib import Path

from teachbs_lsp import Settings
from teachbs_lsp.core.errors import TeachBSError
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.rephrase.chat import Chat
from teachbs_lsp.rephrase.offers import offers, weakest
from teachbs_lsp.rephrase.prompt import all_rewrites
from teachbs_lsp.workspace.store import open_checker
from training.data.corpora import read_lines

_POOL = 4  # A weak sentence is among the weakest quarter of a random sample of its corpus.


def _measure(dev: Path, settings: Settings, count: int, seed: int) -> None:
    (chat := Chat(settings)).require_server()
    checker, asked, offered = open_checker(settings), 0, 0
    for name, share in (("essays", count - count // 2), ("revisions", count // 2)):
        texts = [json.loads(line)["text"] for line in read_lines(dev / f"{name}.jsonl.gz")]
        sample = random.Random(seed).sample(texts, min(share * _POOL, len(texts)))
        analysis = Analysis(Snapshot("\n\n".join(sample), Syntax(), Profile(settings), checker))
        for offset, sentence in weakest(analysis, share):
            found = [each.prose for each in offers(analysis, (offset, sentence), all_rewrites(chat, sentence.text))]
            asked, offered = asked + 1, offered + bool(found)
            print(json.dumps({"sentence": sentence.text, "offers": found}, ensure_ascii=False), flush=True)
    print(f"{offered} of {asked} sentences got a rewrite", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rephrase", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds dev/")
    parser.add_argument("--rephrase-url", required=True)
    parser.add_argument("--rephrase-model", default="")
    parser.add_argument("--count", type=int, default=100, help="half from the essays, and half from the revisions")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    try:
        settings = Settings(rephrase_url=arguments.rephrase_url, rephrase_model=arguments.rephrase_model)
        _measure(arguments.data / "dev", settings, arguments.count, arguments.seed)
    except TeachBSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
