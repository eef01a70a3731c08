"""The Outflank Othello engine: positions, searches, reviews, files of games, and batches on NumPy arrays.

A score is in discs for the side to move, with empty squares going to the winner.
"""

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
    symmetries,
)
from outflank._native import Book, Database, Engine, GameReader, Position, __version__, opening_name, read_games
from outflank._records import Continuation, Game, Line, Review, SearchResult, Verdict
from outflank._serve import serve

__all__ = [
    "MOVES",
    "PASS",
    "SYMMETRY_COLUMNS",
    "Book",
    "Continuation",
    "Database",
    "Engine",
    "Game",
    "GameReader",
    "Line",
    "Position",
    "Review",
    "SearchResult",
    "Verdict",
    "__version__",
    "bitboards",
    "evaluate",
    "legal_moves",
    "opening_name",
    "planes",
    "play_moves",
    "read_games",
    "score_moves",
    "serve",
    "symmetries",
]
