#!/usr/bin/env python3
"""Measures corrige beside check50 on the same submissions, and prints the tables in Markdown.

A missed target is reported, and is no error. The exit code is 1 if a row could not be measured.
"""

from __future__ import annotations

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from graders import WITNESS, Graders
from measure import Invalid, adopt_orphans
from rows import ROWS, SCALE, Bench


def executable(name: str) -> Path:
    found = shutil.which(name)
    if found is None:
        raise argparse.ArgumentTypeError(f"{name} is not an executable")
    return Path(found).absolute()


def checks_folder(name: str) -> Path:
    for game in WITNESS:
        if not Path(name, f"check50-{game}", ".cs50.yml").is_file():
            raise argparse.ArgumentTypeError(f"{name} has no check50-{game}/.cs50.yml")
    return Path(name)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("give a number from 1 up")
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("corrige", type=executable, help="a release build of corrige")
    add("check50", type=executable, help="the check50 executable")
    add("checks", type=checks_folder, help="the folder that holds check50-luces and check50-camellos")
    add("--rows", nargs="+", choices=ROWS, default=list(ROWS), metavar="ROW", help=f"some of {', '.join(ROWS)}")
    add("--repeat", type=positive, default=3, metavar="N", help="the runs behind each median (default: 3)")
    students = f"`scale` grades N and {SCALE} times N, and no other class is larger than N (default: 100)"
    add("--students", type=positive, default=100, metavar="N", help=students)
    add("--board", type=positive, default=200, metavar="N", help="the side of the board to solve (default: 200)")
    return parser.parse_args()


def version(program: str | Path) -> str:
    try:
        return subprocess.run([program, "--version"], capture_output=True, text=True).stdout.split("\n")[0]
    except OSError:
        return f"no {program}"


def computer() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB, "
        f"Linux {platform.release()}; load {os.getloadavg()[0]:.1f} at the start."
    )


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def tables(bench: Bench) -> str:
    lines = ["| Work | Target: at most | Result | From | Target is |", "|---|---|---|---|---|"]
    for target in bench.targets:
        unit = f" {target.unit}" if " " not in target.unit else ""
        verdict = "met" if target.value <= target.most else "**missed**"
        result = f"{figure(target.value)}{unit} | {target.measured} | {verdict}"
        lines.append(f"| {target.work} | {target.most:g} {target.unit} | {result} |")
    lines += ["", "| Run | CPU (s) | Wall (s) | Own peak (MiB) | Tree's peak (MiB) |", "|---|--:|--:|--:|--:|"]
    for name, cost in bench.costs.items():
        # A run can end before its memory is first sampled.
        memory = " | ".join(f"{mib:.0f}" if mib else "-" for mib in (cost.own_mib, cost.tree_mib))
        lines.append(f"| {name} | {cost.cpu:.3f} | {cost.wall:.3f} | {memory} |")
    return "\n".join(lines)


def main() -> int:
    options = arguments()
    if platform.system() != "Linux":
        sys.exit("error: the benchmark needs Linux, where it can account for orphaned processes")
    hardware = computer()
    software = [*map(version, (options.corrige, options.check50, "javac")), f"Python {platform.python_version()}"]
    adopt_orphans()
    failed = False
    with tempfile.TemporaryDirectory(prefix="corrige-bench-") as scratch:
        graders = Graders(options.corrige, options.check50, options.checks, Path(scratch))
        bench = Bench(graders, options.repeat, options.students, options.board)
        for row in dict.fromkeys(options.rows):
            print(f"Measuring {row}", file=sys.stderr)
            try:
                ROWS[row](bench)
            except Invalid as error:
                failed = True
                bench.notes.append(f"**Not measured: {row}**, because {error}.")
                print(f"error: {error}", file=sys.stderr)
    method = f"Runs behind each median: {options.repeat}. {hardware} {', '.join(software)}."
    print(tables(bench), *bench.notes, method, sep="\n\n")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
