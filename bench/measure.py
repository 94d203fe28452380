"""Measures a command together with everything that it starts. Linux only."""

from __future__ import annotations

import contextlib
import ctypes
import os
import signal
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Mapping, Sequence

PR_SET_CHILD_SUBREAPER = 36
SAMPLE_SECONDS = 0.02
# Listing every process costs more than reading one, and takes a core from what is measured.
SAMPLES_PER_LISTING = 3
# What is still running this long after the command has ended is not going to end.
GRACE_SECONDS = 10.0
PAGE_MIB = os.sysconf("SC_PAGE_SIZE") / 2**20


class Invalid(Exception):
    """A run whose figures would mean nothing."""


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    own_mib: float
    tree_mib: float

    def then(self, other: Cost) -> Cost:
        """The cost of one run after another."""
        own, tree = max(self.own_mib, other.own_mib), max(self.tree_mib, other.tree_mib)
        return Cost(self.cpu + other.cpu, self.wall + other.wall, own, tree)


@dataclass(frozen=True)
class Run:
    cost: Cost
    code: int
    stdout: str
    stderr: str


def adopt_orphans() -> None:
    """Without this, the CPU time of a process whose parent never waits for it goes to init."""
    arguments = map(ctypes.c_ulong, (1, 0, 0, 0))
    if ctypes.CDLL(None, use_errno=True).prctl(PR_SET_CHILD_SUBREAPER, *arguments) != 0:
        raise Invalid(f"cannot become a subreaper: {os.strerror(ctypes.get_errno())}")


def descendants() -> dict[int, float]:
    """The resident MiB of each process below this one."""
    children: dict[int, list[tuple[int, float]]] = {}
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:
            fields = stat.read().rpartition(b")")[2].split()
            children.setdefault(int(fields[1]), []).append((int(name), int(fields[21]) * PAGE_MIB))
    found: dict[int, float] = {}
    parents = [os.getpid()]
    while parents:
        below = dict(children.pop(parents.pop(), []))
        found.update(below)
        parents.extend(below)
    return found


def high_water_mib(process: int) -> float:
    """The kernel's own peak for one process. `ru_maxrss` would mix in its children's, and this script's."""
    with contextlib.suppress(OSError, IndexError):
        return int(Path(f"/proc/{process}/status").read_bytes().split(b"VmHWM:")[1].split()[0]) / 1024
    return 0.0


def end_descendants() -> None:
    for process in descendants():
        with contextlib.suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)


def reap() -> float:
    """Waits for every process below this one, and gives their CPU time."""
    cpu = 0.0
    impatience = threading.Timer(GRACE_SECONDS, end_descendants)
    impatience.start()
    try:
        while True:
            usage = os.wait3(0)[2]
            cpu += usage.ru_utime + usage.ru_stime
    except ChildProcessError:
        return cpu
    finally:
        impatience.cancel()


class Sampler(threading.Thread):
    def __init__(self, process: int) -> None:
        super().__init__(daemon=True)
        self.process = process
        self.finished = threading.Event()
        self.own_mib = self.tree_mib = 0.0

    def run(self) -> None:
        samples = 0
        while not self.finished.wait(SAMPLE_SECONDS):
            self.own_mib = max(self.own_mib, high_water_mib(self.process))
            if samples % SAMPLES_PER_LISTING == 0:
                self.tree_mib = max(self.tree_mib, sum(descendants().values()))
            samples += 1


def measure(command: Sequence[str | Path], folder: Path, environment: Mapping[str, str]) -> Run:
    """The wall time runs until the last descendant has ended."""
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
        )
        sampler = Sampler(process.pid)
        sampler.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status)
            cpu = usage.ru_utime + usage.ru_stime + reap()
            wall = time.perf_counter() - started
        except KeyboardInterrupt:
            end_descendants()
            raise
        finally:
            sampler.finished.set()
            sampler.join()
        stdout.seek(0)
        stderr.seek(0)
        cost = Cost(cpu, wall, sampler.own_mib, max(sampler.tree_mib, sampler.own_mib))
        output, errors = (stream.read().decode(errors="replace") for stream in (stdout, stderr))
        return Run(cost, process.returncode, output, errors)
