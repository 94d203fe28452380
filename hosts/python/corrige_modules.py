"""Imports the submission's own modules from memory, and undoes what a play did to the others."""

from __future__ import annotations

import builtins
import gc
import os
import sys
from _frozen_importlib import ModuleSpec

import corrige_libraries as libraries
import corrige_stack as stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType, ModuleType
    from typing import Any

_real_import = builtins.__import__
_RECURSION_LIMIT = sys.getrecursionlimit()
_path: list[str] = []
_ENVIRONMENT = dict(os.environ)

# By path, without the ending. A folder without `__init__.py` has no code; a file that does not compile has its error.
_own: dict[str, CodeType | Exception | None] = {}
_stems: set[str] = set()
_imported: set[str] = set()
# A module's variables, a copy of them, and their values in order, which are quicker to compare.
_snapshots: dict[str, tuple[dict[str, Any], dict[str, Any], list[Any]]] = {}
_module_count = 0
# With these modules alone, a program reaches neither its streams nor its folder.
_harmless = {"math", "random", "time"}
# Nor does it with these, if it names no more of them.
_HARMLESS_PARTS = {"os": {"name", "system"}, "sys": {"exit"}}
_NAMES_ANYTHING = ("eval", "exec", "getattr", "setattr", "vars", "__dict__")
keeps_to_itself = True


class _OwnModules:
    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        stem = name.rpartition(".")[2]
        loader: Any = self
        for folder in (path or sys.path) if stem in _stems else ():
            place = os.path.abspath(os.path.join(folder, stem))
            if place in _own:
                found = place + "/__init__" if place + "/__init__" in _own else place
                spec = ModuleSpec(name, loader, origin=found)
                if found != place or _own[place] is None:
                    spec.submodule_search_locations = [place]
                _imported.add(name)
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        code = _own[module.__spec__.origin]
        if isinstance(code, Exception):
            raise code
        if code is not None:
            module.__file__ = module.__spec__.origin + ".py"
            exec(code, vars(module))


def offer(path: str, code: CodeType | Exception) -> None:
    """Makes the file at `path` importable, from any folder above it that is on `sys.path`."""
    place = os.path.splitext(path)[0]
    _own[place] = code
    while place != os.path.dirname(place):
        _own.setdefault(place, None)
        place, stem = os.path.split(place)
        _stems.add(stem)


def _watch(name: str) -> None:
    module = sys.modules.get(name)
    if module is not None and name not in _imported and name != "__main__":
        libraries.adapt(module)
        _snapshots[name] = (vars(module), dict(vars(module)), list(vars(module).values()))


def _import(name: str, *rest: Any, **options: Any) -> ModuleType:
    global keeps_to_itself
    keeps_to_itself &= name in _harmless
    module = _real_import(name, *rest, **options)
    if name not in _snapshots and stack.is_students(sys._getframe(1)):
        _watch(name)
    return module


def own() -> list[ModuleType]:
    """The submission's modules that this play has imported."""
    return [sys.modules[name] for name in sorted(_imported) if name in sys.modules]


def preload(libraries: list[str]) -> None:
    """Imports the rubric's packages that the program names, which may take longer than a turn is allowed."""
    sys.path += libraries
    present = {os.path.splitext(entry)[0] for folder in libraries[:1] for entry in os.listdir(folder)}
    for name in sorted(present & {name.partition(".")[0] for name in stack.names} - _stems):
        try:
            # A single file is the instructor's own, and is small: each play gets it anew.
            if os.path.isdir(os.path.join(libraries[0], name)):
                _real_import(name)
            else:
                _imported.add(name)
        except Exception:
            pass


def install(home: str) -> None:
    _path[:] = sys.path[:] = [home, *sys.path]
    for name in [name for name in sys.modules if name.startswith("corrige_")]:
        del sys.modules[name]
    for name, parts in _HARMLESS_PARTS.items():
        if stack.names & {*vars(sys.modules[name]), *_NAMES_ANYTHING} <= parts:
            _harmless.add(name)
    sys.meta_path.insert(0, _OwnModules())
    vars(builtins).update(__import__=_import)
    _watch("builtins")
    _watch("sys")
    gc.freeze()


def restore(*, with_sys: bool) -> None:
    """Leaves nothing of the last play for the next one to see."""
    global _module_count
    for current, saved, values in _snapshots.values():
        if (with_sys or current is not vars(sys)) and list(current.values()) != values:
            current.update(saved)
            for name in current.keys() - saved.keys():
                # A submodule stays imported, so it stays in its package.
                if not isinstance(current[name], type(sys)):
                    del current[name]
    for name in [*_imported, "__main__"]:
        sys.modules.pop(name, None)
    sys.path[:] = _path
    sys.setrecursionlimit(_RECURSION_LIMIT)
    if "os" in _snapshots and os.environ != _ENVIRONMENT:
        os.environ.clear()
        os.environ.update(_ENVIRONMENT)
    if "atexit" in _snapshots:
        sys.modules["atexit"]._clear()
    if "decimal" in _snapshots:
        sys.modules["decimal"].setcontext(sys.modules["decimal"].Context())
    if "logging" in _snapshots:
        root = sys.modules["logging"].root
        for logger in [root, *root.manager.loggerDict.values()]:
            logger.handlers = []
    # Finalisers run now, while nothing that they print is shown. Freezing what is left keeps this cheap.
    gc.collect()
    if len(sys.modules) != _module_count:
        _module_count = len(sys.modules)
        gc.freeze()
