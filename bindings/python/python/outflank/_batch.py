"""Many positions at once, as rows of (mover, opponent) bitboards.

Wherever a row stands for moves, it has a column for each square from a1 along the rows to h8, and one for the pass.
"""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Sequence
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from outflank import _native
from outflank._native import Position

Boards: TypeAlias = NDArray[np.integer[Any]] | Iterable[Position | str | Sequence[int]]

PASS: Final = 64
"""The column of the pass."""
MOVES: Final = (*(column + row for row in "12345678" for column in "abcdefgh"), "pass")
"""The name of each column."""
_STEP: Final = np.dtype([("board", np.uint64, 2), ("reward", np.int8), ("done", np.bool_)])


def _pair(row: int, board: Position | str | Sequence[int]) -> tuple[int, int]:
    try:
        if isinstance(board, Position):
            return board.bitboards
        if isinstance(board, str):
            return Position(board).bitboards
        mover, opponent = board
        return Position.from_bitboards(operator.index(mover), operator.index(opponent)).bitboards
    except (TypeError, ValueError) as error:
        raise ValueError(f"row {row}: {error}") from None


def _rows(boards: Boards) -> NDArray[np.uint64]:
    """The boards in the right shape and type. Overlaps are left to the native code."""
    if isinstance(boards, str | Position):
        raise ValueError("boards must be an array or a list, not one position")
    if not hasattr(boards, "__array__"):
        # Left to itself, NumPy would round a mixture of large and small integers to floats.
        return np.array([_pair(row, board) for row, board in enumerate(boards)], np.uint64).reshape(-1, 2)
    array = np.asarray(boards)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(f"boards must have the shape (N, 2), not {array.shape}")
    if array.dtype.kind not in "iu" or array.dtype.itemsize != 8:
        raise ValueError(f"boards must be uint64, not {array.dtype}")
    if array.dtype.kind == "i" and (negative := (array < 0).any(axis=1)).any():
        raise ValueError(f"row {negative.argmax()}: a bitboard is negative; for its bits, use .view(numpy.uint64)")
    return array.astype(np.uint64, copy=False)


def _columns(moves: ArrayLike) -> bytes:
    """A byte for each move. Numbers out of range stay so, and are left to the native code."""
    columns = np.asarray(moves)
    if columns.ndim != 1 or (columns.size and columns.dtype.kind not in "iu"):
        raise ValueError(f"moves must be integers in the shape (N,), not {columns.dtype} in the shape {columns.shape}")
    return np.where((columns < 0) | (columns > PASS), PASS + 1, columns).astype(np.uint8).tobytes()


def bitboards(boards: Boards) -> NDArray[np.uint64]:
    """Positions, their texts or pairs of integers as a checked (N, 2) array."""
    rows = _rows(boards)
    _native.check_boards(rows.tobytes())
    return rows


def score_moves(
    boards: Boards,
    depth: int | None = None,
    *,
    exact: bool = False,
    threads: int | None = None,
    hash: int = 64,
    weights: str | os.PathLike[str] | None = None,
) -> NDArray[np.float32]:
    """The score of every move, (N, 65), with NaN where a move is illegal.

    It searches to `depth`, which is 12 unless given, or with `exact` to the end. `threads` defaults to every core, and
    `hash` is the megabytes of table that they share. A row's scores do not depend on the other rows.
    """
    scores = _native.score_moves(_rows(boards).tobytes(), depth, exact, threads, hash, weights)
    return np.frombuffer(scores, np.float32).reshape(-1, PASS + 1)


def legal_moves(boards: Boards) -> NDArray[np.bool_]:
    """Which moves are legal, (N, 65). The row of a finished game has none."""
    return np.frombuffer(_native.legal_moves(_rows(boards).tobytes()), np.bool_).reshape(-1, PASS + 1)


def play_moves(boards: Boards, moves: ArrayLike) -> NDArray[np.uint64]:
    """The boards after one move each, (N, 2), with the other side as the mover. A move is the number of its column."""
    return np.frombuffer(_native.play_moves(_rows(boards).tobytes(), _columns(moves)), np.uint64).reshape(-1, 2)


def step(boards: Boards, moves: ArrayLike) -> tuple[NDArray[np.uint64], NDArray[np.float32], NDArray[np.bool_]]:
    """Plays one move on each board. Returns the next boards (N, 2), the rewards (N,) and which games are over (N,).

    The reward is for the side that moved: 1, 0 or -1 if that move ended the game in its win, a draw or its loss, and
    otherwise 0. A forced pass is a move like any other, so the sides always take turns. A finished game stays as it
    is, with the reward 0, whatever move it is given.
    """
    rows = np.frombuffer(_native.step(_rows(boards).tobytes(), _columns(moves)), _STEP)
    return rows["board"].copy(), rows["reward"].astype(np.float32), rows["done"].copy()


def evaluate(boards: Boards, *, weights: str | os.PathLike[str] | None = None) -> NDArray[np.float32]:
    """The value of each board for its mover with no search, (N,)."""
    return np.frombuffer(_native.evaluate(_rows(boards).tobytes(), weights), np.float32)


def symmetries(boards: Boards) -> NDArray[np.uint64]:
    """The eight rotations and reflections of each board, (N, 8, 2), starting with the board itself."""
    return np.frombuffer(_native.symmetries(_rows(boards).tobytes()), np.uint64).reshape(-1, 8, 2)


def planes(boards: Boards) -> NDArray[np.uint8]:
    """The mover's and the opponent's discs as ones, (N, 2, 8, 8), indexed by row and then by column."""
    rows = np.ascontiguousarray(bitboards(boards), "<u8")
    return np.unpackbits(rows.view(np.uint8), bitorder="little").reshape(-1, 2, 8, 8)


def _symmetry_columns() -> NDArray[np.intp]:
    lone_discs = symmetries([(1 << square, 0) for square in range(PASS)])[:, :, 0]
    columns = np.column_stack([lone_discs.T.argsort(axis=1), np.full(8, PASS)])
    columns.flags.writeable = False
    return columns


SYMMETRY_COLUMNS: Final = _symmetry_columns()
"""(8, 65). `scores[:, SYMMETRY_COLUMNS]` are the scores of `symmetries(boards)`."""
