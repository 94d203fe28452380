"""Reads the program's variables and tells what changed. It never runs the student's code, nor writes to its data."""

from __future__ import annotations

import corrige_stack as stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Iterable

_DEEPEST = 3
_MOST_ITEMS = 16
_MOST_VALUES = 400
_LONGEST_TEXT = 24
_LARGEST = 1 << 62
_INDEXES = [str(index) for index in range(_MOST_ITEMS)]
# Nothing that is told can change inside these. By id, since comparing a class could run the code of its metaclass.
_PLAIN_TYPES = {id(type(value)) for value in (True, 0, 0.0, "", None, stack, stack.site)}
_UNKNOWN = object()

# The latest frame of each function. Keeping it keeps its variables once it has returned.
_frames: dict[int, FrameType] = {}
_told: dict[str, object] = {}
# The plain values last read, by scope or collection and then by name.
_last_plain: dict[str, dict[str, object]] = {}
own_modules = {"__main__"}


def reset() -> None:
    _frames.clear()
    _told.clear()
    _last_plain.clear()


def news() -> bytes:
    """The fields for what has changed since the last call, each after a space."""
    for frame in reversed(stack.frames()):
        _frames[id(frame.f_code)] = frame
    values: dict[str, object] = {}
    visited: set[int] = set()
    for frame in list(_frames.values()):
        variables = frame.f_locals
        scope = frame.f_globals.get("__name__") if variables is frame.f_globals else frame.f_code.co_name
        _read_members(f"{_word(scope)}:", variables, 0, values, visited)
        # A module that has finished loading has no frame, and its functions may still keep the game in it.
        if id(frame.f_globals) not in visited and variables is not frame.f_globals:
            _read_members(f"{_word(frame.f_globals.get('__name__'))}:", frame.f_globals, 0, values, visited)
        visited.add(id(frame.f_globals))
    changed = [(name, value) for name, value in values.items() if _told.get(name) != value]
    _told.update(changed)
    return "".join([f" {name}={value}" for name, value in changed]).encode(errors="replace")


def _word(key: object) -> str:
    text = str(key)[:_LONGEST_TEXT] if type(key) in (str, int) else "_"
    return text if text.isidentifier() else "".join([letter if letter.isalnum() else "_" for letter in text])


def _read_members(prefix: str, members: Any, depth: int, values: dict[str, object], visited: set[int]) -> None:
    named = [member for member in list(members.items()) if type(member[0]) is str]
    for name, value in _unread(prefix, named) if depth == 0 else named:
        if name[:2] != "__" and name.isidentifier():
            _read(prefix + name, value, depth, values, visited)


def _unread(owner: str, members: Iterable[tuple[str, object]]) -> list[tuple[str, object]]:
    """Leaves out those that are plain and still the same. Most lines leave nearly all alone."""
    last, unread = _last_plain.setdefault(owner, {}), []
    for key, value in members:
        if last.get(key, _UNKNOWN) is not value:
            last[key] = value if id(type(value)) in _PLAIN_TYPES else _UNKNOWN
            unread.append((key, value))
    return unread


def _read(name: str, value: Any, depth: int, values: dict[str, object], visited: set[int]) -> None:
    kind = type(value)
    if kind is int or kind is bool:
        if -_LARGEST < value < _LARGEST:
            values[name] = int(value)
    elif kind is float:
        values[name] = value
    elif kind is str:
        values[name + ".length"] = len(value)
        if len(value) <= _LONGEST_TEXT:
            values[name] = "x" + value.encode(errors="replace").hex()
    elif depth < _DEEPEST and len(values) < _MOST_VALUES and id(value) not in visited:
        visited.add(id(value))
        if kind is list or kind is tuple:
            values[name + ".length"] = len(value)
            for index, item in _unread(name, zip(_INDEXES, value)) if len(value) <= _MOST_ITEMS else ():
                _read(f"{name}[{index}]", item, depth + 1, values, visited)
        elif kind is dict:
            items = list(value.items()) if len(value) <= _MOST_ITEMS else []
            for key, item in _unread(name, [(_word(key), item) for key, item in items]):
                _read(f"{name}[{key}]", item, depth + 1, values, visited)
        elif is_own_class(kind):
            try:
                members = object.__getattribute__(value, "__dict__")
            except AttributeError:
                return
            _read_members(name + ".", members, depth + 1, values, visited)


def is_own_class(kind: type) -> bool:
    module = type.__getattribute__(kind, "__dict__").get("__module__")
    return type(module) is str and module in own_modules
