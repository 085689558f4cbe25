"""LaTeX and Typst projects on the command line: which files a root brings, and what a chapter inherits."""

import os
import random
from pathlib import Path

import made_up
import pytest

from teachbs_lsp.cli import run
from teachbs_lsp.workspace.roots import Roots

SLIP = "We saw tea cat.\n"
CODE = "\\newcommand{\\cmd}[1]{\\texttt{#1}}\\newcommand{\\rev}[1]{\\emph{#1}}\n"
USES = "We \\cmd{see all of tea code} and \\rev{tea} cat.\n"


def root(body, preamble=""):
    return f"\\documentclass{{book}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.fixture(autouse=True)
def one_rule(rule, monkeypatch):
    checker = made_up.MadeUpChecker()
    monkeypatch.setattr(run.Run, "checker", lambda *_, **__: checker)
    return rule("tea", "the")


@pytest.fixture
def files(write):
    return lambda texts: [write(name, text) for name, text in texts.items()]


def found(cli, *arguments):
    result = cli("check", "--format", "json", *arguments)
    return [(Path(file["path"]).as_posix(), len(file["findings"])) for file in result.files], result.err


def test_a_root_brings_each_file_once_in_order(cli, files):
    body = r"""\include{b/one} \input b/two.tex
\import{c/}{three} \subfile{d/six} \input{b/one}
\chap{eight}\input{\dir/nine}"""
    preamble = r"\newcommand{\chap}[1]{\clearpage\input{e/#1}}\def\dir{e}"
    names = ["b/one", "b/deep", "b/two", "c/three", "c/four", "c/x/five", "d/six", "d/seven", "e/eight", "e/nine"]
    files({"main.tex": root(body, preamble), "unused.tex": SLIP, **{f"{name}.tex": SLIP for name in names}})
    files(
        {
            "b/one.tex": SLIP + r"\input{b/deep}",
            "c/three.tex": SLIP + r"\input{four}\subimport{x/}{five}",
            "d/six.tex": root(SLIP + r"\input{seven}").replace("{book}", "[../main]{subfiles}"),
        }
    )
    expected = [("main.tex", 0), *((f"{name}.tex", 1) for name in names)]
    assert found(cli, "main.tex") == found(cli, "main.tex", "b/two.tex") == (expected, "")
    assert found(cli, "b/one.tex") == (expected[1:3], "")
    assert sorted(found(cli, ".", "main.tex")[0]) == sorted([*expected, ("unused.tex", 1)])


def test_what_is_not_typeset_as_prose_is_not_followed(cli, files):
    body = r"""% \input{a}
\iffalse \input{a} \fi \verb|\input{a}| \begin{verbatim}\input{a}\end{verbatim}
\begin{tikzpicture}\input{a}\end{tikzpicture} \begin{mine}\input{a}\end{mine}
It is \input{value.txt} here.
\input{plot.pgf}\InputIfFileExists{local}{}{}\input{made/b}"""
    main = root(body, r"\lstnewenvironment{mine}{}{}\def\never{\input{a}}") + r"\input{a}"
    files({"main.tex": main, "teachbs.toml": 'exclude = ["made/"]'})
    files(dict.fromkeys(("a.tex", "value.txt", "plot.pgf", "made/b.tex"), SLIP))
    assert found(cli, "main.tex") == ([("main.tex", 0)], "")


def test_a_file_in_the_preamble_has_no_prose_but_titles_and_entries(cli, files):
    setup = "\\tcbset{tea = a, not tea}\n\\title{On tea cat}\n\\newacronym{a}{A}{tea cat}"
    files({"main.tex": root("", "\\input{setup}\n\\myabstract{\n\\input{gist}}"), "setup.tex": setup, "gist.tex": SLIP})
    assert found(cli, "main.tex") == ([("main.tex", 0), ("setup.tex", 2), ("gist.tex", 1)], "")


def test_loops_missing_files_and_paths_that_leave_the_project_get_a_note(cli, files, project, one_rule):
    body = "\\input{a}\n\\input{gone}\n\\input{../out}\n\\input{link}\n\\input{\\jobname-x}\n\\input{b.txt}"
    *_, outside = files({"main.tex": root(body), "a.tex": SLIP + "\\input{main}", "b.txt": SLIP, "../out.tex": SLIP})
    (project / "link.tex").symlink_to(outside)
    assert found(cli, "main.tex")[1].replace("teachbs: ", "").splitlines() == [
        "main.tex:5: gone was not found, so it is not checked",
        f"main.tex:6: {Path('../out.tex')} lies outside the project, so it is not read",
        "main.tex:7: link.tex lies outside the project, so it is not read",
        "main.tex:8: \\jobname-x is a name that only typesetting can work out, so it is not checked",
        "main.tex:9: b.txt is of another type, so it is checked only if you name it",
        "a.tex:2: main.tex is included in a loop, and is checked once",
    ]
    assert cli("fix", "--write", "--rule", one_rule, "main.tex").status == 0
    assert (outside.read_text(), (project / "a.tex").read_text()[:14]) == (SLIP, "We saw the cat")


def test_a_named_root_does_not_widen_what_fix_writes(cli, files, project, one_rule):
    (project / ".git").rmdir()
    files({"../other/main.tex": root(""), "a.tex": "% !TEX root = ../other/main.tex\n\\input{b}"})
    (outside,) = files({"../other/b.tex": SLIP})
    assert "lies outside the project" in cli("fix", "--write", "--rule", one_rule, "a.tex").err
    assert outside.read_text() == SLIP


