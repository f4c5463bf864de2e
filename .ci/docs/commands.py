"""Follows each page as a reader would. Usage: commands.py BINARY. docs/testing.md has the marks."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pages import ROOT, Block, blocks, conclude, pages
from shell import Failed, Shell, terminal

# .ci/run and .ci/full run the first two themselves. The last asks questions; docs/cli.md pipes it.
RUN_ELSEWHERE = ("cargo test ", "cargo install ", "cargo run -q -- run ")
COMMAND = r"((?:.*\\\n)*.+)\n"
TIME = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d"


def steps(block: Block) -> list[tuple[str, str]]:
    """Each command, with the output that the page shows."""
    if block.language != "console":
        return [(command, "") for command in re.findall(COMMAND, block.text)]
    return re.findall(rf"^\$ {COMMAND}((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE)


def fits(shown: str, printed: str) -> bool:
    """Times and the amount of white space may differ, and `...` stands for anything."""
    shown, printed = (" ".join(re.sub(TIME, "TIME", it).split()) for it in (shown, printed))
    pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
    return re.fullmatch(pattern, printed) is not None


def run(block: Block, shell: Shell) -> None:
    if not steps(block):
        raise Failed("the block has no command")
    for command, shown in steps(block):
        if command.startswith(RUN_ELSEWHERE):
            continue
        status, printed = shell.run(command.replace("cargo run -q --", "agendum"))
        should_fail = shown.startswith("error[")
        if (status != 0) != should_fail or (shown and not fits(shown, printed)):
            raise Failed(f"`{command}` exited with {status} and printed:\n{printed}")


def configure(block: Block, shell: Shell) -> None:
    (shell.folder / "shown.toml").write_text(block.text, "utf-8")
    status, printed = shell.run("agendum check --config shown.toml examples/leave.bpmn")
    if status != 0:
        raise Failed(printed)


def compare(block: Block, source: Path) -> None:
    def bare(text: str) -> str:
        return re.sub(r"^[ ]*(?://[/!])?[ ]*", "", text, flags=re.MULTILINE)

    if bare(block.text) not in bare(source.read_text("utf-8")):
        raise Failed(f"the block is no excerpt of {source.relative_to(ROOT)}")


def follow(marked: list[Block]) -> str | None:
    with terminal(Path(sys.argv[1]).resolve(strict=True)) as shell:
        for block in marked:
            try:
                match block.mark.split("="):
                    case ["run"]:
                        run(block, shell)
                    case ["file", name]:
                        (shell.folder / name).write_text(block.text, "utf-8")
                    case ["config"]:
                        configure(block, shell)
                    case ["from", source]:
                        compare(block, ROOT / source)
                    case _:
                        raise Failed(f"`{block.mark}` is no mark")
            except (Failed, OSError) as failure:
                return f"{block.place}: {failure}"
    return None


marked = [found for page in pages() if (found := [it for it in blocks(page) if it.mark])]
with ThreadPoolExecutor() as pool:
    problems = filter(None, pool.map(follow, marked))
    conclude(problems, f"{sum(map(len, marked))} blocks on {len(marked)} pages do as shown.")
