"""Both servers, spoken to as one. A caller knows only Flowable's ids."""

import json
from collections.abc import Iterable
from typing import Any

from .client import Client, Upload
from .matching import Matcher


class Pair:
    def __init__(self, flowable: Client, agendum: Client) -> None:
        self.flowable, self.agendum, self.matcher = flowable, agendum, Matcher()
        self.requests = 0
        self.succeeded: list[str] = []
        self.differences: list[str] = []

    def __call__(
        self,
        request: str,
        body: Any = None,
        *,
        status: int | None = None,
        ours: int | None = None,
        ignoring: Iterable[str] = (),
    ) -> Any:
        """Send `METHOD /path` to both, note how the replies differ, and return Flowable's.

        Flowable must succeed, or else answer `status`. Where Agendum is meant to answer otherwise,
        `ours` is its status. The fields in `ignoring` are not compared; `*` is the whole body.
        """
        method, path = request.split(" ", 1)
        sent = body if body is None or isinstance(body, Upload) else json.dumps(body)
        their_status, theirs = self.flowable.send(method, path, sent)
        if their_status != status and (status or their_status >= 300):
            raise SystemExit(f"{request}: Flowable answered {their_status} {theirs}")
        translate = self.matcher.translate
        sent = translate(sent) if isinstance(sent, str) else sent
        our_status, our_body = self.agendum.send(method, translate(path), sent)

        found: Iterable[str] = []
        if our_status != (ours or their_status):
            found = [f"status: Flowable {their_status}, Agendum {our_status} {our_body}"]
        elif not ours and "*" not in ignoring:
            is_sorted = "sort=" in path or isinstance(body, dict) and "sort" in body
            found = self.matcher.differences(theirs, our_body, set(ignoring), is_sorted)
        shown = translate(f"{request} {sent if isinstance(sent, str) else ''}")
        self.differences += [f"{shown}\n    {difference}" for difference in found]
        self.requests += 1
        if our_status < 300:
            self.succeeded.append(request.partition("?")[0])
        return theirs

    def first(self, path: str, ignoring: Iterable[str] = ()) -> Any:
        """The first record of a page."""
        return self(f"GET {path}", ignoring=ignoring)["data"][0]

    def lists(self, path: str, *queries: str) -> None:
        for query in queries:
            self(f"GET {path}?{query}&size=100")
