"""The tables of word forms and frequencies."""

import random

import lemminflect
import wordfreq

from teachbs_lsp.english.forms import inflect, lemmas
from teachbs_lsp.english.sorted_table import SortedTable
from teachbs_lsp.scoring.formulas import frequency


def test_a_sorted_table_has_its_keys_and_no_others_whatever_its_line_ends(tmp_path):
    chance, path = random.Random(0), tmp_path / "table.tsv"
    keys = sorted({"".join(chance.choices("ab é", k=chance.randint(1, 4))) for _ in range(300)})
    rows = {key: f"value {at}" for at, key in enumerate(keys[::2])}
    SortedTable(path).write(rows)
    for line_end in (b"\n", b"\r\n"):
        path.write_bytes(path.read_bytes().replace(b"\n", line_end))
        table = SortedTable(path)
        assert {key: value for key in ["", *keys, "ü", "\ud800"] if (value := table.get(key))} == rows


def test_the_forms_are_lemminflects():
    for word in ("went", "Children", "BETTER", "is", "lay", "analyses", "zymurgy", "xyzzy", ""):
        assert lemmas(word) == lemminflect.getAllLemmas(word)
    assert [inflect("went", "VBN"), inflect("Child", "NNS"), inflect("went", "JJR")] == ["gone", "Children", None]


def test_a_frequency_is_exactly_wordfreqs():
    words = [*random.Random(0).sample(wordfreq.top_n_list("en", 80_000), 500), "don't", "x86", "2019", "café", "zzqx"]
    for word in (form for each in words for form in (each, each.title(), each.upper())):
        assert frequency(word) == wordfreq.word_frequency(word, "en")
    assert frequency("die", "de") == wordfreq.word_frequency("die", "de") != frequency("die")
