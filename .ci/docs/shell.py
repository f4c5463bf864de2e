"""A reader's terminal: one shell, in a scratch folder, with the servers that it has started."""

import os
import re
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pages import ROOT

PATIENCE_SECONDS = 120
SHOWN_ADDRESS = "127.0.0.1:8080"
ADDRESS = re.compile(r"(?:127\.0\.0\.1|localhost):8080")
SERVER = re.compile(r"(agendum (?:serve|demo)\b[^#&]*)&?\s*(?:#.*)?")
END = "\x1e"


class Failed(Exception):
    pass


class Shell:
    def __init__(self, bash: subprocess.Popen[str], folder: Path) -> None:
        self.bash, self.folder = bash, folder
        self.address: str | None = None

    def run(self, command: str) -> tuple[int, str]:
        """The exit status, and all that was printed. A server's real port stands in for 8080."""
        if server := SERVER.fullmatch(command):
            return 0, self.serve(server[1])
        if ADDRESS.search(command):
            if not self.address:
                raise Failed("the page has started no server")
            command = ADDRESS.sub(self.address, command)
        return self.send(command)

    def serve(self, command: str) -> str:
        printed = self.folder.parent / "printed"
        printed.write_text("")
        self.send(f"{command} --listen 127.0.0.1:0 >../printed 2>../log &")
        while not (ready := re.search(r"127\.0\.0\.1:\d+(?=\D)", printed.read_text("utf-8"))):
            if self.send("kill -0 $!")[0] != 0:
                raise Failed(printed.with_name("log").read_text("utf-8"))
            time.sleep(0.05)
        self.address = ready[0]
        return printed.read_text("utf-8").replace(self.address, SHOWN_ADDRESS)

    def send(self, command: str) -> tuple[int, str]:
        assert self.bash.stdin and self.bash.stdout
        print(f'{{ {command}\n}} </dev/null; echo "{END}$?"', file=self.bash.stdin, flush=True)
        output = ""
        for line in self.bash.stdout:
            text, end, status = line.partition(END)
            output += text
            if end:
                return int(status), output
        raise Failed(f"the shell ended, or took over {PATIENCE_SECONDS} s\n{output}")


@contextmanager
def terminal(binary: Path) -> Iterator[Shell]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "work")
        folder.mkdir()
        (folder / "examples").symlink_to(ROOT / "examples")
        Path(scratch, "agendum").symlink_to(binary)
        path = scratch + os.pathsep + os.environ["PATH"]
        with subprocess.Popen(
            ["bash", "-o", "pipefail"],
            cwd=folder,
            env={"PATH": path, "HOME": scratch, "TMPDIR": scratch},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        ) as bash:
            watchdog = threading.Timer(PATIENCE_SECONDS, os.killpg, (bash.pid, signal.SIGKILL))
            watchdog.start()
            try:
                yield Shell(bash, folder)
            finally:
                bash.communicate("kill $(jobs -p); wait\n")
                watchdog.cancel()
