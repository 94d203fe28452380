"""Tells where the student's program is, leaving out the frames of the host and of the library."""

from __future__ import annotations

import sys
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType

NOWHERE = b"-1 0"

# By id, since hashing a code object reads all of it. Each entry holds the code's number, its unit, and
# the key and line of the offsets seen so far.
_known: dict[int, tuple[int, int, dict[int, tuple[int, int]]]] = {}
_alive: list[CodeType] = []
names: set[str] = set()
# The host's frame that runs the program. None of the student's lies beyond it.
floor: FrameType | None = None
# The sites of the calls that the main file makes outside any function, by their offset.
_outermost_sites: dict[int, tuple[bytes, int]] = {}


def register(code: CodeType, unit: int) -> None:
    """Marks `code`, and all the code inside it, as the student's."""
    _alive.append(code)
    _known[id(code)] = (len(_alive), unit, {})
    names.update(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            register(constant, unit)


def _call_position(frame: FrameType) -> int:
    """Where the running call is in the source. Its offset would not do: a loop's test is compiled twice."""
    if sys.version_info >= (3, 11):
        line, last_line, column, last_column = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
        return hash((line or 0, last_line or 0, column or 0, last_column or 0)) & 0xFFFFFFFFFF
    if sys.version_info >= (3, 10):
        for start, end, line in frame.f_code.co_lines():
            if start <= frame.f_lasti < end:
                return (line or 0) << 16 | frame.f_lasti - start
    return frame.f_lasti


def site(caller: FrameType) -> tuple[bytes, int]:
    """A hash of the student's call stack up to `caller`, and its innermost line."""
    if floor is None or caller.f_back is not floor:
        return _hash(caller)
    return _outermost_sites.get(caller.f_lasti) or _outermost_sites.setdefault(caller.f_lasti, _hash(caller))


def _hash(frame: FrameType | None) -> tuple[bytes, int]:
    """A function that has called itself counts once, so a game that recurses asks from one site on every turn."""
    digest = line = 0
    digest_at: dict[int, int] = {}
    while frame is not floor and frame is not None:
        entry = _known.get(id(frame.f_code))
        if entry is not None:
            spot = entry[2].get(frame.f_lasti)
            if spot is None:
                spot = entry[2][frame.f_lasti] = (entry[0] << 40 | _call_position(frame), frame.f_lineno or 0)
            digest = digest_at.setdefault(entry[0], (digest * 0x9E3779B97F4A7C15 + spot[0]) % 0x1FFFFFFFFFFFFFFF)
            line = line or spot[1]
        frame = frame.f_back
    return b"%d" % digest, line


def is_students(frame: FrameType) -> bool:
    return id(frame.f_code) in _known


def frames() -> list[FrameType]:
    """The student's frames, innermost first."""
    found = []
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if is_students(frame):
            found.append(frame)
        frame = frame.f_back
    return found


def unit_of(frame: FrameType) -> int:
    return _known[id(frame.f_code)][1]


def place() -> bytes:
    """The unit and line that the student's program has reached."""
    for frame in frames():
        # The jump that closes a loop may have no line of its own.
        return b"%d %d" % (unit_of(frame), frame.f_lineno or _line_before(frame))
    return NOWHERE


def _line_before(frame: FrameType) -> int:
    line = frame.f_code.co_firstlineno
    if sys.version_info >= (3, 10):
        for start, _, number in frame.f_code.co_lines():
            if start <= frame.f_lasti and number:
                line = number
    return line


def place_of(error: BaseException) -> bytes:
    """The student's innermost unit and line in the traceback of `error`."""
    found = NOWHERE
    step = error.__traceback__
    while step is not None:
        if is_students(step.tb_frame):
            found = b"%d %d" % (unit_of(step.tb_frame), step.tb_lineno or 0)
        step = step.tb_next
    return found
