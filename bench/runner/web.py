"""A running HTTP server, and a client that keeps its connection."""

import base64
import json
import os
import secrets
import subprocess
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from typing import Any

from . import postgres
from .plan import Plan, RunError

PASSWORD = secrets.token_hex()
CREDENTIALS = base64.b64encode(f"admin:{PASSWORD}".encode()).decode()
API, FLOWABLE, CAMUNDA = "/api/v1", "/process-api", "/engine-rest"


@dataclass
class Server:
    pid: int
    connection: HTTPConnection
    launch_seconds: float = 0
    # How long the last request took, up to the end of its reply.
    last_ms: float = 0

    def call(self, path: str, body: object = None, user: str | None = None) -> Any:
        """A GET or, with a body, a POST. Anything but success is an error."""
        headers = {"Authorization": f"Basic {CREDENTIALS}", "Content-Type": "application/json"}
        headers |= {"Agendum-User": user} if user else {}
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        began = time.perf_counter()
        self.connection.request(method, path, content, headers)
        response = self.connection.getresponse()
        reply = response.read()
        self.last_ms = (time.perf_counter() - began) * 1e3
        if response.status >= 300:
            raise RunError(f"{method} {path} gave {response.status}: {reply.decode()}")
        is_json = response.headers.get_content_type() == "application/json"
        return json.loads(reply) if is_json and reply else reply


def agendum(plan: Plan, database: str, *options: object) -> AbstractContextManager[Server]:
    port = postgres.free_port()
    command = [str(plan.programs / "agendum"), "serve", "--db", database, *map(str, options)]
    return running([*command, "--listen", f"{postgres.HOST}:{port}"], port)


@contextmanager
def running(command: list[str], port: int) -> Iterator[Server]:
    variables, began = os.environ | {"AGENDUM_ADMIN_PASSWORD": PASSWORD}, time.monotonic()
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL, env=variables) as process,
        closing(HTTPConnection(postgres.HOST, port)) as connection,
    ):
        try:
            server = Server(process.pid, connection)
            while not _answers(server):
                if process.poll() is not None:
                    raise RunError(f"{command[0]} did not start")
                time.sleep(0.002)
            server.launch_seconds = time.monotonic() - began
            yield server
        finally:
            process.terminate()


def _answers(server: Server) -> bool:
    with suppress(OSError, HTTPException):
        server.call(f"{FLOWABLE}/management/engine")
        return True
    server.connection.close()
    return False
