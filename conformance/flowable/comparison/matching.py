"""Whether two replies say the same, apart from ids, times and the differences that are meant."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from urllib.parse import unquote

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
INSTANT = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")

# Only whether these are set is compared: they come from the clock, or are each server's own words.
UNREPEATABLE = {
    *("claimTime", "createTime", "created", "deploymentTime", "endTime", "startTime", "time"),
    *("durationInMillis", "workTimeInMillis", "exception", "exceptionMessage", "correlationId"),
}
# Agendum gives an instance's process key, as Activiti does, and never echoes a password.
ONLY_OURS = {"processDefinitionKey"}
ONLY_THEIRS = {"password"}


class Matcher:
    """Learns which of our ids each of Flowable's stands for, and then holds both servers to it."""

    def __init__(self) -> None:
        self.ids: dict[str, str] = {}

    def translate(self, text: str) -> str:
        return UUID.sub(lambda found: self.ids.get(found[0], found[0]), text)

    def differences(
        self, theirs: Any, ours: Any, ignored: set[str], ordered: bool, place: str = ""
    ) -> Iterator[str]:
        key = place.rpartition(".")[2]
        if isinstance(theirs, dict) and isinstance(ours, dict):
            # Ids come first, since the URLs beside them are made of them.
            names = (theirs.keys() - ONLY_THEIRS | ours.keys() - ONLY_OURS) - ignored
            for name in sorted(names, key=lambda name: (not name.lower().endswith("id"), name)):
                sides = theirs.get(name, ...), ours.get(name, ...)
                yield from self.differences(*sides, ignored, ordered, f"{place}.{name}")
        elif isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
            if not ordered or key == "variables":
                ours = self._aligned(theirs, ours, ignored)
            for index, sides in enumerate(zip(theirs, ours, strict=True)):
                yield from self.differences(*sides, ignored, ordered, f"{place}[{index}]")
        elif not self._is_same(key, theirs, ours):
            yield f"{place}: Flowable {_brief(theirs)}, Agendum {_brief(ours)}"

    def _aligned(self, theirs: list[Any], ours: list[Any], ignored: set[str]) -> list[Any]:
        """Our items, each in the place of the one of theirs that it is most like."""

        def distance(their_item: Any, our_item: Any) -> int:
            trial = Matcher()
            trial.ids = self.ids.copy()
            return sum(1 for _ in trial.differences(their_item, our_item, ignored, False))

        left, aligned = list(ours), []
        for item in theirs:
            distances = [distance(item, candidate) for candidate in left]
            aligned.append(left.pop(distances.index(min(distances))))
        return aligned

    def _is_same(self, key: str, theirs: Any, ours: Any) -> bool:
        if key in UNREPEATABLE:
            return type(theirs) is type(ours)
        if not (isinstance(theirs, str) and isinstance(ours, str)):
            return type(theirs) is type(ours) and bool(theirs == ours)
        if INSTANT.fullmatch(theirs) and INSTANT.fullmatch(ours):
            return datetime.fromisoformat(theirs) == datetime.fromisoformat(ours)
        if key.lower().endswith("id") and (found := UUID.search(theirs)):
            self.ids.setdefault(found[0], ours.removeprefix(theirs[: found.start()]))
        return unquote(self.translate(theirs)) == unquote(ours)


def _brief(value: Any) -> str:
    if isinstance(value, list):
        return f"has {len(value)} items"
    return "has none" if value is ... else f"{value!r:.200}"
