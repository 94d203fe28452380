"""Clocks, commands and the ways out of a program, as a play needs them."""

from __future__ import annotations

import _sitebuiltins
import builtins
import io
import os
import time

import corrige_channel as channel
import corrige_console as console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any, Callable

_EPOCH = 1_700_000_000
_CLEAR = b"\x1b[H\x1b[2J"
_NOT_FOUND = 127
_real_read, _real_write = os.read, os.write


def _elapsed() -> float:
    """Each look at the clock moves it, so that a loop that waits on it ends."""
    channel.play.clock += 0.001
    return channel.play.clock


def _now() -> float:
    return _EPOCH + _elapsed()


def _in_nanoseconds(clock: Callable[[], float]) -> Callable[[], int]:
    return lambda: int(clock() * 1e9)


def _now_by_default(convert: Callable[[float], object]) -> Callable[..., object]:
    return lambda seconds=None: convert(_now() if seconds is None else seconds)


def _run(command: object) -> int:
    """Clears the screen if asked to. Any other command is one that this computer does not have."""
    text = " ".join(map(str, command)) if isinstance(command, (list, tuple)) else str(command)
    words = text.lower().replace(";", " ").replace("|", " ").replace("&", " ").split()
    if any(word.rpartition("/")[2] in ("cls", "clear", "reset") for word in words):
        console.write_bytes(_CLEAR)
        return 0
    return _NOT_FOUND


def _read(descriptor: int, size: int) -> bytes:
    return console.read_bytes(size) if descriptor == 0 else _real_read(descriptor, size)


def _write(descriptor: int, output: bytes) -> int:
    if descriptor not in (1, 2):
        return _real_write(descriptor, output)
    console.write_bytes(output)
    return len(output)


def _adapt_subprocess(module: Any) -> None:
    class Finished(module.Popen):  # type: ignore[misc]
        def __init__(self, args: object, *_: object, **options: object) -> None:
            self.args = args
            self.stdin = self.stdout = self.stderr = None
            self.returncode = _run(args)
            if self.returncode and not options.get("shell"):
                raise PermissionError(1, "A program being graded cannot start another")

        def wait(self, timeout: object = None) -> int:
            return self.returncode

        poll = wait

        def communicate(self, input: object = None, timeout: object = None) -> tuple[bytes, bytes]:
            return b"", b""

    module.Popen = Finished


def _adapt_datetime(module: Any) -> None:
    class datetime(module.datetime):  # type: ignore[misc]  # noqa: N801
        @classmethod
        def now(cls, tz: object = None) -> Any:
            return cls.fromtimestamp(_now(), tz)

    module.datetime = datetime


def _adapt_getpass(module: Any) -> None:
    module.getpass = lambda prompt="Password: ", stream=None: console.ask(prompt)


_ADAPTERS = {"subprocess": _adapt_subprocess, "datetime": _adapt_datetime, "getpass": _adapt_getpass}


def adapt(module: ModuleType) -> None:
    """Adapts a module that is too slow to import before a program asks for it."""
    adapter = _ADAPTERS.get(module.__name__)
    if adapter:
        adapter(module)


def install() -> None:
    clocks = vars(time)
    for name in ("time", "monotonic", "perf_counter", "process_time"):
        clock = clocks[name] = _now if name == "time" else _elapsed
        clocks[name + "_ns"] = _in_nanoseconds(clock)
    for name in ("localtime", "gmtime", "ctime"):
        clocks[name] = _now_by_default(clocks[name])
    strftime = time.strftime
    clocks.update(sleep=channel.sleep, strftime=lambda form, moment=None: strftime(form, moment or time.localtime()))
    vars(os).update(system=_run, read=_read, write=_write, _exit=lambda status: channel.stop(b"E"))
    vars(io).update(open=console.open_file)
    vars(builtins).update(
        input=console.ask,
        open=console.open_file,
        exit=_sitebuiltins.Quitter("exit", "Ctrl-D (i.e. EOF)"),
        quit=_sitebuiltins.Quitter("quit", "Ctrl-D (i.e. EOF)"),
        help=_sitebuiltins._Helper(),
    )
