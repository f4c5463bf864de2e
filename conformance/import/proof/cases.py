"""Recorded scenarios, each cut in two at a step after which something is still running."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

ENGINES = ("flowable", "activiti5", "camunda7")
VENDOR_FAULTS = Path(__file__).resolve().parents[3] / ".ci" / "vendor-faults.txt"

Json = dict[str, Any]


class Loader(yaml.CSafeLoader):
    """Leaves times as the text that the file has."""


Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


@dataclass
class Case:
    name: str
    files: list[str]
    scenario: Json
    cut: int
    """How many steps the real engine takes."""
    clock: str = ""
    """The time once it has taken them."""
    variables: Json = field(default_factory=dict)
    """Those of the first instance at that time, as the real engine reads them."""


def choose(scenarios: Path, engine: str, count: int, seed: str) -> list[Case]:
    """A sample of all that were recorded on `engine` and have a halfway."""
    chance = random.Random(seed)
    faulty = {line.split()[0] for line in VENDOR_FAULTS.read_text().splitlines() if line}
    cases = []
    for file, number, scenario in _recorded(scenarios, engine):
        name = f"{file.relative_to(scenarios)}#{number}"
        cuts = [cut for cut, step in enumerate(scenario["steps"][:-1], 1) if _leaves_work(step)]
        if cuts and name not in faulty:
            files = [str((file.parent / model).resolve()) for model in scenario["deploy"]]
            cases.append(Case(name, files, scenario, chance.choice(cuts)))
    return chance.sample(cases, min(count, len(cases)))


def _recorded(scenarios: Path, engine: str) -> Iterator[tuple[Path, int, Json]]:
    for file in sorted(scenarios.rglob("*.scenario.yaml")):
        text = file.read_text()
        if f"dialect: {engine}\n" in text:
            for number, scenario in enumerate(yaml.load_all(text, Loader), 1):
                if scenario["dialect"] == engine:
                    yield file, number, scenario


def _leaves_work(step: Json) -> bool:
    return step["expect"].get("ended") is False or bool(step["expect"].get("instances"))
