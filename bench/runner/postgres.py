"""A throwaway PostgreSQL server from Debian's package."""

import os
import secrets
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .plan import Plan, RunError

HOST = "127.0.0.1"

# Of 16 MB each, and more than any engine writes between two checkpoints of a run.
LOG_FILES = 128

# Durability is left at its defaults: every commit is flushed.
SETTINGS = {
    "listen_addresses": HOST,
    "unix_socket_directories": "",
    "shared_buffers": "1GB",
    "min_wal_size": f"{16 * LOG_FILES}MB",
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
def server(home: Path, **settings: str) -> Iterator[str]:
    """Run a server with its files in the directory `home`, which may be empty, and yield its URL."""
    if not (home / "data").exists():
        _create_cluster(home)
    port = free_port()
    try:
        _start(home, SETTINGS | settings | {"port": str(port)})
        yield f"postgres://{HOST}:{port}/postgres?user=bench&password={(home / 'password').read_text()}"
    finally:
        if (home / "data" / "postmaster.pid").exists():
            _run(home, "pg_ctl", "stop", "--mode=fast", "--timeout=600")


def run_in(plan: Plan, url: str) -> None:
    """Give a new server log files to reuse. Until it has them, all commits pause while it makes each."""
    if not plan.quick:
        switch = "SELECT pg_logical_emit_message(false, '', ''), pg_switch_wal();"
        execute(url, f"{switch * LOG_FILES} CHECKPOINT")


def jdbc(url: str) -> str:
    return url.replace("postgres:", "jdbc:postgresql:", 1)


def execute(url: str, script: str) -> str:
    """Run statements, each in a transaction of its own, and return what they select."""
    psql = [str(_programs() / "psql"), "-X", "--quiet", "-At", "--set=ON_ERROR_STOP=1", url]
    return subprocess.run(psql, input=script, stdout=subprocess.PIPE, text=True, check=True).stdout


def _create_cluster(home: Path) -> None:
    (home / "password").write_text(secrets.token_hex())
    if owner := _owner():
        for path in (home, home / "password"):
            shutil.chown(path, owner)
    login = ["--username=bench", "--pwfile=password", "--auth=scram-sha-256"]
    _run(home, "initdb", *login, "--encoding=UTF8", "--locale=C", "--no-sync")


def _start(home: Path, settings: dict[str, str]) -> None:
    options = " ".join(f"-c {name}='{value}'" for name, value in settings.items())
    try:
        _run(home, "pg_ctl", "start", "--log=log", "--timeout=600", f"--options={options}")
    except subprocess.CalledProcessError as error:
        raise RunError(f"PostgreSQL did not start:\n{(home / 'log').read_text()}") from error


def _run(home: Path, program: str, *arguments: str) -> None:
    command = [str(_programs() / program), "--pgdata=data", *arguments]
    subprocess.run(command, cwd=home, user=_owner(), stdout=subprocess.DEVNULL, check=True)


def _owner() -> str | None:
    """PostgreSQL refuses to run as root, so root borrows the package's account."""
    return "postgres" if os.geteuid() == 0 else None


def _programs() -> Path:
    found = [initdb.parent for initdb in Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    if not found:
        raise RunError("no server under /usr/lib/postgresql: run `apt-get install postgresql`")
    return max(found, key=lambda programs: float(programs.parent.name))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])
