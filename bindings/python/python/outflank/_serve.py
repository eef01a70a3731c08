"""A Python function as an engine."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable
from contextvars import ContextVar
from typing import SupportsIndex

from outflank._native import Position, UgiAdapter
from outflank._records import Limits

_LIMITS: ContextVar[Limits] = ContextVar("limits")


def serve(choose: Callable[[Position], str | SupportsIndex], *, name: str = "Python") -> None:
    """Speaks UGI on stdin and stdout until `quit` or the end of the input, with the moves that `choose` returns.

    `choose` gets a position that has a square to play, and returns a move's name or the number of its column. It can
    call `limits()`, and what it prints goes to stderr. An illegal move raises `ValueError`.
    """

    def choose_within(position: Position, given: Limits) -> str | SupportsIndex:
        token = _LIMITS.set(given)
        try:
            return choose(position)
        finally:
            _LIMITS.reset(token)

    adapter, replies = UgiAdapter(name), sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin.buffer:
            reply = adapter.answer(line, choose_within)
            if reply is None:
                return
            print(reply, end="", file=replies, flush=True)


def limits() -> Limits:
    """The time and the limits of the move that `serve` is asking for. At any other time it raises `RuntimeError`."""
    given = _LIMITS.get(None)
    if given is None:
        raise RuntimeError("only a function that serve() is calling has limits")
    return given
