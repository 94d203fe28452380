"""Makes the grader decide every draw of the `random` module and of what is built on it."""

from __future__ import annotations

import os
import random
from math import floor
from sys import _getframe

import corrige_stack as stack
from corrige_channel import draw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_WIDEST = 1 << 62
_real: dict[str, Any] = dict(vars(random.Random))
_real_urandom = os.urandom


def _integer(low: int, count: int) -> int:
    if count < _WIDEST and -_WIDEST < low < _WIDEST:
        offset = floor(draw(low, count, _getframe(2)) * count)
        return low + (offset if offset < count else count - 1)
    return low + (int(draw(0, 0, _getframe(1)) * _WIDEST) * count >> 62)


class _Decided:
    """The methods that replace those of `random.Random`. Odd arguments go to the real ones, for their errors."""

    def random(self) -> float:
        return draw(0, 0, _getframe(1))

    def _randbelow(self, n: int) -> int:
        if n <= 0:
            raise IndexError("Cannot choose from an empty sequence")
        return _integer(0, n)

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return _integer(0, 1 << k)

    def randint(self, a: Any, b: Any) -> Any:
        if type(a) is int and type(b) is int and a <= b:
            return _integer(a, b - a + 1)
        return _real["randint"](self, a, b)

    def randrange(self, start: Any, stop: Any = None, step: Any = 1) -> Any:
        if type(start) is int and type(stop) is int and step == 1 and start < stop:
            return _integer(start, stop - start)
        return _real["randrange"](self, start, stop, step)

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> Any:
        if weights is None and cum_weights is None and len(population):
            return [population[_integer(0, len(population))] for _ in range(k)]
        return _real["choices"](self, population, weights, cum_weights=cum_weights, k=k)

    def sample(self, population: Any, k: int, **options: Any) -> Any:
        # The real one draws again on a repeat, which never ends while the grader gives one share.
        if options or not isinstance(population, (list, tuple, range, str)) or not 0 <= k <= len(population):
            return _real["sample"](self, population, k, **options)
        moved: dict[int, int] = {}
        chosen = []
        for left in range(len(population), len(population) - k, -1):
            index = _integer(0, left)
            chosen.append(population[moved.get(index, index)])
            moved[index] = moved.get(left - 1, left - 1)
        return chosen

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        # Tukey's approximation of the normal quantile, which needs a single draw.
        share = draw(0, 0, _getframe(1))
        return float(mu + sigma * 4.91 * (share**0.14 - (1 - share) ** 0.14))

    normalvariate = gauss


def _urandom(size: int) -> bytes:
    """A few bytes are a draw; more are a key or a seed."""
    if 0 < size <= 4 and stack.frames():
        return _integer(0, 256**size).to_bytes(size, "big")
    return _real_urandom(size)


def install(on_seed: Callable[[], None]) -> None:
    def seed(self: object, a: object = None, version: int = 2) -> None:
        if a is not None:
            on_seed()

    for name, method in [*vars(_Decided).items(), ("seed", seed)]:
        if not name.startswith("__"):
            setattr(random.Random, name, method)
    shared = random.Random()
    vars(random).update({name: getattr(shared, name) for name in random.__all__ if hasattr(shared, name)})
    vars(random).update(SystemRandom=random.Random)
    vars(os).update(urandom=_urandom)
