"""Labels every position of some games with the scores of its moves, on a Dask cluster.

    python label_with_dask.py games.pgn labels.npz --depth 8 [--scheduler tcp://HOST:8786]

Each worker needs the outflank package. With no scheduler, a cluster of local processes is started.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np
from dask.distributed import Client
from numpy.typing import NDArray

import outflank


def distinct_boards(games: Path) -> NDArray[np.uint64]:
    """One of each position that has a move, whatever its orientation."""
    positions = (position for game in outflank.read_games(games, errors="skip") for position in game.positions())
    boards = outflank.bitboards(position.canonical() for position in positions if not position.is_over)
    return np.unique(boards, axis=0)


def label(client: Client, boards: NDArray[np.uint64], depth: int, rows_per_task: int) -> NDArray[np.float32]:
    """A row's scores do not depend on the other rows, so any division into tasks gives the same labels."""
    chunks = np.split(boards, range(rows_per_task, len(boards), rows_per_task))
    # Dask runs a task on each of a worker's threads, so each task keeps to one.
    tasks = client.map(outflank.score_moves, chunks, depth=depth, threads=1)
    return np.concatenate([task.result() for task in tasks])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", type=Path, help="a file in any format")
    parser.add_argument("out", type=Path, help="a new .npz file, for the arrays boards and scores")
    parser.add_argument("--depth", type=int, default=8)
    parser.add_argument("--rows-per-task", type=int, default=1000)
    parser.add_argument("--scheduler", help="the address of a running cluster")
    parser.add_argument("--workers", type=int, help="local processes [default: one for each core]")
    arguments = parser.parse_args()
    if arguments.out.suffix != ".npz" or arguments.out.exists() or not arguments.out.parent.is_dir():
        parser.error(f"{arguments.out} has to be a new .npz file in a folder that exists")
    if min(arguments.depth, arguments.rows_per_task) < 1:
        parser.error("--depth and --rows-per-task are from 1 up")

    boards = distinct_boards(arguments.games)
    local = {"n_workers": arguments.workers, "threads_per_worker": 1, "dashboard_address": None}
    with Client(arguments.scheduler, **({} if arguments.scheduler else local)) as client:
        scores = label(client, boards, arguments.depth, arguments.rows_per_task)
        print(f"{len(boards)} positions labelled by {len(client.nthreads())} workers")
    np.savez_compressed(arguments.out, boards=boards, scores=scores)


if __name__ == "__main__":
    main()
