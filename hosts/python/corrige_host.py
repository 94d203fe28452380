"""Compiles one submission and plays it as many times as the grader asks."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import builtins
import os
import sys

import corrige_channel as channel
import corrige_console as console
import corrige_dice as dice
import corrige_loops as loops
import corrige_modules as modules
import corrige_seeds as seeds
import corrige_stack as stack
import corrige_variables as variables
import corrige_world as world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

_SWALLOWERS = ("except:", "except :", "BaseException", "finally")


def describe(error: BaseException) -> bytes:
    try:
        detail = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        detail = ""
    return channel.encode(type(error).__name__ + (f": {detail}" if detail else ""))


def build(paths: list[str], sources: list[str], traced: bool) -> CodeType | None:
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
        modules.offer(path[len(folder) :] if path.startswith(folder) else path, compiled[-1])
        variables.own_modules.add(os.path.splitext(os.path.basename(path))[0])
    named = {part for name in stack.names for part in name.split(".")}
    for unit, (path, result) in enumerate(zip(paths, compiled)):
        if isinstance(result, Exception) and (unit == 0 or os.path.splitext(os.path.basename(path))[0] in named):
            channel.record(b"X %d %d %b" % (unit, getattr(result, "lineno", 0) or 0, describe(result)))
    return None if isinstance(compiled[0], Exception) else compiled[0]


def finish() -> None:
    """Does what the interpreter does after a program's last line."""
    threading = sys.modules.get("threading")
    while threading and (running := [t for t in threading.enumerate()[1:] if not t.daemon]):
        running[0].join()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()


def run(code: CodeType) -> bytes:
    """Plays once, and gives the record of the ending."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=sys.modules["builtins"])
    sys.argv = [code.co_filename]
    try:
        try:
            exec(code, vars(main))
        except SystemExit as leaving:
            if leaving.code is not None and not isinstance(leaving.code, int):
                print(leaving.code, file=sys.stderr)
        finish()
    except MemoryError:
        vars(main).clear()
        return b"M"
    except channel.Abandon:
        pass
    except BaseException as error:
        return b"C %b %b" % (stack.place_of(error), describe(error))
    return b"E"


def serve() -> None:
    channel.record(b"K")
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    paths, sources = [], []
    while (command := channel.receive())[0] == b"U":
        paths.append(channel.decode(command[1]).decode())
        sources.append(channel.decode(command[2]).decode("utf-8-sig"))
    traced = command[1:] == [b"1"]
    code = build(paths, sources, traced)
    if traced:
        vars(builtins)[loops.HOOK] = channel.loop
    channel.record(b"K")
    channel.flush()
    channel.may_swallow = any(word in source for source in sources for word in _SWALLOWERS)
    _signal.signal(_signal.SIGTERM, lambda *_: channel.last_words(stack.place()))
    _signal.signal(_signal.SIGINT, lambda *_: channel.watch_loop())
    dice.install(lambda: seeds.judge(sources))
    world.install()
    sys.unraisablehook = lambda _: None
    modules.install()
    while True:
        begin = channel.await_begin()
        # Only a new process is rid of a thread that the last play left behind.
        if code is None or _thread._count():
            channel.leave(0)
        channel.start(begin)
        console.connect()
        channel.end(run(code))
        sys.settrace(None)
        variables.reset()
        modules.restore()
        console.collect()


serve()
