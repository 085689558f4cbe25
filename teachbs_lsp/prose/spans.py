"""Lists of spans that are in order and apart."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

Span = tuple[int, int]


def merged(spans: Iterable[Span]) -> list[Span]:
    """Such a list, of all that `spans` cover."""
    found: list[Span] = []
    for start, end in sorted(spans):
        if found and start <= found[-1][1]:
            found[-1] = (found[-1][0], max(found[-1][1], end))
        elif start < end:
            found.append((start, end))
    return found


def within(spans: Sequence[Span], start: int, end: int) -> tuple[Span, ...]:
    """The parts of `spans` from `start` to `end`, counted from `start`."""
    first, stop = bisect_right(spans, start, key=lambda s: s[1]), bisect_left(spans, end, key=lambda s: s[0])
    return tuple((max(a, start) - start, min(b, end) - start) for a, b in spans[first:stop])
