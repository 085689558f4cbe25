"""Builds the table of regional spellings from the differences between SCOWL's word lists."""

import re
from collections.abc import Iterator
from pathlib import Path

import wordfreq

from teachbs_lsp.english.regional import REGIONAL_FILE
from teachbs_lsp.english.word_classes import word_set

_IZE = (r"(?<=i)z(?=[aei])", "s")
# From a US spelling to a British one. The lists decide whether the result is a word.
_CHANGES = (
    _IZE,
    (r"(?<=ly)z", "s"),
    (r"(?<=\w\w)or(?!i[sz])", "our"),
    (r"(?<=[btghv])er(?=s?$|[bfglps]\w\w)", "re"),
    (r"(?<=[bt])er(?=ed|ing)", "r"),
    (r"(?<=\w[aeio])l(?=ed|ing|ers?$|ors?$|ous|ists?$|en$)", "ll"),
    (r"(?<=\w[aio])ll(?=s?$|ment|ful)", "l"),
    (r"(?<=fen|ten)s(?=e)", "c"),
    (r"(?<=og)(?=s?$)", "ue"),
    (r"(?<=og)(?=ed|ing)", "u"),
    (r"e(?=m[aio]|sth|di[ac]|col|ol|on|ces|cal|sar|tiol)", "ae"),
    (r"e(?=soph|strog|dema|tus|tal|a$|opath)", "oe"),
    *(
        pair.split("/")
        for pair in sorted(
            word_set("""
        ^gray/grey mold/mould ^molt/moult smolder/smoulder plow/plough skeptic/sceptic ^pajama/pyjama ^coz/cos
        aluminum/aluminium airplane/aeroplane jewelry/jewellery maneuver(?=s?$)/manoeuvre maneuver(?=[aei])/manoeuvr
        mustache/moustache practic(?=ed|ing)/practis ^tire(?=s?$)/tyre ^program(?=s?$)/programme omelet/omelette
        ^check(?=s?$|book)/cheque practic(?=es?$)/practis ^licens(?=es?$)/licenc paycheck/paycheque
        """)
        )
    ),
)
# Each is right on both sides in some sense or trade, so it says nothing about where a text is from.
_EVERYWHERE = word_set(
    "practice practices program programs meter meters check checks tire tires license licenses dialog dialogs "
    "analog analogs dialogue dialogues analogue analogues prologue epilogue monologue monologues catalogue "
    "catalogues catalogued "
    "cataloguing analyses paralyses catalyses fetus fetuses fetal medieval encyclopedia encyclopedias encyclopedic "
    "glamour glamorous archaeology archaeological archaeologist archaeologists aesthetic aesthetics aesthetically "
    "cancellation enroll micrometer micrometers install installs appall eon eons primeval "
    "prize prizes prized prizing prise prises prised prising prolog epilog"
)
# SCOWL is more lenient than US and Canadian style guides.
_NOT_AMERICAN = word_set("programme programmes licence licences practise practised practises practising fulfil fulfils")
_AS_IN_BRITAIN = re.compile(r"our|[btv]r(?:e|ing)")
_LEAST_ZIPF = 1.5


def _changed(word: str) -> Iterator[str]:
    for pattern, new in _CHANGES:
        for found in re.finditer(pattern, word):
            yield word[: found.start()] + new + word[found.end() :]


def _rows(american: set[str], british: set[str], canadian: set[str]) -> Iterator[tuple[str, ...]]:
    for us in sorted(american):
        once = set(_changed(us))
        for gb in sorted(once.union(*map(_changed, once)) & british):
            is_regional = us not in british or gb not in american
            if not is_regional or max(wordfreq.zipf_frequency(word, "en") for word in (us, gb)) < _LEAST_ZIPF:
                continue
            oxford = re.sub(r"(?<=i)s(?=e[drs]?s?$|ing|ab|at)", "z", gb) if re.search(_IZE[0], us) else gb
            canada = next((word for word in (oxford, us, gb) if word in canadian), oxford)
            for word in dict.fromkeys((us, gb, oxford)):
                in_britain = (word, word) if word == us in british else (gb, oxford)
                in_canada = word if word in canadian and not _AS_IN_BRITAIN.search(gb) else canada
                if word not in _EVERYWHERE:
                    yield word, word if word in american else us, *in_britain, in_canada


def build_regional(word_lists: Path) -> None:
    texts = [
        (word_lists / f"{name}-english").read_text(encoding="utf-8") for name in ("american", "british", "canadian")
    ]
    american, *others = [{word for word in text.split() if word.isalpha() and word.islower()} for text in texts]
    rows = {
        word: " ".join("=" if form == word else form for form in forms)
        for word, *forms in _rows(american - _NOT_AMERICAN, *others)
    }
    REGIONAL_FILE.write_text("".join(f"{word}\t{rows[word]}\n" for word in sorted(rows)), encoding="utf-8")
