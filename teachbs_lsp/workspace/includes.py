"""Follows a LaTeX or Typst root through the files that it includes, in the order in which they are typeset."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from teachbs_lsp.core.limits import MAX_NESTING
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.formats import find_format, latex_tables
from teachbs_lsp.prose.formats.latex import own_macros
from teachbs_lsp.prose.formats.latex_definitions import Definition, overrides, parse
from teachbs_lsp.prose.formats.outlines import INCLUDES, PACKAGES, Call, Outline, outline

OUTSIDE = "lies outside the project, so it is not read"
_ONLY_DEFINES = (".sty", ".cls", ".def", ".cfg", ".clo")
_GENERATED = (".pgf", ".tikz", ".pdf_tex", ".eps_tex", ".pdf_t", ".pstex_t", ".bbl", ".ind", ".gls", ".toc", ".aux")
_MACRO = re.compile(r"(\\[a-zA-Z@]++)(?:\{\}| )?")
_MOST_EXPANSIONS = 3  # Of macros within macros, in a file's name.
_LONGEST_NAME = 1000


@dataclass
class Part:
    """One file, as its root reads it."""

    path: Path
    included: list[tuple[int, Path]] = field(default_factory=list)  # Those with prose, each with its line here.
    notes: list[tuple[int, str]] = field(default_factory=list)  # Each with its line.
    definitions: tuple[str, ...] = ()  # What other files have defined by the end of this one.
    is_preamble: bool = False


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def is_inside(path: Path, folder: Path) -> bool:
    """Once links are followed."""
    return real(path).is_relative_to(real(folder))


def joined(folder: Path, name: str) -> Path:
    """Without "..", unless a link to a folder would make that another file."""
    plain = Path(os.path.normpath(path := folder / name.replace("\0", "")))
    return plain if ".." not in name or real(plain) == real(path) else real(path)


class Tree:
    """A root and all that it reads within `project`. `read` gives None for a file that does not exist."""

    def __init__(self, root: Path, format_name: str, project: Path, read: Callable[[Path], Outline | None]) -> None:
        self.parts: dict[Path, Part] = {}  # By real path.
        self.is_document = False
        self._folder, self._format, self._project, self._read = root.parent, format_name, project, read
        self._defined: dict[str, tuple[str, Path]] = {}
        self._open: list[Path] = []
        self._preamble: list[Part] = []
        self.visit(root)

    def visit(self, path: Path, base: Path | None = None, has_prose: bool = True) -> Part:
        """`base` is the folder that `\\import` or `\\subfile` has made the first place to look."""
        part = self.parts[key := real(path)] = Part(path)
        self._open.append(key)
        for step in (self._read(path) or Outline()).steps:
            if isinstance(step, str):
                if overrides(step) or parse(step).name not in self._defined:
                    self._defined[parse(step).name] = step, key
            elif step.name == "document":
                for each in () if self.is_document else self._preamble:
                    each.is_preamble = True
                self.is_document = True
            else:
                for call in self._expanded(step):
                    self._follow(call, part, base or self._folder, has_prose)
        self._open.pop()
        part.definitions = tuple(text for text, owner in self._defined.values() if owner != key)
        return part

    def _definition(self, name: str) -> Definition | None:
        return parse(self._defined[name][0]) if name in self._defined else None

    def _expanded(self, call: Call) -> Iterator[Call]:
        """The call itself if it reads a file, or else those that the writer's macro makes."""
        if call.name in INCLUDES or call.name in PACKAGES or self._format == "typst":
            yield call
        elif (own := self._definition("\\" + call.name)) and own.arguments and any(x in own.body for x in INCLUDES):
            body, numbers = own.body, (at + 1 for at, each in enumerate(own.arguments) if each == "m")
            for number, argument in zip(numbers, call.arguments, strict=False):
                body = body.replace(f"#{number}", argument)
            for step in outline(body, self._format).steps:
                if isinstance(step, Call) and step.name in INCLUDES:
                    yield step._replace(line=call.line, within=call.within + step.within)

    def _spelled_out(self, name: str) -> str:
        def body(macro: re.Match[str]) -> str:
            own = self._definition(macro[1])
            return own.body.strip()[:_LONGEST_NAME] if own and not own.arguments else macro[0]

        for _ in range(_MOST_EXPANSIONS):
            name = _MACRO.sub(body, name)[:_LONGEST_NAME]
        return name

    def _is_in_prose(self, call: Call) -> bool:
        """A file that is read inside a picture or a formula is part of that."""
        if not call.within:
            return True
        macros = own_macros(Syntax(latex_definitions=tuple(text for text, _ in self._defined.values())))
        return not any(latex_tables.is_skipped(macros.environment(name)) for name in call.within)

    def _follow(self, call: Call, part: Part, base: Path, has_prose: bool) -> None:
        if call.name in PACKAGES:
            for package in call.arguments[0].split(","):
                if path := self._find(self._spelled_out(package.strip()) + PACKAGES[call.name], [self._folder]):
                    self._enter(path, call, part, base, has_prose=False)
            return
        if not self._is_in_prose(call):
            return
        *imported, name = map(self._spelled_out, call.arguments[: INCLUDES.get(call.name, 1)])
        if self._format == "typst":
            folders = [self._folder, self._project] if name.startswith("/") else [part.path.parent]
            path = self._find(name.lstrip("/"), folders)
        else:
            if imported:
                base = joined(base if call.name.startswith("sub") else self._folder, imported[0])
            folders = [base] if imported else [base, self._folder, part.path.parent]
            path = self._find(name + ".tex", folders) or self._find(name, folders)
        if path:
            self._enter(path, call, part, path.parent if call.name.startswith("subfile") else base, has_prose)
        elif has_prose and call.name != "InputIfFileExists":
            is_computed = call.name == "computed" or "\\" in name or "#" in name
            cause = "is a name that only typesetting can work out" if is_computed else "was not found"
            part.notes.append((call.line, f"{Path(*imported, name).as_posix()} {cause}, so it is not checked"))

    def _find(self, name: str, folders: list[Path]) -> Path | None:
        """Whether a file outside the project exists is all that we learn of it."""
        for path in (joined(folder, name) for folder in dict.fromkeys(folders)):
            if self._read(path) is not None if is_inside(path, self._project) else os.path.isfile(path):  # noqa: PTH113
                return path
        return None

    def _enter(self, path: Path, call: Call, part: Part, base: Path, has_prose: bool) -> None:
        key, name, problem = real(path), os.path.relpath(path, part.path.parent), ""
        has_prose &= path.suffix not in _ONLY_DEFINES
        if not is_inside(key, self._project):
            problem = OUTSIDE
        elif has_prose and find_format(None, path.name) != self._format:
            is_a_value = path.suffix in _GENERATED or not call.starts_a_line
            problem = "" if is_a_value else "is of another type, so it is checked only if you name it"
        elif key in self._open:
            problem = "is included in a loop, and is checked once" if has_prose else ""
        elif len(self._open) >= MAX_NESTING:
            problem = f"is included more than {MAX_NESTING} deep, so it is not checked"
        else:
            if key not in self.parts:
                included = self.visit(path, base, has_prose)
                if not self.is_document and call.starts_a_line:  # As an argument, it may be an abstract.
                    self._preamble.append(included)
            if has_prose:
                part.included.append((call.line, path))
        if problem:
            part.notes.append((call.line, f"{name} {problem}"))
