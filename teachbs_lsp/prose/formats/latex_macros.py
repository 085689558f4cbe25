"""What the writer's own macros and environments mean for prose.

A macro is tried out: its body is scanned with a token for each argument, and it means whatever came out.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from teachbs_lsp.prose.builder import Builder, Kind, Origin
from teachbs_lsp.prose.formats import latex_tables as tables
from teachbs_lsp.prose.formats.latex_definitions import NAME, Definition, in_force, parse
from teachbs_lsp.prose.words import STAND_IN

_DEEPEST = 8  # Macros within macros.
_MOST_WORDS = 8  # A finding on a macro covers all of its words.

# Characters for private use, which stand for what a trial meets.
CITATION, FORMULA, LISTING, BREAK, _UNKNOWN, _EDGE = map(chr, range(0xE000, 0xE006))
_ARGUMENTS = "".join(map(chr, range(0xE011, 0xE01A)))
_ARGUMENT = re.compile(f"([{_ARGUMENTS}])")

_COMMENT = re.compile(r"(\\.)|%[^\n]*+\n?[ \t]*+")
_PARAMETER = re.compile(r"(?<![\\#])#([1-9])")
_COMMANDS = re.compile(rf"\s*+(?:{NAME}\s*+)++(?:\[[^\]]*+\]\s*+)?")
_LONE_COMMAND = re.compile(rf"\s*+({NAME})\s*+")
_OF_CODE = re.compile(r"(\\(?:tt|ttfamily|texttt|verb|Verb|lstinline|url|path))\b")
_INTERNAL = re.compile(r"\\(?:[a-zA-Z]*+@[a-zA-Z]|[gex]?def\b|renewcommand)")  # It may keep an argument for later.
_SET = re.compile(rf"\\(?:[gex]?def|renewcommand\*?)\s*+\{{?({NAME})")
_BOUNDARY = re.compile(r"\\(?:begin|end) ?\{(?P<name>[\w@-]+)\*?\}|\\(?:end)?(?P<word>[a-zA-Z@]++)|\\.|\$\$?|[{}]")
_SHORT_FORMS = dict.fromkeys(("\\[", "\\]", "$$"), "displaymath") | dict.fromkeys(("\\(", "\\)", "$"), "math")


class Argument(NamedTuple):
    type: str  # As in `Definition.arguments`.
    before: str = ""  # What the macro itself says ahead of an argument that goes on with the sentence.
    is_inline: bool = False
    aside: Kind | None = None  # For one that is a block of its own. One that is neither is not prose.
    origin: Origin = Origin(0)


class Expansion(NamedTuple):
    arguments: tuple[Argument, ...]
    words: str  # What the macro says after its last inline argument, or else all that it says.


class Alias(NamedTuple):
    name: str


class Boundary(NamedTuple):
    """A macro that begins or ends an environment."""

    environment: str
    begins: bool
    until: str = ""


Meaning = Expansion | Alias | Boundary


class Trial(Builder):
    """Takes down what depends on the text around a macro, to be done at each of its uses."""

    is_sure = True  # Until an argument is handed to a macro that we do not know.

    def citation(self, start: int, end: int) -> None:
        self.put(CITATION, start, end)

    def formula(self, start: int, end: int, is_displayed: bool = False) -> None:
        self.put(FORMULA if is_displayed else STAND_IN, start, end)

    def listing(self, start: int, end: int) -> None:
        self.put(LISTING, start, end)

    def block(self, kind: Kind = Kind.PARAGRAPH) -> None:
        """The text stays in one block, so that only asides are apart."""
        self.put(BREAK, len(self.source) - 1, len(self.source))

    def unknown(self, start: int, end: int) -> None:
        self.is_sure &= not _ARGUMENT.search(self.source, start, end)
        self.put(_UNKNOWN, start, end)


def _bare(body: str) -> str:
    return _COMMENT.sub(r"\1", body)


def _unpaired(body: str, has_bare_forms: bool = False) -> tuple[list[str], list[str]]:
    """The environments that `body` leaves open, and those that it ends but did not begin.

    Where an environment is defined, `\\quote` does for `\\begin{quote}`.
    """
    opened, closed, braces = list[str](), list[str](), 0
    for found in _BOUNDARY.finditer(body):
        token, word = found[0], found["word"] or ""
        braces += (token == "{") - (token == "}")
        if has_bare_forms and word in tables.TYPEWRITER and not braces:
            opened.append("verbatim")
        is_bare = has_bare_forms and tables.is_special(word) and word not in tables.OTHER_LANGUAGES  # See `\arabic`.
        name = word if is_bare else found["name"] or _SHORT_FORMS.get(token)
        if name and (token.startswith(("\\end", "\\]", "\\)")) or (token[0] == "$" and name in opened)):
            opened.remove(name) if name in opened else closed.append(name)
        elif name:
            opened.append(name)
    return opened, closed


class OwnMacros:
    """`settings` has the roles of environments. `scan` reads a trial, that many macros deep."""

    def __init__(
        self, definitions: Iterable[str], settings: Mapping[str, str], scan: Callable[[Trial, "OwnMacros", int], None]
    ) -> None:
        self._settings, self._scan = settings, scan
        self._definitions = {name.rstrip("*"): parse(text) for name, text in in_force(definitions).items()}
        self._meanings: dict[tuple[str, int], Meaning | None] = {}
        self._environments: dict[tuple[str, int], str] = {}
        self.code_marks = "".join(name for name in self._definitions if len(name) == 1 and not name.isalnum())

    @cached_property
    def _boundaries(self) -> dict[str, Boundary]:
        found = {}
        for name, definition in self._definitions.items():
            body = _bare(definition.body) if name.startswith("\\") else ""
            opened, closed = _unpaired(body.partition("#1")[0] if definition.until else body)
            if names := sorted(opened or closed):
                chief = min(names, key=lambda each: tables.rank(self.environment(each)))
                found[name] = Boundary(chief, bool(opened), definition.until)
        return found

    @cached_property
    def _variables(self) -> set[str]:
        """The macros that another one sets, such as a template's `\\authorname`. Their own body is a placeholder."""
        found = {name for each in self._definitions.values() for name in _SET.findall(each.body)}
        return {name for name in found if name in self._definitions and not self._definitions[name].arguments}

    def short_forms(self, environment: str, begins: bool) -> list[str]:
        """The macros that begin or end an environment. One for `$$` may do either, and is listed as an end."""
        return [
            name
            for name, boundary in self._boundaries.items()
            if boundary.environment == environment
            and (boundary.begins and "$" not in self._definitions[name].body) == begins
        ]

    def environment(self, name: str, depth: int = 0) -> str:
        """The environment in our tables that this one amounts to; or else its name."""
        if (role := self._settings.get(name)) == "text":
            return name if name in tables.NOT_SENTENCES else ""
        if role:
            return name if tables.is_skipped(name) else "verbatim"
        if name not in self._definitions or tables.is_special(name) or depth >= _DEEPEST:
            return name
        if (name, depth) not in self._environments:
            opened, _ = _unpaired(_bare(self._definitions[name].body), has_bare_forms=True)
            inner = (self.environment(each, depth + 1) for each in opened)
            self._environments[name, depth] = min((name, *inner), key=tables.rank)
        return self._environments[name, depth]

    def meaning(self, name: str, depth: int) -> Meaning | None:
        """Of a macro, named with its backslash, or of what begins an environment.

        None for one that is not defined, or whose definition we cannot follow.
        """
        if (definition := self._definitions.get(name)) is None or depth >= _DEEPEST:
            return None
        if (name, depth) not in self._meanings:
            self._meanings[name, depth] = self._boundaries.get(name) or self._read(definition, depth + 1)
        return self._meanings[name, depth]

    def curried(self, name: str, depth: int) -> Meaning | None:
        """Of a macro that takes no argument, where one follows it: `\\def\\fig{Figure~\\ref}` leaves it to `\\ref`."""
        if (key := (name + "{}", depth)) not in self._meanings:
            body = self._definitions[name].body
            self._meanings[key] = self._read(Definition(name, body + "{#1}", "m"), depth + 1)
        return self._meanings[key]

    def _read(self, definition: Definition, depth: int) -> Meaning | None:
        if definition.name in self._variables:
            return None
        body = _bare(definition.body)
        is_only_commands = not definition.arguments and _COMMANDS.fullmatch(body)
        if is_only_commands and (other := _OF_CODE.search(body) or _LONE_COMMAND.fullmatch(body)):
            return self.meaning(other[1], depth) or (None if "@" in other[1] else Alias(other[1][1:]))
        if definition.arguments is None or (definition.arguments and _INTERNAL.search(body)):
            return None
        trial = Trial(_EDGE + _PARAMETER.sub(lambda found: _ARGUMENTS[int(found[1]) - 1], body) + _EDGE)
        self._scan(trial, self, depth)
        return _expansion(trial, definition.arguments)


