"""One application's move: the same classes on its own engine, and then on Agendum."""

import json
import subprocess
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from . import build
from .engines import Engine
from .programs import Application, Database, Server, running, serving
from .verdicts import Verdicts

CHAPTERS = [
    "People",
    "Repository",
    "Claims",
    "Tasks",
    "Forms",
    "Orders",
    "Callbacks",
    "Open",
    "Sweep",
]

APPROVING = [
    "A-1: [manager@chen], running",
    "A-1: [compliance@null, finance@ana, finance@bo, finance@zhao], running",
    "for another: refused",
    "targets: [previous, starter, manager]",
    "A-1: [manager@chen], running",
    "what is not supported: UnsupportedOperationException",
]
WITHOUT_BOOT = ["plain Spring: 你好, mei", "no Spring: Hello, mei"]
RETURNING = [
    "targets: [previous, starter, manager]",
    "M-4: [manager@chen], running",
    "M-4: [], ended at paid",
]


class Move:
    def __init__(
        self, engine: Engine, starter: str, agendum: Path, postgres: str, scratch: Path
    ) -> None:
        self.engine, self.starter, self.agendum = engine, starter, agendum
        self.postgres, self.scratch = postgres, scratch
        self.sources, self.class_path = build.application(engine, starter)
        self.verdicts = Verdicts(engine)

    def run(self) -> None:
        self.check_files()
        old, kept = Database(self.postgres, "old"), Database(self.postgres, "kept")
        log = self.sources.parent / "real.log"
        with running(self.engine, self.class_path, old.settings, log) as application:
            recorded = {chapter: application.tell(chapter) for chapter in CHAPTERS}
            self.import_from(old)
            kept.copy_ledger(old)
            finished = application.tell("Finish")
        self.replay(recorded)
        self.go_on(kept, finished)

    def check_files(self) -> None:
        folder = str(self.sources / "processes")
        report = self.command("check", "--report", folder, "--dialect", self.engine.dialect)
        verdicts = {Path(model["file"]).name: model["verdict"] for model in report["models"]}
        needy = "needs-binding"
        expected = {"expense.bpmn": needy, "leave.bpmn": "runs", "order.bpmn": needy}
        self.verdicts.equal("the report's verdicts", expected, verdicts)
        listed = {name for names in report["names"].values() for name in names}
        needed = {"${booking}", "${pricing}", "staff", "office.Stamp"}
        self.verdicts.equal("the names to bind", needed, needed & listed)

    def replay(self, recorded: dict[str, list[str]]) -> None:
        """From an empty database. The server is killed between the chapters."""
        with (
            serving(self.agendum, self.scratch / "new.db") as server,
            self.moved(server, Database(self.postgres, "new"), "new.log") as application,
        ):
            for chapter, lines in recorded.items():
                self.verdicts.same(chapter, lines, application.tell(chapter))
                server.restart()
            self.verdicts.check_support()
            self.verdicts.told("Approving", APPROVING, application.tell("Approving"))
            self.verdicts.told("WithoutBoot", WITHOUT_BOOT, application.tell("WithoutBoot"))

    def import_from(self, old: Database) -> None:
        command = ["--db", str(self.scratch / "imported.db"), "import", "--from", old.url]
        command += ["--source-zone", "UTC"]
        reports = [
            self.command(*command, "--dry-run"),
            self.command(*command),
            self.command(*command),
        ]
        self.verdicts.equal(
            "a dry run, the import, and the import again",
            [(4, 0, []), (4, 0, []), (0, 4, [])],
            [
                (it["running"]["imported"], it["running"]["present"], it["problems"])
                for it in reports
            ],
        )

    def go_on(self, kept: Database, finished: list[str]) -> None:
        with (
            serving(self.agendum, self.scratch / "imported.db") as server,
            self.moved(server, kept, "imported.log") as application,
        ):
            self.verdicts.same("Finish, after the import", finished, application.tell("Finish"))
            server.restart()
            self.verdicts.told("Returning", RETURNING, application.tell("Returning"))

    def moved(self, server: Server, own: Database, log: str) -> AbstractContextManager[Application]:
        """All that changes for the application: one dependency, and the server's settings."""
        class_path, settings = f"{self.class_path}:{self.starter}", own.settings | server.settings
        return running(self.engine, class_path, settings, self.sources.parent / log)

    def command(self, *arguments: str) -> Any:
        """Its status also tells of what it found, so only its answer is judged."""
        command = [str(self.agendum), *arguments, "--json"]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        return json.loads(done.stdout)
