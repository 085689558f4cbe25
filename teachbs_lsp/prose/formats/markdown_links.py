"""Markdown's link definitions, on which it depends whether `[words]` anywhere in the file is a link."""

import re
from functools import lru_cache

_DEFINITION = re.compile(r"(?:^|(?<=\r))[ \t>\ufeff]{0,12}+\[((?:[^\[\]\\]|\\.){1,999}+)\]:", re.MULTILINE)
_BRACKETS = re.compile(r"\[((?:[^\[\]\\]|\\.){1,999}+)\]")


def label_of(text: str) -> str:
    """Labels match whatever their case and wrapping."""
    return " ".join(re.sub(r"[\r\n][\s>]*", " ", text).casefold().split())


@lru_cache(maxsize=1)
def defined_labels(source: str) -> frozenset[str]:
    return frozenset(map(label_of, _DEFINITION.findall(source))) if "]:" in source else frozenset()


def definitions_for(part: str, source: str) -> str:
    """Lines to put after a part of `source`, so that its links are still links when it is read alone."""
    used = set(map(label_of, _BRACKETS.findall(part)))
    return "".join(f"\n\n[{label}]: #" for label in sorted(used and used & defined_labels(source)))
