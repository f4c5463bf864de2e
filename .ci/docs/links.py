"""Checks that relative links and their anchors resolve, and that the index lists every page."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pages import ROOT, conclude, pages, place, prose

# Code comes first, so that what looks like a link inside it is passed over.
LINK = re.compile(r"`[^`\n]*`|\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)")
INDEX = ROOT / "docs/README.md"


@cache
def anchors(page: Path) -> set[str]:
    """As GitHub names them."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    slugs = Counter(re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def links(page: Path) -> Iterator[tuple[str, Path, str]]:
    text = prose(page)
    for link in LINK.finditer(text):
        if link[1] is not None:
            target = (page.parent / link[1]).resolve() if link[1] else page
            yield place(page, text, link.start()), target, link[2]


def problems() -> Iterator[str]:
    listed = {INDEX} | {target for _, target, _ in links(INDEX)}
    for page in pages():
        if page.parent == INDEX.parent and page not in listed:
            yield f"docs/README.md does not list {page.name}"
        for where, target, anchor in links(page):
            if not (target.exists() and target.is_relative_to(ROOT)):
                yield f"{where}: the project has no {target.name}"
            elif anchor and target.suffix == ".md" and anchor not in anchors(target):
                yield f"{where}: {target.name} has no heading #{anchor}"


conclude(problems(), f"The links of {len(pages())} pages resolve.")
