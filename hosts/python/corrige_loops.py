"""Compiles a program so that it reports the head of each loop. Every line keeps its number."""

from __future__ import annotations

import _ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Iterator

HOOK = "__corrige_loop__"
_count = 0


def compile_marked(source: str, path: str) -> CodeType:
    tree: Any = compile(source, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    for node in list(_walk(tree)):
        if isinstance(node, (_ast.While, _ast.For)) or _calls_itself(node):
            _mark(node)
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code


def _walk(root: Any) -> Iterator[Any]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting.extend(node)
        elif isinstance(node, _ast.AST):
            yield node
            waiting.extend(getattr(node, field, None) for field in node._fields)


def _calls_itself(node: Any) -> bool:
    return isinstance(node, _ast.FunctionDef) and any(
        isinstance(call, _ast.Call) and getattr(call.func, "id", getattr(call.func, "attr", "")) == node.name
        for call in _walk(node)
    )


def _mark(node: Any) -> None:
    global _count
    at: dict[str, Any] = {"lineno": node.lineno, "end_lineno": node.lineno, "col_offset": 0, "end_col_offset": 0}
    call = _ast.Call(_ast.Name(HOOK, _ast.Load(), **at), [_ast.Constant(_count, **at)], [], **at)
    first = node.body[0]
    has_docstring = isinstance(first, _ast.Expr) and isinstance(first.value, _ast.Constant)
    node.body.insert(int(has_docstring), _ast.Expr(call, **at))
    _count += 1
