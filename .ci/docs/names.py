"""Checks the names in the blocks that are not run: commands, options, and the items of Rust.

Usage: names.py BINARY
"""

import re
import shlex
import subprocess
import sys
from collections.abc import Iterator

from pages import ROOT, Block, blocks, conclude, pages

# From the program's name to the end of its arguments.
COMMAND = re.compile(
    r"(?:^|\$ |\$\(|\| )agendum ((?:\\\n|'[^']*'|\"[^\"]*\"|[^\n|>&#)])+)", re.MULTILINE
)
RUST_ITEM = re.compile(r"\.(\w+)\(|\b[A-Z]\w*::(\w+)")
SOURCE = "".join(path.read_text("utf-8") for path in ROOT.glob("crates/*/src/**/*.rs"))
RUST_NAMES = set(re.findall(r"\w+", SOURCE))


def refused_commands(block: Block) -> Iterator[str]:
    for arguments in COMMAND.findall(block.text):
        # With --help last, the program reads the other arguments and does nothing.
        command = [sys.argv[1], *shlex.split(arguments.replace("\\\n", "")), "--help"]
        answer = subprocess.run(command, capture_output=True, text=True, check=False)
        if answer.returncode != 0:
            yield f"`agendum {arguments.strip()}`: {answer.stderr.splitlines()[0]}"


def unknown_items(block: Block) -> Iterator[str]:
    for name in {method or item for method, item in RUST_ITEM.findall(block.text)} - RUST_NAMES:
        yield f"the source has no `{name}`"


CHECKS = {"sh": refused_commands, "console": refused_commands, "rust": unknown_items}
others = [it for page in pages() for it in blocks(page) if not it.mark and it.language in CHECKS]
conclude(
    (f"{it.place}: {problem}" for it in others for problem in CHECKS[it.language](it)),
    f"{len(others)} other blocks name only what exists.",
)
