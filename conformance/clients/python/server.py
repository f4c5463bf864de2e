"""The server that `run` started, and its two accounts."""

import os
import time
from collections.abc import Callable
from typing import Any, TypeVar

import requests

# Some of the clients would otherwise call their maker's cloud.
URL = os.environ["AGENDUM_URL"]
CAMUNDA = f"{URL}/engine-rest"
SHOP = ("shop", os.environ["AGENDUM_PASSWORD"])
ROBOT = ("robot", os.environ["AGENDUM_PASSWORD"])

T = TypeVar("T")


def call(path: str, body: object = None) -> Any:
    """Gets from Camunda's API as the shop or, given a body, posts to it."""
    method = "GET" if body is None else "POST"
    reply = requests.request(method, CAMUNDA + path, json=body, auth=SHOP, timeout=30)
    reply.raise_for_status()
    return reply.json()


def start(process: str, **variables: object) -> str:
    typed = {name: {"value": value} for name, value in variables.items()}
    return str(call(f"/process-definition/key/{process}/start", {"variables": typed})["id"])


def variables_of(instance: str) -> dict[str, Any]:
    found = call(f"/history/variable-instance?processInstanceId={instance}")
    return {variable["name"]: variable["value"] for variable in found}


def last_activity(instance: str) -> str:
    return str(call(f"/history/activity-instance?processInstanceId={instance}")[-1]["activityId"])


def eventually(look: Callable[[], T]) -> T:
    """For the clients that work on threads of their own."""
    deadline = time.monotonic() + 60
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)
    return found
