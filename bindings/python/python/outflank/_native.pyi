from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Literal, SupportsIndex, TypeAlias, final

from outflank._records import Color, Continuation, Game, Limits, Line, Review, SearchResult

__all__ = [
    "Book",
    "Database",
    "Engine",
    "GameReader",
    "Position",
    "UgiAdapter",
    "__version__",
    "before_fork",
    "check_boards",
    "evaluate",
    "game_positions",
    "in_forked_child",
    "legal_moves",
    "opening_name",
    "parse_game",
    "play_moves",
    "positions",
    "read_games",
    "score_moves",
    "step",
    "symmetries",
    "write_game",
]

_Path: TypeAlias = str | PathLike[str]
_Move: TypeAlias = str | SupportsIndex

__version__: str

@final
class Position:
    def __new__(cls, text: str = "") -> Position: ...
    @staticmethod
    def from_bitboards(mover: SupportsIndex, opponent: SupportsIndex, side_to_move: Color = "black") -> Position: ...
    def moves(self) -> list[str]: ...
    def play(self, move: _Move, /) -> Position: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def must_pass(self) -> bool: ...
    @property
    def side_to_move(self) -> Color: ...
    @property
    def bitboards(self) -> tuple[int, int]: ...
    @property
    def discs(self) -> tuple[int, int]: ...
    @property
    def empties(self) -> int: ...
    @property
    def result(self) -> int | None: ...
    def symmetries(self) -> list[Position]: ...
    def canonical(self) -> Position: ...
    def diagram(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Engine:
    def __new__(
        cls,
        threads: int | None = 1,
        hash: int = 64,
        *,
        weights: _Path | None = None,
        selectivity: bool = True,
        seed: int | None = None,
    ) -> Engine: ...
    def search(
        self,
        position: Position | str,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: float | None = None,
        multipv: int | Literal["all"] = 1,
        moves: Sequence[_Move] | None = None,
        level: float | None = None,
        variety: float | None = None,
        progress: Callable[[SearchResult], object] | None = None,
    ) -> SearchResult: ...
    def solve(
        self,
        position: Position | str,
        *,
        wld: bool = False,
        multipv: int | Literal["all"] = 1,
        moves: Sequence[_Move] | None = None,
        progress: Callable[[SearchResult], object] | None = None,
    ) -> SearchResult: ...
    def review(
        self,
        game: Game | str,
        *,
        depth: int | None = None,
        effort: float | None = None,
        exact: int | None = None,
        skip: int | None = None,
        book: Book | bool | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Review: ...
    def evaluate(self, position: Position | str) -> float: ...
    def clear(self) -> None: ...

@final
class GameReader:
    def __iter__(self) -> GameReader: ...
    def __next__(self) -> Game: ...

@final
class Book:
    def __new__(cls, path: _Path | None = None) -> Book: ...
    def moves(self, position: Position | str) -> list[Line]: ...
    def departure(self, game: Game | str) -> int | None: ...
    def __len__(self) -> int: ...

@final
class Database:
    def __new__(
        cls,
        games: _Path | Iterable[Game | str | PathLike[str] | GameReader],
        *,
        format: str | None = None,
        encoding: str | None = None,
        side: Color | Literal["parity"] | None = None,
    ) -> Database: ...
    def explore(
        self, position: Position | str, *, engine: Engine | None = None, depth: int | None = None
    ) -> list[Continuation]: ...
    def __len__(self) -> int: ...

@final
class UgiAdapter:
    def __new__(cls, name: str) -> UgiAdapter: ...
    def answer(self, line: bytes, choose: Callable[[Position, Limits], _Move]) -> str | None: ...

def read_games(
    path: _Path,
    *,
    errors: Literal["raise", "skip"] = "raise",
    format: str | None = None,
    encoding: str | None = None,
    side: Color | Literal["parity"] | None = None,
) -> GameReader: ...
def opening_name(game: Game | Position | str) -> str | None: ...
def parse_game(game: str) -> Game: ...
def game_positions(game: Game) -> list[Position]: ...
def write_game(game: Game, format: str) -> str: ...
def check_boards(boards: bytes) -> None: ...
def legal_moves(boards: bytes) -> bytearray: ...
def play_moves(boards: bytes, moves: bytes) -> bytearray: ...
def step(boards: bytes, moves: bytes) -> bytearray: ...
def evaluate(boards: bytes, weights: _Path | None) -> bytearray: ...
def symmetries(boards: bytes) -> bytearray: ...
def score_moves(
    boards: bytes, depth: int | None, exact: bool, threads: int | None, hash: int, weights: _Path | None
) -> bytearray: ...
def positions(
    paths: Sequence[_Path], unique: bool, errors: str, format: str | None, encoding: str | None, side: str | None
) -> list[bytearray]: ...
def before_fork() -> None: ...
def in_forked_child() -> None: ...
