"""Fuzz each format's scanner, and look for input on which its time is not linear; or measure very long files."""

import argparse
import faulthandler
import random
import time
import tracemalloc

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.document import read_prose

_FORMATS = (
    "plaintext",
    "markdown",
    "mdx",
    "latex",
    "restructuredtext",
    "typst",
    "org",
    "asciidoc",
    "html",
    "git-commit",
    "python",
    "c",
    "go",
    "bibtex",
    "pot",
    "email",
)
_MARKUP = (
    r"\emph{ \footnote{ \ref{ \def\a{ \begin{align} \end{align} \begin{document} \title{ \verb| \item \[ \( $$ \'e "
    r"#emph[ #f( #let #footnote[ /* */ // ``` <!-- --> <b <code> </code> <A &amp; {{ }} {% %} [[ ]] ]( [^ [@ :ref:` `` "
    r":: .. +--+ === ---- #+begin_src #+end_src :END: footnote:[ << >> !!! ::: teachbs:off "
    "teachbs:ignore-next http://a "
    "```{note} :::{tip} <<a>>= \\citet[ \\thanks{ \\begin{algorithmic} \\State \\begin{verbatim} caption: :cite:` "
    '<% %> <?php ?> {{<a>}} {{</a>}} <q> </q> title="A title={ msgid Subject: export ____ [quote] [sic] “ ” '
    'a.b a_b Dr. word The is. """'
)
_PIECES = [
    *_MARKUP.split(),
    *"\\{}[]()<>$%#*_`~|@:;=-+/'\"&!^.a1\t\r\f\0é\u0301\u00ad\u200b\u2028ﬁ😀",
    *[" ", "\n", "\n\n", "    "] * 6,
]
_SMALL_BYTES = 4000
_HANG_SECONDS = 30


def _scan(text: str, name: str) -> float:
    faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
    started = time.perf_counter()
    for offset, sentence in read_prose(text, Syntax(name)).sentences():
        starts, ends = list(sentence.mapped.starts), list(sentence.mapped.ends)
        assert starts == sorted(starts) and 0 <= offset + starts[0] < offset + max(ends) <= len(text)
    return time.perf_counter() - started


def _fuzz(name: str, seconds: float, rng: random.Random) -> None:
    deadline, inputs, faults = time.monotonic() + seconds, 0, 0
    while time.monotonic() < deadline and faults < 3:
        text, inputs = "".join(rng.choices(_PIECES, k=rng.randrange(1, 40))), inputs + 1
        try:
            _scan(text, name)
        except Exception as error:
            faults += 1
            print(f"  {error!r} on {text!r}")
        if inputs % 20 == 0:
            lead, unit = rng.choice(_PIECES), "".join(rng.choices(_PIECES, k=rng.choice((1, 1, 2, 3))))
            small, large = (lead + unit * (size // len(unit)) + "x" for size in (_SMALL_BYTES, 8 * _SMALL_BYTES))
            if (took := _scan(small, name)) > 0.004 and (
                growth := _scan(large, name) / max(took, _scan(small, name))
            ) > 24:
                faults += 1
                print(f"  8 times as much of {unit!r} after {lead!r} took {growth:.0f} times as long")
    print(f"{name:18}{inputs:8} inputs, {faults} faults", flush=True)


def _measure(name: str) -> None:
    margin = {"python": "# ", "c": "// ", "html": "<p>"}.get(name, "")
    bullet = {"latex": "\\item ", "html": "<li>"}.get(name, margin + "- ")
    head = "\\begin{itemize}\n" if name == "latex" else ""
    shapes = {
        "5 million line ends": "\n" * 4_999_000,
        "80,000 list items": head + "".join(f"{bullet}item {at}\n" for at in range(80_000)),
        "100,000 words": "".join(
            margin + f"We met {at} times by the river last year, Sam. " * 5 + "\n\n" for at in range(2000)
        ),
    }
    for shape, text in shapes.items():
        started = time.process_time()
        prose = read_prose(text, Syntax(name))
        read = time.process_time()
        read_prose(f"{text[: len(text) // 2]}x{text[len(text) // 2 :]}", Syntax(name), prose)
        edited = time.process_time()
        tracemalloc.start()
        read_prose(text, Syntax(name))
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(
            f"{name:18}{shape:20}{read - started:6.2f} s to read{(edited - read) * 1000:7.0f} ms an edit{peak:6.0f} MB",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scanners", description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="for each format")
    parser.add_argument("--formats", nargs="+", default=_FORMATS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--long", action="store_true", help="print the time and peak memory of very long files")
    arguments = parser.parse_args()
    for name in arguments.formats:
        _measure(name) if arguments.long else _fuzz(name, arguments.seconds, random.Random(arguments.seed))


if __name__ == "__main__":
    main()
