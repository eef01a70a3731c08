"""Plays a batch of games at once against a level, with either colour. Put your own model in the place of `policy`."""

import argparse

import numpy as np
from numpy.typing import NDArray

import outflank


def policy(boards: NDArray[np.uint64], chance: np.random.Generator) -> NDArray[np.intp]:
    """A random legal move on each board. What it gives for a finished game does not matter."""
    logits = chance.random((len(boards), len(outflank.MOVES)))
    return np.asarray(np.where(outflank.legal_moves(boards), logits, -np.inf).argmax(axis=1))


def reply(engine: outflank.Engine, board: NDArray[np.uint64], level: float) -> int:
    move = engine.search(outflank.Position.from_bitboards(board[0], board[1]), level=level).move
    return outflank.MOVES.index(move or "pass")


def play(games: int, level: float, seed: int) -> NDArray[np.float32]:
    """The policy's reward in each game. It has Black in every second one."""
    engine, chance = outflank.Engine(hash=1, seed=seed), np.random.default_rng(seed)
    boards = outflank.bitboards([outflank.Position()] * games)
    own_turn, done = np.arange(games) % 2 == 0, np.zeros(games, np.bool_)
    returns = np.zeros(games, np.float32)
    while not done.all():
        moves = np.zeros(games, np.intp)
        moves[own_turn] = policy(boards[own_turn], chance)
        moves[~own_turn] = [reply(engine, board, level) for board in boards[~own_turn]]
        boards, rewards, done = outflank.step(boards, moves)
        returns += np.where(own_turn, rewards, -rewards)
        own_turn = ~own_turn
    return returns


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=256, help="how many games are played at once")
    parser.add_argument("--level", type=float, default=1, help="the opponent's level, from 0 to 10")
    parser.add_argument("--seed", type=int, default=1, help="the seed of both sides' choices")
    arguments = parser.parse_args()
    returns = play(arguments.games, arguments.level, arguments.seed)
    print(f"{(returns > 0).sum()} wins, {(returns == 0).sum()} draws, {(returns < 0).sum()} losses")
