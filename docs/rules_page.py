"""Writes docs/rules.md from the registry: `python -m docs.rules_page`."""

from collections.abc import Iterator
from pathlib import Path

from teachbs_lsp.core.registry import CODES, examples, rules
from teachbs_lsp.core.wording import escaped_for_markdown

PAGE = Path(__file__).with_name("rules.md")
_OPENING = """<!-- Generated from teachbs_lsp/data/rules by `python -m docs.rules_page`. -->
# Rules

Every finding belongs to one of these rules. `teachbs explain RULE` prints its lesson, and the `checks`
[setting](settings.md) takes a rule's id as well as a code. With `first_language` set, some lessons gain a sentence on
why speakers of that language tend to break the rule."""


def _blocks() -> Iterator[str]:
    yield _OPENING
    by_code = {code: [rule for rule in rules().values() if rule.code == code] for code in CODES}
    rows = (f"| [`{code}`](#{code}) | {CODES[code].summary} | {len(listed)} |" for code, listed in by_code.items())
    yield "\n".join(("| Code | Finds | Rules |", "|---|---|---|", *rows))
    for code, listed in by_code.items():
        yield f"## {code}"
        for rule in listed:
            yield f"### {rule.id}"
            state = " Off by default." * (rule.severity == "off")
            yield f"**{escaped_for_markdown(rule.title)}.** {escaped_for_markdown(rule.lesson)}{state}"
            yield "\n".join(("```text", *examples(rule), "```"))


def page() -> str:
    return "\n\n".join(_blocks()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
