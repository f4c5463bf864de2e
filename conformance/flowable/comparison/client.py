"""Requests to one server."""

import base64
import json
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from typing import Any
from urllib.parse import quote, urlsplit

USER = "admin"
BOUNDARY = "b0undary"


@dataclass
class Upload:
    name: str
    content: bytes
    fields: dict[str, str] = field(default_factory=dict)

    def encode(self) -> bytes:
        parts = [(f'name="{name}"', text.encode()) for name, text in self.fields.items()]
        parts.append((f'name="file"; filename="{self.name}"', self.content))
        heading = f"--{BOUNDARY}\r\nContent-Disposition: form-data; "
        encoded = (f"{heading}{names}\r\n\r\n".encode() + data + b"\r\n" for names, data in parts)
        return b"".join(encoded) + f"--{BOUNDARY}--\r\n".encode()


@dataclass
class Client:
    base: str
    password: str

    def send(self, method: str, path: str, body: str | Upload | None) -> tuple[int, Any]:
        """Return the status, and the body as JSON without the base URL, or else as bytes."""
        credentials = base64.b64encode(f"{USER}:{self.password}".encode()).decode()
        headers = {"Authorization": f"Basic {credentials}", "Content-Type": "application/json"}
        if isinstance(body, Upload):
            headers["Content-Type"] = f"multipart/form-data; boundary={BOUNDARY}"
        url = urlsplit(self.base)
        with closing(HTTPConnection(url.netloc, timeout=120)) as connection:
            target = url.path + quote(path, safe="/?&=:,")
            connection.request(method, target, body.encode() if body else None, headers)
            reply = connection.getresponse()
            content = reply.read()
        if content and reply.headers.get_content_type() == "application/json":
            return reply.status, json.loads(content.decode().replace(self.base, "BASE"))
        return reply.status, content
