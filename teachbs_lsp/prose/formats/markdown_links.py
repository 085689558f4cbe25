"""Markdown's link definitions, on which it depends whether `[words]` anywhere in the file is a link."""

import re
from functools import lru_cache

_LABEL = r"\[(?!\^)((?:[^\[\]\\]|\\.){1,999}+)\]"
_DEFINITION = re.compile(rf"{_LABEL}:[ \t]*+(?:\r?\n[ \t]*+)?(?:<[^<>\r\n]*+>|\S++)[ \t]*+(?:[\r\n\"'(]|$)")
_BRACKETS = re.compile(_LABEL)
_MARGIN = re.compile(r"(?:^|[\r\n])[ \t>\ufeff]*+\Z")


def label_of(text: str) -> str:
    """Labels match whatever their case and wrapping."""
    return " ".join(re.sub(r"[\r\n][\s>]*", " ", text).casefold().split())


@lru_cache(maxsize=1)
def defined_labels(source: str) -> frozenset[str]:
    found = _DEFINITION.finditer(source) if "]:" in source else ()
    return frozenset(
        label_of(each[1]) for each in found if _MARGIN.search(source, max(each.start() - 16, 0), each.start())
    )


def definitions_for(part: str, labels: frozenset[str]) -> str:
    """Lines to put with a part of a document, so that its links are still links when it is read alone."""
    used = labels and labels.intersection(map(label_of, _BRACKETS.findall(part)))
    return "".join(f"[{label}]: #\n\n" for label in sorted(used) if label)
