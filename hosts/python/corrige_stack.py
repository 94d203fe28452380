"""Tells where the student's program is, leaving out the frames of the host and of the library."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType

NOWHERE = b"-1 0"
_CACHE = 0
_PRECALL = 166

# By id, since hashing a code object reads all of it. Each entry holds the code's number, its unit, and
# the key and line of the offsets seen so far.
_known: dict[int, tuple[int, int, dict[int, tuple[int, int]]]] = {}
_alive: list[CodeType] = []
names: set[str] = set()


def register(code: CodeType, unit: int) -> None:
    """Marks `code`, and all the code inside it, as the student's."""
    _alive.append(code)
    _known[id(code)] = (len(_alive), unit, {})
    names.update(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            register(constant, unit)


def _call_offset(frame: FrameType) -> int:
    """The offset of the running instruction, the same before and after the interpreter specialises it."""
    offset = frame.f_lasti
    if sys.version_info >= (3, 11):
        code = frame.f_code.co_code
        while offset > 0 and code[offset] == _CACHE:
            offset -= 2
        if sys.version_info < (3, 12) and code[offset] == _PRECALL:
            offset += 4
    return offset


def site() -> tuple[int, int]:
    """A hash of the student's whole call stack, and its innermost line."""
    frame: FrameType | None = sys._getframe(2)
    digest = line = 0
    while frame is not None:
        entry = _known.get(id(frame.f_code))
        if entry is not None:
            spot = entry[2].get(frame.f_lasti)
            if spot is None:
                spot = entry[2][frame.f_lasti] = (entry[0] << 24 | _call_offset(frame), frame.f_lineno or 0)
            digest = (digest * 0x9E3779B97F4A7C15 + spot[0]) % 0x1FFFFFFFFFFFFFFF
            line = line or spot[1]
        frame = frame.f_back
    return digest, line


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
