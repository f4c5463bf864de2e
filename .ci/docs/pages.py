"""The manual's pages, as prose and fenced blocks."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^```(\w*) *(.*)\n((?s:.*?))^```$", re.MULTILINE)


@dataclass
class Block:
    place: str
    language: str
    mark: str
    text: str


def pages() -> list[Path]:
    patterns = ("*.md", "*/README.md", "docs/*.md")
    return sorted({page for pattern in patterns for page in ROOT.glob(pattern)})


def place(page: Path, text: str, offset: int) -> str:
    line = text.count("\n", 0, offset) + 1
    return f"{page.relative_to(ROOT)}:{line}"


def blocks(page: Path) -> list[Block]:
    text = page.read_text("utf-8")
    return [Block(place(page, text, it.start()), *it.groups()) for it in FENCED.finditer(text)]


def prose(page: Path) -> str:
    """The page with its blocks blanked out, so that lines keep their numbers."""
    return FENCED.sub(lambda block: "\n" * block[0].count("\n"), page.read_text("utf-8"))


def conclude(problems: Iterable[str], success: str) -> None:
    if report := "\n".join(problems):
        sys.exit(report)
    print(success)
