"""Tells a constant seed from one that changes between runs. In doubt, a seed is not constant."""

from __future__ import annotations

import corrige_channel as channel
import corrige_stack as stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast

_CHANGING = {"time", "datetime", "os", "uuid", "secrets", "id", "hash", "object", "threading", "timeit", "getstate"}
_verdicts: dict[tuple[int, int], bool] = {}


def judge(sources: list[str]) -> None:
    """Reports the seed being set if nothing could have changed it, or if the source spells it out."""
    for frame in stack.frames()[:1]:
        unit, line = spot = stack.unit_of(frame), frame.f_lineno
        if channel.play.has_asked or not _CHANGING.isdisjoint(stack.names):
            if spot not in _verdicts:
                _verdicts[spot] = _is_spelt_out(sources[unit], line)
            if not _verdicts[spot]:
                return
        channel.report(b"S %d %d" % spot)


def _is_spelt_out(source: str, line: int) -> bool:
    import ast

    nodes = list(ast.walk(ast.parse(source)))
    seeds = [
        argument
        for call in nodes
        if isinstance(call, ast.Call)
        and call.lineno <= line <= (call.end_lineno or line)
        and getattr(call.func, "attr", getattr(call.func, "id", "")) in ("seed", "Random")
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)][:1]
    ]
    return bool(seeds) and all(_is_constant(seed, nodes) for seed in seeds)


def _is_constant(value: ast.AST, nodes: list[ast.AST]) -> bool:
    """Whether `value` is a literal, or a name that is only ever given a literal."""
    import ast

    if not isinstance(value, ast.Name):
        literal = (ast.Constant, ast.UnaryOp, ast.BinOp, ast.unaryop, ast.operator)
        return all(isinstance(part, literal) for part in ast.walk(value))
    bindings = [
        node
        for node in nodes
        if (isinstance(node, ast.Name) and node.id == value.id and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.arg) and node.arg == value.id)
    ]
    return len(bindings) == 1 and any(
        isinstance(node, ast.Assign) and bindings[0] in node.targets and _is_constant(node.value, []) for node in nodes
    )
