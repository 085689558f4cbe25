"""Every relative link in the manual leads to a file that exists, and to a heading that it has."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PATTERNS = ("*.md", "docs/*.md", "teachbs_lsp/data/*.md", "vscode-extension/*.md", "vscode-extension/walkthrough/*.md")
PAGES = sorted(page.relative_to(ROOT).as_posix() for pattern in PATTERNS for page in ROOT.glob(pattern))


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them."""
    found = tokens(page)
    titles = (found[at + 1].children for at, token in enumerate(found) if token.type == "heading_open")
    texts = ("".join(part.content for part in title) for title in titles)
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in texts}


def broken_links(page):
    parts = (part for token in tokens(page) for part in token.children or ())
    for address in filter(None, (part.attrGet("href") or part.attrGet("src") for part in parts)):
        link = urlsplit(unquote(address))
        target = page.parent / link.path if link.path else page
        if not link.scheme and (not target.exists() or (link.fragment and link.fragment not in anchors(target))):
            yield address


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    assert list(broken_links(ROOT / page)) == []


def test_a_missing_file_or_heading_is_noticed(write):
    write("b.md", "# The `b` page, again\n")
    page = write("a.md", "# A\n\n[1](#a) [2](b.md#the-b-page-again) [3](#b) [4](b.md#a) ![5](c.png) `[6](d.md)`\n")
    assert list(broken_links(page)) == ["#b", "b.md#a", "c.png"]
