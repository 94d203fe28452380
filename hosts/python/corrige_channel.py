"""The host's side of the protocol in src/runtime/protocol, and the state of the play under way."""

from __future__ import annotations

import os
import sys
from time import monotonic, process_time

import corrige_stack as stack
import corrige_variables as variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, NoReturn

_FLOOD_SAMPLE = 16384
_MAX_UNWINDS = 200
_REPORT_EVERY = 0.02
_WATCH_SECONDS = 0.05
_NO_LOOP = -1
_EVERY_LOOP = -2
_MOST_REMEMBERED = 256
_MOST_LOOP_RECORDS = 3000
_MOST_LINE_RECORDS = 20_000
# Its multiples are spread evenly between two whole numbers.
_GOLDEN_RATIO = 1.618033988749895
_TURN = b"T"
_END_OF_INPUT = b"E"
_NO_LINES, _ALL_LINES, _ALL_AFTER_OPENING = b"0", b"2", b"3"

# Kept here because the program sees replacements.
_write = os.write
leave = os._exit

# A copy of the terminal, which survives a program that closes its own.
_terminal = os.dup(1)
_commands: Any = sys.stdin.buffer
_nonce, *_settings = _commands.readline().split()
_MARK: bytes = b"\xff" + _nonce
_output_limit, _draw_limit, _sleep_limit, unbuffered = map(int, _settings)


class Abandon(BaseException):
    """Unwinds a program whose play is over."""


class Play:
    """What the grader sent ahead for one play, and what the program has used since its last read."""

    def __init__(self, begin: list[bytes]) -> None:
        self.traced = begin[0] == b"P"
        lines_at = 2 + int(begin[1])
        self.draws = [] if self.traced else begin[lines_at - 1 : 1 : -1]
        self.lines = [] if self.traced else begin[: lines_at - 1 : -1]
        # In a traced play, the events expected next, each with its answer; last first.
        self.expected = begin[:2:-1] if self.traced else []
        self.watched_loop = int(begin[1]) if self.traced else _NO_LOOP
        self.every_line = self.traced and begin[2] != _NO_LINES
        self.tells_all_lines = self.traced and begin[2] in (_ALL_LINES, _ALL_AFTER_OPENING)
        self.follows_from_read = self.traced and begin[2] == _ALL_AFTER_OPENING
        self.input_has_ended = False
        # While a program is run only to define its functions, it reads, prints and draws without the grader.
        self.is_loading = False
        self.loop_records = self.line_records = 0
        self.printed = self.drawn = self.slept = self.unwinds = 0
        self.clock = 0.0
        self.over = False
        self.has_asked = False
        self.reported_at = monotonic()


class _Memo(dict):  # type: ignore[type-arg]
    """What `make` gives for each key. A program's plays repeat a few reads and draws thousands of times."""

    def __init__(self, make: Callable[[Any], object]) -> None:
        self.make = make

    def __missing__(self, key: object) -> object:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        return self.setdefault(key, self.make(key))


play = Play([b"B", b"0"])
play.over = True
# Whether the source has a handler that could swallow `Abandon`.
may_swallow = False
# Moves the text that the program's streams still hold into `show`.
collect: Callable[[], object] = int
_pending = bytearray()
# The commands that have arrived; last first.
_unread: list[bytes] = []
_waiting = _watching = _flushing = False
_last_place: bytes | None = None
_next_begin: list[bytes] | None = None


def _framed(fields: bytes) -> bytes:
    return _MARK + fields + b"\n"


def _send_at_once(data: bytes) -> None:
    _pending.extend(data)
    flush()


_send = _send_at_once if unbuffered else _pending.extend


def record(fields: bytes) -> None:
    _send(_framed(fields))


def flush() -> None:
    global _flushing
    _flushing = True
    try:
        while _pending:
            del _pending[: _write(_terminal, _pending)]
    finally:
        _flushing = False
    if _last_place is not None:
        _last_words_now(_last_place)


def receive() -> list[bytes]:
    global _waiting
    _waiting = True
    if _watching:
        last_words(stack.place())
    # With the next play already here, the grader is rehearsing and waits for no record in particular.
    if not _unread or not _unread[-1].startswith(b"B"):
        flush()
    if not _unread:
        arrived = _commands.read1() or leave(0)
        _unread.extend(reversed((arrived if arrived.endswith(b"\n") else arrived + _commands.readline()).splitlines()))
    command = _unread.pop().split()
    _waiting = False
    return command


