"""Learn a house style from one source's training prose, and check its dev prose with and without it."""

import argparse
import random
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.command import command_cost
from benchmarks.corpus import sentences, with_grammar_slips, with_misspellings, with_wrong_forms, without_articles
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.workspace.project import Workspace
from teachbs_lsp.workspace.store import open_checker


def _learn(prose: Path, project: Path) -> str:
    cost = command_cost("learn", str(prose), "--project", str(project))
    style = Workspace(print).profile(None, project).style
    assert style
    return f"learning {style.words:,} words took {cost}"


def _compare(checker: Checker, dev: Path, profile: Profile) -> None:
    def check(text: str, used: Profile) -> list[Finding]:
        return Analysis(Snapshot(text, Syntax(), used, checker)).check_all()

    texts, rng = sentences(dev), random.Random(0)
    slips = with_misspellings(texts, 150, rng) + with_grammar_slips(texts, 250, rng)
    slips += with_wrong_forms(texts, 100, rng) + without_articles(texts, 100, rng)
    for name, used in (("without", replace(profile, style=None)), ("with", profile)):
        caught = sum(any(f.start < end and start < f.end for f in check(text, used)) for text, start, end in slips)
        findings = len(check(dev.read_text(encoding="utf-8"), used))
        print(f"  {name:8}{findings:5} findings; {100 * caught / len(slips):.1f}% of {len(slips)} added slips caught")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.house_style", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and dev/")
    parser.add_argument("--sources", nargs="+", default=["python-docs", "rust-book", "plos"])
    arguments = parser.parse_args()
    checker = open_checker(Profile().settings)
    with tempfile.TemporaryDirectory() as folder:
        for source in arguments.sources:
            print(f"{source}: {_learn(arguments.data / 'train' / 'prose' / f'{source}.txt', Path(folder))}")
            _compare(
                checker,
                arguments.data / "dev" / "prose" / f"{source}.txt",
                Workspace(print).profile(None, Path(folder)),
            )
        print(f"All sources: {_learn(arguments.data / 'train' / 'prose', Path(folder))}")


if __name__ == "__main__":
    main()
