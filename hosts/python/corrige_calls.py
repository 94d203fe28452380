"""Calls the functions that the grader names, one for each line that it sends."""

from __future__ import annotations

import sys

import corrige_channel as channel
import corrige_console as console
import corrige_modules as modules
import corrige_values as values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from corrige_loading import Definitions

_MOST_NAMES = 200
_JAVAS_NAMES = {"toString": "__str__"}


def serve(definitions: Definitions) -> None:
    module = definitions.load()
    kept: dict[str, object] = {}
    try:
        while True:
            channel.play.input_has_ended = False
            line = (channel.read(sys._getframe()) or b"").decode()
            try:
                answer = _answer(line, [module, *modules.own()], kept)
            except MemoryError:
                raise
            except Exception as error:
                channel.tell_error(error)
            else:
                channel.report(b"Z " + answer)
            console.collect()
    finally:
        sys.modules.pop(module.__name__, None)


def _answer(line: str, owners: list[Any], kept: dict[str, object]) -> bytes:
    from ast import literal_eval

    head, _, rest = line.partition("(")
    keep_as, _, whole_name = head.rpartition(" = ")
    owner, _, name = whole_name.rpartition(".")
    arguments = literal_eval(f"[{rest[:-1]}]")
    if owner in kept:
        owners = [kept[owner]]
    elif owner:
        # Java's class of static methods is a class here, a module, or nothing.
        owners = [*(vars(module)[owner] for module in owners if owner in vars(module)), *owners]
    spellings = [name, _JAVAS_NAMES.get(name, name), _in_snake_case(name)]
    if owner in kept and not arguments:
        spellings += [f"get_{spellings[-1]}", f"get{name[:1].upper()}{name[1:]}", f"is_{spellings[-1]}"]
    found = [(it, spelling) for it in owners for spelling in spellings if spelling in dir(it)]
    if not found:
        names = [name for it in owners for name in dir(it) if not name.startswith("__")]
        return b" ".join([b"missing", *map(channel.encode, names[:_MOST_NAMES])])
    result = member = getattr(*found[0])
    # An object's attribute or property is read as a method with no arguments would be.
    if callable(member) or arguments or owner not in kept:
        if misfit := _misfit(member, found[0][1], arguments):
            return b"unfit " + channel.encode(misfit)
        result = member(*arguments)
    if keep_as:
        kept[keep_as] = result
        return b"returned " + (b"n" if isinstance(member, type) else values.encode(result))
    return b"returned " + values.encode(result)


def _in_snake_case(name: str) -> str:
    return name[:1] + "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name[1:])


def _misfit(member: Any, name: str, arguments: list[object]) -> str | None:
    """How it is defined, if it cannot take these arguments."""
    from inspect import ismethod, signature

    if not callable(member):
        return f"{name} = ..."
    # As it is written, with its `self`.
    written, given = (member.__func__, [None, *arguments]) if ismethod(member) else (member, arguments)
    try:
        parameters = signature(written)
    except (TypeError, ValueError):
        return None
    try:
        parameters.bind(*given)
    except TypeError:
        return f"{name}({', '.join(parameters.parameters)})"
    return None
