"""The Outflank Othello engine: positions, searches, reviews, files of games, and batches on NumPy arrays.

A score is in discs for the side to move, with empty squares going to the winner.
"""

import os

from outflank import _native
from outflank._batch import (
    MOVES,
    PASS,
    SYMMETRY_COLUMNS,
    bitboards,
    evaluate,
    legal_moves,
    planes,
    play_moves,
    score_moves,
    step,
    symmetries,
)
from outflank._data_set import DataSet, positions
from outflank._native import Book, Database, Engine, GameReader, Position, __version__, opening_name, read_games
from outflank._records import Continuation, Game, Limits, Line, Review, SearchResult, Verdict
from outflank._serve import limits, serve

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_native.before_fork, after_in_child=_native.in_forked_child)

__all__ = [
    "MOVES",
    "PASS",
    "SYMMETRY_COLUMNS",
    "Book",
    "Continuation",
    "DataSet",
    "Database",
    "Engine",
    "Game",
    "GameReader",
    "Limits",
    "Line",
    "Position",
    "Review",
    "SearchResult",
    "Verdict",
    "__version__",
    "bitboards",
    "evaluate",
    "legal_moves",
    "limits",
    "opening_name",
    "planes",
    "play_moves",
    "positions",
    "read_games",
    "score_moves",
    "serve",
    "step",
    "symmetries",
]
