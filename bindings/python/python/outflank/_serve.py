"""A Python function as an engine."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable
from typing import SupportsIndex

from outflank._native import Position, UgiAdapter


def serve(choose: Callable[[Position], str | SupportsIndex], *, name: str = "Python") -> None:
    """Speaks UGI on stdin and stdout until `quit` or the end of the input, with the moves that `choose` returns.

    `choose` gets a position that has a square to play, and returns a move's name or the number of its column. What it
    prints goes to stderr. An illegal move raises `ValueError`.
    """
    adapter, replies = UgiAdapter(name), sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin.buffer:
            reply = adapter.answer(line, choose)
            if reply is None:
                return
            print(reply, end="", file=replies, flush=True)
