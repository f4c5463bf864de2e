"""A throwaway PostgreSQL server from Debian's package."""

import os
import secrets
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .plan import SetupError

HOST = "127.0.0.1"

# Durability is left at its defaults: every commit is flushed.
SETTINGS = {
    "listen_addresses": HOST,
    "unix_socket_directories": "",
    "shared_buffers": "1GB",
    "max_wal_size": "8GB",
    "random_page_cost": "1.1",
    # Tables are emptied before each measurement. A vacuum would only spoil their statistics.
    "autovacuum": "off",
    # A plan that is cached while a table is small must still be good once it has grown.
    "enable_seqscan": "off",
    # With scans discouraged, the few that remain look costly enough to be compiled every time.
    "jit": "off",
}


@contextmanager
def server(home: Path) -> Iterator[str]:
    """Run a new server with its files in the empty directory `home`, and yield its URL, less the scheme."""
    password = secrets.token_hex()
    port = free_port()
    _create_cluster(home, password, SETTINGS | {"port": str(port)})
    try:
        _start(home)
        yield f"//{HOST}:{port}/postgres?user=bench&password={password}"
    finally:
        if (home / "data" / "postmaster.pid").exists():
            _run(home, "pg_ctl", "stop", "--mode=immediate")


def execute(url: str, statement: str) -> None:
    command = [str(_programs() / "psql"), "--quiet", "--command", statement, f"postgres:{url}"]
    subprocess.run(command, check=True)


def _create_cluster(home: Path, password: str, settings: dict[str, str]) -> None:
    (home / "password").write_text(password)
    if owner := _owner():
        for path in (home, home / "password"):
            shutil.chown(path, owner)
    login = ["--username=bench", "--pwfile=password", "--auth=scram-sha-256"]
    _run(home, "initdb", *login, "--encoding=UTF8", "--locale=C")
    with (home / "data" / "postgresql.conf").open("a") as conf:
        conf.writelines(f"{name} = '{value}'\n" for name, value in settings.items())


def _start(home: Path) -> None:
    try:
        _run(home, "pg_ctl", "start", "--log=log")
    except subprocess.CalledProcessError as error:
        raise SetupError(f"PostgreSQL did not start:\n{(home / 'log').read_text()}") from error


def _run(home: Path, program: str, *arguments: str) -> None:
    command = [str(_programs() / program), "--pgdata=data", *arguments]
    subprocess.run(command, cwd=home, user=_owner(), stdout=subprocess.DEVNULL, check=True)


def _owner() -> str | None:
    """PostgreSQL refuses to run as root, so root borrows the package's account."""
    return "postgres" if os.geteuid() == 0 else None


def _programs() -> Path:
    found = [initdb.parent for initdb in Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    if not found:
        raise SetupError("no server under /usr/lib/postgresql: run `apt-get install postgresql`")
    return max(found, key=lambda programs: float(programs.parent.name))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])