def encode(text: str) -> bytes:
    return b"x" + text[:2000].encode(errors="replace").hex().encode()


def describe(error: BaseException) -> bytes:
    try:
        detail = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        detail = ""
    return encode(type(error).__name__ + (f": {detail}" if detail else ""))


def decode(field: bytes) -> bytes:
    return bytes.fromhex(field[1:].decode())


_shares, _lines = _Memo(float), _Memo(decode)
_read_records = _Memo(lambda site: _framed(b"R " + site))
_draw_records = _Memo(lambda fields: _framed(b"D %b %d %d %d" % fields))


def await_begin() -> list[bytes]:
    global _next_begin
    begin, _next_begin = _next_begin or receive(), None
    return begin


def start(begin: list[bytes]) -> None:
    global play
    play = Play(begin)
    record(b"B")
    if play.every_line and not play.follows_from_read:
        _follow_lines()


def _follow_lines() -> None:
    """Has each change of a variable told with the line that made it, and all other lines if they are wanted."""
    last_place = stack.place()

    def trace(frame: FrameType, event: str, detail: Any) -> Any:
        nonlocal last_place
        if play.over or play.line_records > _MOST_LINE_RECORDS or not stack.is_students(frame):
            return None
        play.line_records += 1
        if play.tells_all_lines:
            report(b"V " + last_place + variables.news())
            # Describing an error of the student's own class would run the student's code.
            if event == "exception" and not variables.is_own_class(detail[0]):
                report(b"Y " + describe(detail[1]))
        else:
            _tell_variables(last_place)
        running = frame.f_back if event == "return" and frame.f_back and stack.is_students(frame.f_back) else frame
        last_place = b"%d %d" % (stack.unit_of(running), running.f_lineno or 0)
        return trace

    _trace_with(trace)


def _trace_with(trace: Callable[[FrameType, str, Any], Any]) -> None:
    for frame in stack.frames():
        frame.f_trace = trace
    sys.settrace(trace)


def _tell_place() -> None:
    record(b"V " + stack.place())


def _tell_variables(place: bytes = stack.NOWHERE) -> None:
    if play.traced and (news := variables.news()):
        record(b"V " + place + news)


def show(output: bytes) -> None:
    """Takes what the program prints."""
    if play.over:
        if stack.frames():
            unwind()
        return
    if play.is_loading:
        return
    play.printed += len(output)
    if play.printed > _output_limit:
        _pending.extend(output[:_FLOOD_SAMPLE])
        last_record = _pending.rfind(_MARK)
        del _pending[(_pending.find(b"\n", last_record) if last_record >= 0 else 0) + _FLOOD_SAMPLE :]
        _close(b"F")
        unwind()
    _send(output)


def _answer(event: bytes) -> bytes:
    global _next_begin
    if play.expected and play.expected.pop() == event:
        return play.expected.pop()
    command = receive()
    if command[0] != b"A":
        _next_begin = command
        play.over = True
        unwind()
    play.reported_at = monotonic()
    play.expected = command[:1:-1]
    return command[1]


def _start_turn() -> None:
    now = play
    now.printed = now.drawn = now.slept = 0
    # The grader counts CPU time from the last turn that it has heard of.
    if monotonic() - now.reported_at > _REPORT_EVERY:
        flush()
        now.reported_at = monotonic()


def loop(number: int) -> None:
    """The program is at the head of a loop."""
    now = play
    if number == now.watched_loop:
        if now.over:
            unwind()
        collect()
        _tell_variables()
        if now.every_line:
            _tell_place()
        record(_TURN)
        _start_turn()
        _answer(_TURN)
    elif now.watched_loop == _EVERY_LOOP and now.loop_records < _MOST_LOOP_RECORDS:
        now.loop_records += 1
        report(b"H %d" % number)


