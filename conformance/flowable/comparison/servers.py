"""The two servers, each on loopback with an empty database. Neither runs jobs by itself."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

HOST = "127.0.0.1"
PROJECT = Path(__file__).parents[1] / "server"
STARTUP_SECONDS = 300


def flowable(scratch: Path) -> AbstractContextManager[str]:
    subprocess.run(["mvn", "--batch-mode", "--quiet", "--file", PROJECT, "package"], check=True)
    target, port = PROJECT / "target", _free_port()
    command = [
        str(Path(os.environ["JAVA_HOME"], "bin", "java")) if "JAVA_HOME" in os.environ else "java",
        "-XX:TieredStopAtLevel=1",
        f"--class-path={target / 'classes'}{os.pathsep}{(target / 'classpath').read_text()}",
        "agendum.conformance.FlowableServer",
        f"--server.port={port}",
        "--flowable.history-level=full",
        "--flowable.async-executor-activate=false",
    ]
    return _serving(command, port, scratch / "flowable.log", {})


def agendum(binary: Path, scratch: Path, password: str) -> AbstractContextManager[str]:
    port, settings = _free_port(), scratch / "agendum.toml"
    settings.write_text('history = "full"\n')
    command = [str(binary), "--config", str(settings), "--db", str(scratch / "agendum.db")]
    command += ["--no-jobs", "serve", "--listen", f"{HOST}:{port}"]
    return _serving(command, port, scratch / "agendum.log", {"AGENDUM_ADMIN_PASSWORD": password})


@contextmanager
def _serving(command: list[str], port: int, log: Path, variables: dict[str, str]) -> Iterator[str]:
    """Yield the URL of the process API once the port is open."""
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, stdout=output, stderr=output, env=os.environ | variables
        ) as server,
    ):
        try:
            deadline = time.monotonic() + STARTUP_SECONDS
            while not _is_open(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit(f"{command[0]} did not start:\n{log.read_text()}")
                time.sleep(0.2)
            yield f"http://{HOST}:{port}/process-api"
        finally:
            server.terminate()


def _is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])