def _expansion(trial: Trial, types: str) -> Expansion | None:
    arguments, said = [Argument(each) for each in types], ""
    for _, block in trial.finish():
        text = "".join(piece.text for piece in block.pieces)
        if is_running := _EDGE in text:
            said = re.sub(r"\s+", " ", text.rstrip(BREAK))
        for piece in block.pieces:
            for found in _ARGUMENT.finditer(piece.text):
                at, origin = piece.start + found.start(), Origin(0)
                for start, end, marked in block.marked:
                    origin |= marked if start <= at < end else origin
                if (index := _ARGUMENTS.index(found[0])) < len(types) and not arguments[index].is_inline:
                    arguments[index] = Argument(
                        types[index], "", is_running, None if is_running else block.kind, origin
                    )
    is_a_wrapper = any(each.is_inline or each.aside for each in arguments)
    if not trial.is_sure or said.count(_EDGE) != 2 or (_UNKNOWN in said and not is_a_wrapper):
        return None
    if _UNKNOWN in said:  # Beside text it is most likely a switch of font, but that may be a font for code.
        arguments = [each._replace(origin=each.origin or Origin.DOUBTFUL) for each in arguments]
    said = said.replace(_EDGE, "").replace(_UNKNOWN, "")
    *parts, last = _ARGUMENT.split(said)
    inline = [index for index, each in enumerate(arguments) if each.is_inline]
    if parts[1::2] != [_ARGUMENTS[index] for index in inline] or any(arguments[at].type != "m" for at in inline):
        # The arguments come out of order, twice or not always, so only a lone one can go on with the sentence.
        lone = [index for index in inline if arguments[index].type == "m"]
        for index in inline if len(lone) != 1 else set(inline) - set(lone):
            arguments[index] = arguments[index]._replace(is_inline=False, aside=Kind.ITEM)
        return Expansion(tuple(arguments), "" if len(lone) == 1 else STAND_IN)
    for index, before in zip(inline, parts[::2], strict=True):
        arguments[index] = arguments[index]._replace(before=_bounded(before))
    return Expansion(tuple(arguments), _bounded(last))


def _bounded(words: str) -> str:
    is_short = len(words.split()) <= _MOST_WORDS and len(words) <= 20 * _MOST_WORDS
    return words if is_short else f" {STAND_IN} "
