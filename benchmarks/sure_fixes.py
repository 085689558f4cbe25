"""Print a seeded sample of the changes that `fix` makes to the dev documents and revisions, to be read for harm."""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.contestants import Prediction
from benchmarks.metrics import Tally, share
from teachbs_lsp import Settings
from teachbs_lsp.engine.analysis import Snapshot
from teachbs_lsp.engine.fixing import fix
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.formats import find_format
from teachbs_lsp.workspace.store import open_checker
from training.data.corpora import read_lines

_AROUND = 220  # Characters.


def _changes(dev: Path, tally: Tally) -> Iterator[dict[str, str]]:
    checker, paths = open_checker(Settings()), sorted(dev.glob("documents/*.jsonl.gz"))
    files = [json.loads(line) for path in paths for line in read_lines(path)]
    files += [json.loads(line) | {"path": "revision.txt"} for line in read_lines(dev / "revisions.jsonl.gz")]
    for file in files:
        text, path = file["text"], file["path"]
        syntax = Settings().syntax(find_format(None, path) or "plaintext")
        edits = fix(Snapshot(text, syntax, Profile(path=Path(path)), checker)).edits
        tally.add(text, file.get("errors", ()), [Prediction(start, end, [new]) for start, end, new in edits])
        for start, end, new in edits:
            before, after = text[max(start - _AROUND, 0) : start], text[end : end + _AROUND]
            yield {"path": path, "change": f"{before}⟦{text[start:end]} → {new}⟧{after}"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sure_fixes", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds dev/")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    changes = list(_changes(arguments.data / "dev", tally := Tally()))
    mended = share(tally.mended.total(), tally.errors.total())
    print(f"{len(changes)} changes, which mend {mended}% of the revisions' errors", file=sys.stderr)
    for change in random.Random(arguments.seed).sample(changes, min(arguments.count, len(changes))):
        print(json.dumps(change, ensure_ascii=False))


if __name__ == "__main__":
    main()
