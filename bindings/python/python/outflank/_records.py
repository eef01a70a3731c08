"""Games and results, as plain data. Fields are those of the JSON output, but a board is a `Position`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from outflank import _native
from outflank._native import Position

Certainty = Literal["estimate", "probable", "exact"]
Color = Literal["black", "white"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """A start position and the moves played from it, with what its file says about it."""

    start: Position = field(default_factory=Position)
    moves: list[str] = field(default_factory=list)
    """Passes included."""
    values: list[float | None] = field(default_factory=list)
    """The mover's own value at each move, or None. The list is empty if the file has no values."""
    comment: str | None = None
    """The remark before the first move."""
    comments: dict[int, str] = field(default_factory=dict)
    """Remarks on moves, by their index in `moves`."""
    variations: dict[int, list[Game]] = field(default_factory=dict)
    """By a move's index, the lines that could be played in its place. Each starts from the position before it."""
    black: str | None = None
    white: str | None = None
    event: str | None = None
    date: str | None = None
    result: int | None = None
    """Black's lead in discs. For an unfinished game it is what the file states."""
    winner: Color | None = None
    ending: Literal["normal", "resignation", "time", "agreement", "forfeit"] | None = None
    scores: dict[str | None, int] = field(default_factory=dict)
    """A problem file's exact scores for moves in the last position, and under None for the position itself."""
    dealt: int = 0
    """How many of the first moves, not counting passes, were dealt. A review does not blame them."""

    @staticmethod
    def parse(text: str) -> Game:
        """Reads a transcript, or a board string and any moves after it. Passes may be left out."""
        return _native.parse_game(text)

    @property
    def position(self) -> Position:
        """The position after the last move."""
        return self.positions()[-1]

    def positions(self) -> list[Position]:
        """The position before each move, and then the last one."""
        return _native.game_positions(self)

    def to_text(self, format: str) -> str:
        """The game in a format of `convert --to`, such as "sgf". With a line break after each, texts make a file."""
        return _native.write_game(self, format)

    def __str__(self) -> str:
        return self.to_text("transcript")

    def _repr_svg_(self) -> str:
        return self.to_text("svg")


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """A move's score, and the play that leads to it."""

    move: str | None
    """None once the game is over."""
    score: float | None
    """None if `wld` has proved only a bound."""
    outcome: Literal["win", "draw", "loss"] | None
    """Only with `wld`."""
    certainty: Certainty
    depth: int
    pv: list[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchResult(Line):
    """The best line of a search, or the chosen one at a level, and what the search took."""

    board: Position
    nodes: int
    time_ms: int
    lines: list[Line]
    """One for each of the `multipv` best moves."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """One move, judged. Scores are for the side that played it."""

    ply: int
    """From 1, passes included."""
    number: int | None
    """As people count, without passes."""
    color: Color
    board: Position
    move: str
    score: float
    best: str
    best_score: float
    loss: float
    certainty: Certainty
    mistake: bool
    decisive: bool
    forced: bool
    """Whether it is among the moves that `skip` leaves without blame."""
    line: list[str]
    """The best move and the play expected after it."""
    refutation: list[str]
    """The move played and the play expected after it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """A game with a verdict on each move."""

    game: Game
    moves: list[Verdict]
    opening: str | None
    """The latest name that the game reached. `Book.departure` tells where it left a book."""
    black_loss: float
    white_loss: float
    decisive_ply: int | None
    nodes: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Continuation:
    """A move that was played from a position. Results are for the side that played it."""

    move: str
    equals: list[str]
    """The other moves that are equal to it by symmetry, and are counted with it."""
    games: int
    wins: int
    draws: int
    losses: int
    mean: float | None
    """The mean lead in discs."""
    score: float | None
    certainty: Certainty | None
    opening: str | None
    """The latest name reached with it. A position has no moves before it, so give a transcript to get those names."""
    recent: list[Game]
    """The latest games, turned so that they have this position and move."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """What a referee allows for one move. Times are in milliseconds, and None is no limit of that kind."""

    depth: int | None
    nodes: int | None
    movetime: int | None
    time_left: int | None
    """On the mover's clock, before this move."""
    increment: int
    """Added to the clock after each move."""
    moves_to_go: int | None
    """How many moves the clock has to last, if not the whole game."""