@pytest.mark.parametrize(
    ("main", "text", "first_line"),
    [
        ("main.tex", root("\\include{parts/one}", CODE), ""),
        ("main.tex", root("\\input{parts/all}", "\\input{macros}"), ""),
        ("main.tex", root("\\input{parts/one}", "\\usepackage[a]{amsmath,% b\n style/mine}"), ""),
        ("main.tex", root("\\input{parts/one}").replace("book", "thesis"), ""),
        ("main.tex", "\\input{macros}\\input{parts/one}", ""),
        ("top/main.tex", root("\\input{../parts/one}", CODE), ""),
        ("far/a b/main.tex", root("", CODE), "%!TeX root = ../far/a b/main.tex\n"),
        ("main.tex", root("", CODE), "\\documentclass[../main]{subfiles}\\begin{document}\n"),
        ("main.tex", root("\\input{parts/one}", CODE), "% !TEX root = renamed.tex\n"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_chapter_alone_finds_its_root(cli, files, main, text, first_line, line_end):
    texts = {main: text, "parts/one.tex": first_line + USES, "parts/all.tex": "\\input{parts/one}", "macros.tex": CODE}
    texts |= {"style/mine.sty": CODE, "thesis.cls": "\\RequirePackage{style/mine}", "a-poster.tex": root("")}
    files({name: each.replace("\n", line_end) for name, each in texts.items()})
    result = cli("check", "--format", "json", "parts/one.tex")
    (finding,) = result.files[0]["findings"]
    assert (texts["parts/one.tex"].replace("\n", line_end)[: finding["start"]][-5:], result.err) == ("\\rev{", "")


def test_a_chapter_finds_its_root_from_its_own_folder(cli, files, project, monkeypatch):
    (project / ".git").rmdir()
    files({"main.tex": root("\\input{parts/one}", CODE), "parts/one.tex": "We \\rev{tea} cat."})
    monkeypatch.chdir("parts")
    assert found(cli, "one.tex") == ([("one.tex", 1)], "")


def test_a_chapter_has_the_definitions_in_force_where_it_stands(cli, files):
    body = "\\input{a}\n\\renewcommand{\\rev}[1]{\\texttt{#1}}\n\\input{b}"
    files({"main.tex": root(body, CODE), "a.tex": USES, "b.tex": USES})
    assert found(cli, "main.tex")[0] == [("main.tex", 0), ("a.tex", 1), ("b.tex", 0)]


def test_fix_and_baseline_cover_a_roots_files(cli, files, one_rule):
    _, one, _ = files({"main.tex": root("\\input{p/one}\\input{p/two}", CODE), "p/one.tex": USES, "p/two.tex": SLIP})
    assert "Recorded 2 findings in 3 files" in cli("baseline", "main.tex").out
    assert found(cli, "p/one.tex")[0] == [("p/one.tex", 0)]
    Path(".teachbs/baseline.jsonl").unlink()
    named = cli("fix", "--write", "--rule", one_rule, "main.tex").err
    assert f"{Path('p/one.tex')}: 1 change" in named and f"{Path('p/two.tex')}: 1 change" in named
    assert one.read_text() == USES.replace("{tea}", "{the}")


def test_typst_includes(cli, files):
    main = """#include "a/one.typ"
// #include "no.typ"
/* #include "no.typ" */ `#include "no.typ"` We include "no.typ" here.
#if true { include "a/three.typ" }
#include name + ".typ"
#include "gone.typ"
"""
    files({"main.typ": main, "a/one.typ": SLIP + '#include "two.typ"\n#include("/main.typ")'})
    files(dict.fromkeys(("a/two.typ", "a/three.typ", "no.typ"), SLIP))
    checked, notes = found(cli, "main.typ")
    assert checked == [("main.typ", 0), ("a/one.typ", 1), ("a/two.typ", 1), ("a/three.typ", 1)]
    assert [note in notes for note in ("typ:5: name", "typ:6: gone.typ was not", "included in a loop")] == [True] * 3


def test_a_chain_that_is_too_deep_ends_in_a_note(cli, files):
    files({f"f{number}.tex": f"\\input{{f{number + 1}}}" for number in range(60)} | {"main.tex": root("\\input{f0}")})
    checked, notes = found(cli, "main.tex")
    assert (len(checked), "more than 40 deep" in notes) == (40, True)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(cli, files):
    files({"main.tex": root("\\input{pipe}"), "a.tex": SLIP})
    os.mkfifo("pipe.tex")
    assert "pipe was not found" in found(cli, "a.tex", "main.tex")[1]


def test_after_any_changes_the_parts_are_those_of_a_fresh_reading(write, project):
    rng, roots, names = random.Random(1), Roots(), ["main", "a", "p/b", "p/c"]
    lines = [CODE, "\\def\\rev{x}", "\\begin{document}", "% !TEX root = a", *(f"\\input{{{name}}}" for name in names)]
    for step in range(80):
        path = write(f"{rng.choice(names)}.tex", "\n".join(rng.sample(lines, 3)) + "\n" * step)
        if rng.random() < 0.2:
            path.unlink()
        roots.refresh({})
        for path in project.rglob("*.tex"):
            assert roots.parts(path, "latex", project) == Roots().parts(path, "latex", project)
