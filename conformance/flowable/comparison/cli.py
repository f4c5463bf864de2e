"""The command: start both servers, tell the story to each, and report."""

import argparse
import secrets
import tempfile
from pathlib import Path

from . import servers, story
from .client import Client
from .operations import REQUIRED, unanswered
from .pair import Pair


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare Agendum's process API with Flowable's.")
    parser.add_argument("agendum", type=Path, help="the agendum binary")
    binary = parser.parse_args().agendum
    password = secrets.token_hex()
    with (
        tempfile.TemporaryDirectory() as scratch,
        servers.flowable(Path(scratch)) as theirs,
        servers.agendum(binary, Path(scratch), password) as ours,
    ):
        return compare(Pair(Client(theirs, password), Client(ours, password)))


def compare(pair: Pair) -> int:
    try:
        story.tell(pair)
    finally:
        for difference in pair.differences:
            print(difference)
    missing = unanswered(pair.succeeded)
    for operation in missing:
        print(f"No request succeeded for {operation}")
    print(
        f"{pair.requests} requests, {len(REQUIRED) - len(missing)} of {len(REQUIRED)} required"
        f" operations, {len(pair.differences)} differences"
    )
    return 1 if pair.differences or missing else 0
