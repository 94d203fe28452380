"""The program's standard streams, which each play finds as new."""

from __future__ import annotations

import io
import sys
from _weakref import ref

import corrige_channel as channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_real_open = open
_DEVICES = {0: 0, 1: 1, 2: 2, "/dev/stdin": 0, "/dev/tty": 0, "/dev/stdout": 1, "/dev/stderr": 2}


class _Device(io.RawIOBase):
    # Every write looks at this, and the inherited property is slow.
    closed = False

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.name = ("<stdin>", "<stdout>", "<stderr>")[descriptor]

    def close(self) -> None:
        self.closed = True
        super().close()

    def fileno(self) -> int:
        return self.descriptor

    def isatty(self) -> bool:
        return True


class _Keyboard(_Device):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        global _only_input_reads
        _only_input_reads = False
        typed = read_bytes(len(buffer))
        buffer[: len(typed)] = typed
        return len(typed)


class _Screen(_Device):
    def writable(self) -> bool:
        return True

    def write(self, output: Any) -> int:
        if self is not _screen:
            collect()
        channel.show(output)
        return len(output)


def _text(device: Any, *, direct: bool = False) -> io.TextIOWrapper:
    return io.TextIOWrapper(device, "utf-8", "replace", "\n", write_through=direct)


def read_bytes(size: int) -> bytes:
    """At most one line, as a terminal gives it."""
    if not _typed and (line := channel.read(sys._getframe())) is not None:
        _typed.extend(line + b"\n")
    taken = bytes(_typed[:size])
    del _typed[:size]
    return taken


def write_bytes(output: bytes) -> None:
    collect()
    channel.show(output)


def collect() -> None:
    """Takes the text that the standard output still holds, also if the program has wrapped it anew."""
    try:
        _stdout.flush()
    except ValueError:
        pass
    if sys.stdout is not _stdout and getattr(sys.stdout, "buffer", None) is _screen:
        try:
            sys.stdout.flush()
        except (ValueError, AttributeError):
            pass


def ask(prompt: object = "", /) -> str:
    """Stands in for `input`."""
    if prompt != "":
        sys.stdout.write(str(prompt))
    if _only_input_reads and sys.stdin is _stdin and not _stdin.closed and not _typed:
        if (typed := channel.read(sys._getframe(1))) is not None:
            return typed.decode()
    elif line := sys.stdin.readline():
        return line[:-1] if line.endswith("\n") else line
    raise EOFError("EOF when reading a line")


def open_file(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
    """Stands in for `open`, which can also reach the terminal."""
    global _has_opened
    _has_opened = True
    descriptor = _DEVICES.get(file) if isinstance(file, (int, str)) else None
    if descriptor is None:
        opened = _real_open(file, mode, *rest, **options)
        if opened.writable():
            _written.append(ref(opened))
        return opened
    stream = io.BufferedReader(_Keyboard(0)) if "r" in mode else _Screen(descriptor)
    return stream if "b" in mode else _text(stream, direct=True)


def flush_files() -> None:
    """Saves what the program left in files that it never closed, as the interpreter does when it ends."""
    while _written:
        try:
            if (file := _written.pop()()) is not None:
                file.flush()
        except (OSError, ValueError):
            pass


def is_as_new() -> bool:
    """Whether the program has only called `input` and `print`. `exit` closes the standard input."""
    return _only_input_reads and not _has_opened and not _stdin.closed


def connect() -> None:
    global _screen, _stdin, _stdout, _only_input_reads, _has_opened
    _typed.clear()
    _written.clear()
    _only_input_reads, _has_opened = True, False
    _screen = _Screen(1)
    _stdin = _text(io.BufferedReader(_Keyboard(0)))
    _stdout = _text(_screen, direct=bool(channel.unbuffered))
    # `print` looks this up for each of its parts, and would bind it anew every time.
    vars(_stdout).update(write=_stdout.write)
    stderr = _text(_Screen(2), direct=True)
    vars(sys).update(
        stdin=_stdin, __stdin__=_stdin, stdout=_stdout, __stdout__=_stdout, stderr=stderr, __stderr__=stderr
    )


_typed = bytearray()
_written: list[Any] = []
_only_input_reads = True
_has_opened = False
_screen = _Screen(1)
_stdin = _stdout = _text(_screen)
channel.collect = collect
