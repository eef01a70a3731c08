"""Files of games as arrays to train on."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from outflank import _native
from outflank._records import Color


class DataSet(NamedTuple):
    """A row for each position. Values and results are in discs for the side to move, and NaN where unknown."""

    boards: NDArray[np.uint64]
    """(N, 2), each row (mover, opponent)."""
    moves: NDArray[np.int8]
    """The column of the move played, or -1 for a position that is not from a game."""
    values: NDArray[np.float32]
    """What the file says that the position is worth."""
    results: NDArray[np.float32]
    """The lead at the end of the game, unless it ended off the board."""


def positions(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    unique: bool = False,
    errors: Literal["raise", "skip"] = "raise",
    format: str | None = None,
    encoding: str | None = None,
    side: Color | Literal["parity"] | None = None,
) -> DataSet:
    """The position before each move but a pass, in the main lines of these files and folders.

    With `unique`, only the first is kept of those that are equal by symmetry. The other arguments are those of
    `read_games`.
    """
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    boards, moves, values, results = _native.positions(listed, unique, errors, format, encoding, side)
    return DataSet(
        np.frombuffer(boards, np.uint64).reshape(-1, 2),
        np.frombuffer(moves, np.int8),
        np.frombuffer(values, np.float32),
        np.frombuffer(results, np.float32),
    )
