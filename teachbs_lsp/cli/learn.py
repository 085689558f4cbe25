"""Learn a project's house style from its accepted prose."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from teachbs_lsp.cli.options import add_inputs, add_settings
from teachbs_lsp.cli.run import Run, absolute
from teachbs_lsp.cli.terminal import counted, shown_path
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.workspace.house_style import STYLE_FILE, learn_style, save_style
from teachbs_lsp.workspace.places import stored_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--project", metavar="FOLDER", help="the project to learn for (default: the current one)")
    add_settings(parser)
    parser.set_defaults(write=True)


def execute(run: Run) -> int:
    def sentences() -> Iterator[list[str]]:
        for _, prose, _ in run.documents():
            yield from ([word.text for word in sentence.words] for sentence in prose.sentences_once())

    root = absolute(run.arguments.project) if run.arguments.project else run.profile().root or Path.cwd()
    if not root.is_dir():
        raise InputError(f"{root} is not a folder")
    path, style = stored_file(root, STYLE_FILE), learn_style(sentences())
    if run.failed or not any(gram.isalpha() and gram not in FUNCTION_WORDS for gram in style.counts):
        cause = "some files could not be read" if run.failed else "the files hold too little prose to learn from"
        raise InputError(f"{cause}, so {path} was left as it is")
    save_style(path, style, root)
    learnt = counted(len(style.counts), "recurring n-gram")
    print(f"Learnt {learnt} from {counted(style.words, 'word')}. Commit {shown_path(str(path))} to share them.")
    return 0
