"""Imports the submission's own modules from memory, and undoes what a play did to the others."""

from __future__ import annotations

import builtins
import gc
import os
import sys
from _frozen_importlib import ModuleSpec

import corrige_stack as stack
import corrige_world as world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

_real_import = builtins.__import__
_RECURSION_LIMIT = sys.getrecursionlimit()
_PATH = list(sys.path)
_ENVIRONMENT = dict(os.environ)

# A folder without `__init__.py` has no code; a file that does not compile has its error.
_own: dict[str, CodeType | Exception | None] = {}
_packages: set[str] = set()
_snapshots: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {}
_module_count = 0


class _OwnModules:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=name in _packages) if name in _own else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        code = _own[module.__name__]
        if isinstance(code, Exception):
            raise code
        if code is not None:
            module.__file__ = code.co_filename
            exec(code, vars(module))


def offer(path: str, code: CodeType | Exception) -> None:
    """Makes the file at `path` importable."""
    *folders, stem = os.path.splitext(path)[0].split("/")
    for depth in range(len(folders)):
        package = ".".join(folders[: depth + 1])
        _packages.add(package)
        _own.setdefault(package, None)
    _own[".".join(folders if stem == "__init__" else [*folders, stem])] = code


def _watch(name: str) -> None:
    module = sys.modules.get(name)
    if module is not None and name not in _own and name != "__main__":
        world.adapt(module)
        _snapshots[name] = (vars(module), dict(vars(module)))


def _import(name: str, *rest: Any, **options: Any) -> ModuleType:
    module = _real_import(name, *rest, **options)
    if name not in _snapshots and stack.is_students(sys._getframe(1)):
        _watch(name)
    return module


def install() -> None:
    for name in [name for name in sys.modules if name.startswith("corrige_")]:
        del sys.modules[name]
    sys.meta_path.insert(0, _OwnModules())
    vars(builtins).update(__import__=_import)
    _watch("builtins")
    _watch("sys")


def restore() -> None:
    """Leaves nothing of the last play for the next one to see."""
    global _module_count
    for current, saved in _snapshots.values():
        if current != saved:
            current.update(saved)
            for name in current.keys() - saved.keys():
                # A submodule stays imported, so it stays in its package.
                if not isinstance(current[name], type(sys)):
                    del current[name]
    for name in [*_own, "__main__"]:
        sys.modules.pop(name, None)
    sys.path[:] = _PATH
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
