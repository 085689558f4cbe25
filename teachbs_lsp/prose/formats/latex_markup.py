"""How far LaTeX's markup reaches: arguments, groups and environments. What is left open ends at a blank line."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from teachbs_lsp.prose.builder import Builder

Span = tuple[int, int]

_BRACE = re.compile(r"\\.|%[^\n]*+|[{}]")
_OPTION = re.compile(r" ?\[(?:[^\[\]{}\n]|\{(?:[^{}]|\{[^{}]{0,200}+\}){0,500}+\}|\n(?![ \t]*\n)){0,500}+\]")
_OPTIONS = re.compile(rf"\*?(?:{_OPTION.pattern}|<[\d+,-]{{1,12}}>)*+")
_OPEN = re.compile(r"[ \t]*+(?:(?:%[^\n]*+)?\n[ \t]*+)?\{")
_KEY = re.compile(r"(?:\s|%[^\n]*+)*+(?P<key>[\w -]++)=\s*+")
_IN_A_LIST = re.compile(r"\\.|%[^\n]*+|[{,]")
_IN_A_SCOPE = re.compile(r"\\(?:(?P<begin>begin)|(?P<end>end))\b|\\[a-zA-Z]++|\\.|%[^\n]*+|(?P<open>\{)|(?P<close>\})")


class Markup:
    def __init__(self, out: Builder) -> None:
        self._out, self._source = out, out.source
        self._endless: set[str] = set()

    @cached_property
    def _closers(self) -> dict[int, int]:
        closers, opened = {}, list[int]()
        for brace in _BRACE.finditer(self._source):
            if brace[0] == "{":
                opened.append(brace.end())
            elif brace[0] == "}" and opened:
                closers[opened.pop()] = brace.start()
        return closers

    def opening(self, at: int) -> int | None:
        """Just inside the brace that opens the next argument."""
        brace = _OPEN.match(self._source, at)
        return brace.end() if brace else None

    def group(self, at: int) -> Span | None:
        """The inside of the next argument in braces, which may hold blank lines. None if it is never closed."""
        if (start := self.opening(at)) is None:
            return None
        if start not in self._closers:
            self._out.awaited.add("}")
            return None
        return start, self._closers[start]

    def option(self, at: int) -> Span | None:
        """The inside of the next argument in brackets."""
        found = _OPTION.match(self._source, at)
        return (self._source.index("[", at) + 1, found.end() - 1) if found else None

    def past_options(self, at: int) -> int:
        options = _OPTIONS.match(self._source, at)
        return options.end() if options else at

    def past_group(self, start: int) -> int:
        """`start` is just inside the group."""
        reach, depth = self._out.paragraph_end(start), 1
        for brace in _BRACE.finditer(self._source, start, reach):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                return brace.end()
        return reach

    def past_arguments(self, at: int, count: int) -> int:
        """With a `count` of -1, past all that follow with no space between."""
        at = self.past_options(at)
        while count and (start := self.opening(at)) and (count > 0 or start == at + 1):
            at, count = self.past_group(start), count - 1
            if self._source[at : at + 1] == "[":
                at = self.past_options(at)
        return at

    def values(self, start: int, end: int) -> Iterator[tuple[str, Span]]:
        """Each key of a list like `a=b, c={d, e}`, with its value."""
        while start < end:
            key, at = _KEY.match(self._source, start, end), start
            while (mark := _IN_A_LIST.search(self._source, at, end)) and mark[0] != ",":
                at = self._closers.get(mark.end(), end) + 1 if mark[0] == "{" else mark.end()
            stop = mark.start() if mark else end
            if key:
                yield key["key"].strip(), (key.end(), stop)
            start = stop + 1

    def scope_end(self, at: int, until: Sequence[str], reach: int) -> int | None:
        """Where the group or environment around `at` ends, or one of the commands `until` stands in it."""
        depth = 0
        for token in _IN_A_SCOPE.finditer(self._source, at, reach):
            depth += (token.lastgroup in ("begin", "open")) - (token.lastgroup in ("end", "close"))
            if depth < 0 or (token[0] in until and not depth):
                return token.start()
        return None

    def past_closer(self, at: int, closers: Sequence[str], openers: Sequence[str]) -> int:
        """As `Builder.past`, where each end has several spellings."""

        def either(spellings: Sequence[str]) -> str:
            return "|".join(re.escape(each) + "(?![a-zA-Z])" * each[-1].isalpha() for each in spellings)

        pattern = f"({either(closers)})|{either(openers) or '(?!)'}"
        found = None if pattern in self._endless else re.compile(pattern).search(self._source, at)
        if found is None:
            self._endless.add(pattern)
            self._out.awaited.update(closers)
        return found.end() if found and found[1] else self._out.paragraph_end(at)
