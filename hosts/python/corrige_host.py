"""Compiles one submission and plays it as many times as the grader asks."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import builtins
import os
import sys
from _functools import partial  # type: ignore[import-not-found]

import corrige_calls as calls
import corrige_channel as channel
import corrige_console as console
import corrige_dice as dice
import corrige_loops as loops
import corrige_modules as modules
import corrige_seeds as seeds
import corrige_stack as stack
import corrige_variables as variables
import corrige_world as world
from corrige_loading import Definitions
from corrige_scratch import Scratch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Callable

_SWALLOWERS = ("except:", "except :", "BaseException", "finally")


def build(paths: list[str], sources: list[str], traced: bool, scratch: Scratch) -> CodeType | None:
    """Compiles every unit, and reports the errors of the first and of those that the program names."""
    folder = os.path.dirname(paths[0]) + "/"
    compiled: list[CodeType | Exception] = []
    for unit, (path, source) in enumerate(zip(paths, sources)):
        try:
            code = compile(source, path, "exec", dont_inherit=True)
            code = loops.compile_marked(source, path) if traced else code
            stack.register(code, unit)
            compiled.append(code)
        except (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError) as error:
            compiled.append(error)
        place = os.path.normpath(os.path.join(scratch.home, path[len(folder) :] if path.startswith(folder) else path))
        modules.offer(place, compiled[-1])
        scratch.keep(os.path.dirname(place))
        variables.own_modules.add(os.path.splitext(os.path.basename(path))[0])
    named = {part for name in stack.names for part in name.split(".")}
    for unit, (path, result) in enumerate(zip(paths, compiled)):
        if isinstance(result, Exception) and (unit == 0 or os.path.splitext(os.path.basename(path))[0] in named):
            channel.record(b"X %d %d %b" % (unit, getattr(result, "lineno", 0) or 0, channel.describe(result)))
    return None if isinstance(compiled[0], Exception) else compiled[0]


def finish() -> None:
    """Does what the interpreter does after a program's last line."""
    threading = sys.modules.get("threading")
    while threading and (running := [t for t in threading.enumerate()[1:] if not t.daemon]):
        running[0].join()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()


def run_main(code: CodeType, file: str) -> None:
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=file, __builtins__=sys.modules["builtins"])
    stack.floor = sys._getframe()
    try:
        exec(code, vars(main))
    except MemoryError:
        vars(main).clear()
        raise
    finally:
        stack.floor = None


def run(program: Callable[[], None]) -> bytes:
    """Plays once, and gives the record of the ending."""
    try:
        try:
            program()
        except SystemExit as leaving:
            if leaving.code is not None and not isinstance(leaving.code, int):
                print(leaving.code, file=sys.stderr)
            channel.tell_status(leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None))
        finish()
    except MemoryError:
        return b"M"
    except channel.Abandon:
        pass
    except BaseException as error:
        try:
            channel.tell_error(error)
        except channel.Abandon:
            pass
        return b"C %b %b" % (stack.place_of(error), channel.describe(error))
    finally:
        console.flush_files()
    return b"E"


class Start:
    """The `S` command."""

    def __init__(self, command: list[bytes]) -> None:
        _, clock, has_calls, count, *rest = command
        self.epoch = world.USUAL_EPOCH if clock == b"-" else int(clock)
        self.has_calls = has_calls == b"1"
        self.arguments = [channel.decode(field).decode() for field in rest[: int(count)]]
        self.files = rest[int(count) :]


def serve() -> None:
    channel.record(b"K")
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    scratch = Scratch(channel.receive())
    paths, sources = [], []
    while (command := channel.receive())[0] == b"U":
        paths.append(channel.decode(command[1]).decode())
        sources.append(channel.decode(command[2]).decode("utf-8-sig"))
    traced = command[1:] == [b"1"]
    code = build(paths, sources, traced, scratch)
    file = os.path.join(scratch.home, os.path.basename(paths[0]))
    if traced:
        vars(builtins)[loops.HOOK] = channel.loop
    definitions = Definitions(sources[0], paths[0], file)
    modules.preload(sys.argv[1:])
    channel.record(b"K")
    channel.flush()
    channel.may_swallow = any(word in source for source in sources for word in _SWALLOWERS)
    _signal.signal(_signal.SIGTERM, lambda *_: channel.last_words(stack.place()))
    _signal.signal(_signal.SIGINT, lambda *_: channel.watch_loop())
    dice.install(lambda: seeds.judge(sources))
    world.install()
    sys.unraisablehook = lambda _: None
    modules.install(scratch.home)
    usual, is_as_new = Start([b"S", b"-", b"0", b"0"]), False

    while True:
        begin = channel.await_begin()
        start, begin = (Start(begin), channel.receive()) if begin[0] == b"S" else (usual, begin)
        is_as_new &= start is usual
        # Only a new process is rid of a thread that the last play left behind.
        if code is None or _thread._count() or not (is_as_new or scratch.reset(start.files)):
            channel.leave(0)
        sys.argv, world.epoch = [file, *start.arguments], start.epoch
        channel.start(begin)
        if not is_as_new:
            console.connect()
        channel.end(run(partial(calls.serve, definitions) if start.has_calls else partial(run_main, code, file)))
        sys.settrace(None)
        variables.reset()
        # New streams and an emptied folder would cost a quarter of a short play.
        is_as_new = start is usual and modules.keeps_to_itself and console.is_as_new()
        modules.restore(with_sys=not is_as_new)
        console.collect()


serve()
