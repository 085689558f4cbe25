import json
import random

import pytest
from marked import prose

from teachbs_lsp import check
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.document import read_prose
from teachbs_lsp.prose.rewriting import rewrite


def notebook(*cells, as_lines=True, **layout):
    """Cells are pairs of a type and a text."""
    output = {"data": {"text/markdown": ["An outpt"]}, "source": "nt this", "cell_type": "markdown"}
    written = [
        {"source": text.splitlines(True) if as_lines else text, "outputs": [output], "cell_type": kind}
        for kind, text in cells
    ]
    return json.dumps({"metadata": {"cells": [{"source": "nor ths"}]}, "cells": written, "nbformat": 4}, **layout)


LAYOUTS = [{"indent": 1, "ensure_ascii": False}, {"as_lines": False}, {"indent": "\t"}]
TEXT = '# A café 😀\n\nThe "name"\tand the\nplace of *each* shop \\* is in [the\nlist].\n\n[the list]: u'


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_markdown_cells_are_prose_and_each_stands_alone(layout):
    cells = [("markdown", "Open\n```"), ("code", "lenght = 3"), ("raw", "Rw"), ("markdown", ""), ("markdown", TEXT)]
    assert prose(notebook(*cells, **layout), "jupyter") == ["Open", *prose(TEXT, "markdown")]


def test_a_comment_switches_off_later_cells():
    cells = ["One.\n\n<!-- teachbs: off -->", "Two.", "<!-- teachbs: on -->\nThree."]
    assert prose(notebook(*(("markdown", text) for text in cells)), "jupyter") == ["One.", "Three."]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_edit_changes_its_cell_as_it_would_a_markdown_file_and_nothing_else(layout):
    rng, source = random.Random(0), notebook(("code", "x"), ("markdown", TEXT), **layout)
    pairs = list(
        zip(
            read_prose(source, Syntax("jupyter")).sentences(),
            read_prose(TEXT, Syntax("markdown")).sentences(),
            strict=True,
        )
    )
    made = 0
    for _ in range(60):
        in_file, in_cell = rng.choice(pairs)
        first, last = sorted(rng.choices(in_cell[1].words, k=2))
        edit = Edit(
            first.start,
            last.end,
            rng.choice(['"new"', "naïve", "a*b", in_cell[1].text[first.start : last.end].upper()]),
        )
        ours, plain = rewrite(source, *in_file, edit), rewrite(TEXT, *in_cell, edit)
        assert (ours is None) == (plain is None)
        if ours:
            made += 1
            changed = json.loads(source[: ours.edit.start] + ours.edit.text + source[ours.edit.end :])
            expected = json.loads(source)
            text = "".join(changed["cells"][1].pop("source"))
            del expected["cells"][1]["source"]
            assert (text, changed) == (TEXT[: plain.edit.start] + plain.edit.text + TEXT[plain.edit.end :], expected)
    assert made > 20


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"cells": [', "JSON is broken"),
        ("[" * 100_000, "JSON is broken"),
        ("[]", "no list"),
        ('{"worksheets": []}', "format 3"),
    ],
    ids=["cut", "deep", "list", "old"],
)
def test_a_broken_notebook_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_prose(text, Syntax("jupyter"))


def test_pictures_do_not_count_towards_the_limit():
    assert prose(notebook(("code", "A" * 5_000_001), ("markdown", "One.")), "jupyter") == ["One."]


def test_findings_have_their_cell_in_json_and_python(cli, write):
    source = notebook(("code", "recieved"), ("markdown", "# Café\n\nIt is here and we recieved\nit."), indent=1)
    path = write("work/a.ipynb", source)
    write("work/.ipynb_checkpoints/a-checkpoint.ipynb", source)
    [file] = cli("check", "--format", "json", path.parent).files
    [listed], [finding] = file["findings"], check(source, language_id="jupyter")
    assert (listed["cell"], listed["cell_line"], listed["start"]) == (2, 3, source.rindex("recieved"))
    assert (finding.cell, finding.cell_line, source[finding.start : finding.end]) == (2, 3, "recieved")
