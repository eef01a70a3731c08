"""`step` beside OpenSpiel on the same random games, and `positions`. Times are CPU times, the least of some runs.

python benches/training.py [FILE_OF_GAMES]
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]
from numpy.typing import NDArray

import outflank

GAMES = 4096
RUNS = 5


def least_seconds(work: Callable[[], object]) -> float:
    def timed() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(timed() for _ in range(RUNS))


def random_games() -> NDArray[np.intp]:
    """A row of moves for each turn, with -1 for the games that are over."""
    chance, boards, turns = np.random.default_rng(1), outflank.bitboards([outflank.Position()] * GAMES), []
    while (legal := outflank.legal_moves(boards)).any():
        turns.append(np.where(legal.any(axis=1), (chance.random(legal.shape) + legal).argmax(axis=1), -1))
        boards, _, _ = outflank.step(boards, turns[-1])
    return np.array(turns)


def ours(start: NDArray[np.uint64], turns: NDArray[np.intp], with_masks: bool) -> None:
    boards = start
    for moves in turns:
        if with_masks:
            outflank.legal_moves(boards)
        boards, _, _ = outflank.step(boards, moves)


def open_spiel(games: list[list[int]], with_masks: bool) -> None:
    rules = pyspiel.load_game("othello")
    for moves in games:
        state = rules.new_initial_state()
        for move in moves:
            if with_masks:
                state.legal_actions_mask()
            state.apply_action(move)
            if state.is_terminal():
                state.returns()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", help="a file of games to time `positions` on")
    path = parser.parse_args().games
    turns, start = random_games(), outflank.bitboards([outflank.Position()] * GAMES)
    games = [moves[moves >= 0].tolist() for moves in turns.T]
    millions = (turns >= 0).sum() / 1e6
    for with_masks, title in [(False, "step"), (True, "legal_moves and step")]:
        own = millions / least_seconds(partial(ours, start, turns, with_masks))
        other = millions / least_seconds(partial(open_spiel, games, with_masks))
        print(f"{title}: {own:.2f} million steps a second, and OpenSpiel {other:.2f}")
    if path:
        millions = len(outflank.positions(path).boards) / 1e6
        for unique in (False, True):
            seconds = least_seconds(partial(outflank.positions, path, unique=unique))
            print(f"positions, unique={unique}: {seconds / millions:.2f} s a million, over {millions:.2f} million")


if __name__ == "__main__":
    main()
