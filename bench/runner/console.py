"""Each list of the web console in a browser, at full size: the time until its rows show."""

import subprocess

from . import engines, fill, lists, postgres, web
from .plan import ROOT, Findings, Plan

CONSOLE = ROOT / "console"


def measure(plan: Plan) -> Findings:
    if not (CONSOLE / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent"], cwd=CONSOLE, check=True)
    for engine in plan.ours:
        with (
            fill.databases(engine, fill.kept(plan, engine)) as databases,
            web.agendum(plan, databases["full"], "--no-auth") as server,
        ):
            names = lists.survey(plan, server, "full")
            command = [
                *("node", str(CONSOLE / "scripts" / "time-lists.js")),
                f"http://{postgres.HOST}:{server.connection.port}",
                *("--holder=cashier", f"--starter={names['employee']}", "--reader=hr"),
                *("--test=amount>4000", f"--test=invoice={names['invoice']}"),
                *("--process=approval", f"--only={plan.only}"),
            ]
            for line in engines.lines(command):
                yield "console", engine, line["list"], {"ms": line["ms"]}