def read(caller: FrameType) -> bytes | None:
    """The next line of input, without its ending. None once the input has ended."""
    now = play
    if now.over:
        unwind()
    if now.input_has_ended or now.is_loading:
        # Reading on for ever is a loop like sleeping for ever.
        sleep(0)
        return None
    collect()
    site = stack.site(caller)[0]
    if now.traced:
        if now.follows_from_read:
            now.follows_from_read = False
            _follow_lines()
        if now.tells_all_lines:
            _tell_place()
        _tell_variables()
    _send(_read_records[site])
    _start_turn()
    now.has_asked = True
    now.clock += 1
    if now.lines and now.lines.pop() == site:
        line: bytes = _lines[now.lines.pop()]
        return line
    now.lines.clear()
    line = _answer(site)
    now.input_has_ended = line == _END_OF_INPUT
    return None if now.input_has_ended else decode(line)


def draw(low: int, count: int, caller: FrameType) -> float:
    """The share of `count` whole numbers from `low`, or of the unit interval if `count` is 0."""
    now = play
    if now.over:
        unwind()
    now.drawn += 1
    if now.drawn > _draw_limit:
        stop(b"L " + stack.place())
    if now.is_loading:
        return now.drawn * _GOLDEN_RATIO % 1
    collect()
    if now.every_line:
        _tell_place()
    site, line = stack.site(caller)
    _send(_draw_records[site, line, low, count])
    now.has_asked = True
    share: float = _shares[now.draws.pop() if now.draws else _answer(site)]
    return share


def sleep(seconds: float) -> None:
    if play.over:
        unwind()
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    play.clock += seconds
    play.slept += 1
    if play.slept > _sleep_limit:
        stop(b"L " + stack.place())


def report(fields: bytes) -> None:
    """Sends a record that needs no answer."""
    if not play.over:
        collect()
        record(fields)


def tell_status(status: int) -> None:
    if status % 256:
        report(b"Z status %d" % (status % 256))


def tell_error(error: BaseException) -> None:
    classes = b" ".join(encode(kind.__name__) for kind in type(error).__mro__)
    report(b"Z raised %b %b %b" % (stack.place_of(error), describe(error), classes))


def _close(ending: bytes) -> None:
    if not play.over:
        if ending != b"M":
            _tell_variables()
        play.over = True
        record(ending)
        flush()


def end(ending: bytes) -> None:
    """Reports how the play ended, unless that is already known."""
    try:
        collect()
    except Abandon:
        pass
    _close(ending)


def stop(ending: bytes) -> NoReturn:
    end(ending)
    unwind()


def unwind() -> NoReturn:
    """Gets out of the student's code, even through `except:` in a loop.

    A trace function raises again inside the handler. Python drops a trace function that raises, and an
    outer handler may swallow that too, so each attempt waits one line longer, until one falls outside
    every `try`.
    """
    play.unwinds += 1
    if play.unwinds > _MAX_UNWINDS:
        leave(0)
    if may_swallow or play.unwinds > 1:
        patience = (play.unwinds - 1) % 16

        def trace(frame: FrameType, event: str, _: object) -> Any:
            nonlocal patience
            if event == "line" and stack.is_students(frame):
                patience -= 1
                if patience < 0:
                    raise Abandon
            return trace

        _trace_with(trace)
    raise Abandon


def watch_loop() -> None:
    """Follows a busy program a little to name the first line of its loop, wherever the signal found it."""
    global _watching
    if _waiting or not stack.frames():
        last_words(stack.place())
        return
    _watching = True
    until = process_time() + _WATCH_SECONDS
    outermost: tuple[int, int, int] | None = None

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal outermost
        if event in ("line", "opcode") and stack.is_students(frame) and frame.f_lineno:
            seen = (len(stack.frames()), stack.unit_of(frame), frame.f_lineno)
            outermost = min(outermost or seen, seen)
            if process_time() > until:
                last_words(b"%d %d" % outermost[1:])
        return trace

    for frame in stack.frames():
        frame.f_trace = trace
        # Some versions report no lines in a loop that fits on one.
        frame.f_trace_opcodes = True
    sys.settrace(trace)


def last_words(place: bytes) -> None:
    """Hands over the output and the place reached when the grader stops a program that does not ask."""
    global _last_place
    if _flushing:
        # A signal came in the middle of a write, and what was sent is not yet crossed off.
        _last_place = place
    else:
        _last_words_now(place)


def _last_words_now(place: bytes) -> NoReturn:
    global _last_place
    _last_place = None
    try:
        collect()
    finally:
        record(b"W " + place)
        flush()
        leave(0)
