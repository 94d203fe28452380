"""Runs each grader, and refuses a run in which it did not really grade."""

from __future__ import annotations

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from measure import Cost, Invalid, Run, measure

# A check that only passes after a program has been played.
WITNESS = {"luces": "adjacency", "camellos": "hole_odds"}
# The same for the games in YAML, by the rubric's folder.
EXAMPLE_WITNESS = {"caracol": "climb", "batalla": "weapon_odds"}


def document(run: Run, name: str) -> Any:
    try:
        return json.loads(run.stdout)
    except ValueError:
        raise Invalid(f"{name} exited with {run.code} and no results: {run.stderr.strip()[-500:]}") from None


def verify(results: Any, game: str, count: int) -> None:
    submissions = results["submissions"]
    if len({submission["fingerprint"] for submission in submissions}) != count:
        raise Invalid(f"corrige did not grade {count} distinct submissions")
    played, witness = False, WITNESS.get(game) or EXAMPLE_WITNESS[Path(game).parent.name]
    for submission in submissions:
        verdicts = {check["id"]: check["verdict"] for check in submission["checks"]}
        if submission["status"] in ("error", "no_program"):
            raise Invalid(f"corrige gave {submission['id']} the status {submission['status']}")
        played |= verdicts[witness] == "pass"
    if not played:
        raise Invalid(f"corrige passed nobody on {witness}, so it may have played nothing")


class Graders:
    def __init__(self, corrige: Path, check50: Path, checks: Path, scratch: Path) -> None:
        self.corrige = corrige
        self.check50 = check50
        self.scratch = scratch
        # A copy, since Python writes its bytecode beside the checks.
        self.checks = Path(shutil.copytree(checks, scratch / "checks"))
        self.cache = scratch / "cache"
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.cache)}
        # check50 starts its own interpreter, so corrige should not pay for a version manager's wrapper either.
        self.python = ["--python", sys.executable]

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def run(self, *arguments: str | Path) -> Run:
        return measure([self.corrige, *arguments], self.scratch, self.environment)

    def grade(self, game: str, submissions: Path, out: Path, cache: bool = False) -> Cost:
        run = self.run("grade", game, submissions, "--out", out, *self.python, *([] if cache else ["--no-cache"]))
        if run.code != 0:
            raise Invalid(f"corrige grade exited with {run.code}: {run.stderr.strip()[-500:]}")
        verify(json.loads((out / "results.json").read_bytes()), game, len(list(submissions.iterdir())))
        return run.cost

    def forget_results(self) -> None:
        """Keeps the compiled hosts, which are part of the installation."""
        shutil.rmtree(self.cache / "corrige" / "findings", ignore_errors=True)

    def check(self, game: str, submission: Path) -> Cost:
        self.forget_results()
        run = self.run("check", submission, "--rubric", game, "--format", "json", *self.python)
        verify(document(run, "corrige check"), game, 1)
        if run.code != 0:
            raise Invalid(f"corrige check exited with {run.code} on {submission.name}, a correct program")
        return run.cost

    def try_peer(self, game: str, submission: Path) -> tuple[Cost, str | None]:
        """Also gives the reason, if check50 skipped a check or sat out a timeout."""
        command: list[str | Path] = [self.check50, "--dev", self.checks / f"check50-{game}", "--output", "json"]
        run = measure(command, submission, self.environment)
        report = document(run, "check50")
        if not report.get("results"):
            raise Invalid(f"check50 ran no check on {submission.name}: {report.get('error')}")
        causes = [str((check["cause"] or {}).get("rationale")) for check in report["results"] if not check["passed"]]
        skipped = any(check["passed"] is None for check in report["results"])
        timed_out = any("no prompt and no exit" in cause for cause in causes)
        return run.cost, "; ".join(dict.fromkeys(causes)) if skipped or timed_out else None

    def peer(self, game: str, submission: Path) -> Cost:
        cost, cut_short = self.try_peer(game, submission)
        if cut_short:
            raise Invalid(f"check50 did not run every check on {submission.name}: {cut_short}")
        return cost
