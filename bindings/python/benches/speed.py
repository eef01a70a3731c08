"""Random games beside rust-reversi, and a batch beside the command line. Times are CPU times, the least of some runs.

python benches/speed.py path/to/outflank
"""

from __future__ import annotations

import argparse
import random
import resource
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import rust_reversi

import outflank

GAMES = 5000
RUNS = 3


def cpu_seconds() -> float:
    usages = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def compare(title: str, unit: str, count: int, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    """The two take turns, so that a busy machine slows both alike."""

    def timed(work: Callable[[], object]) -> float:
        start = cpu_seconds()
        work()
        return (cpu_seconds() - start) / count * 1e6

    own, other = map(min, zip(*((timed(ours), timed(theirs)) for _ in range(RUNS)), strict=True))
    print(f"{title}: {own:.1f} against {other:.1f} µs a {unit}, {own / other:.2f} times as long")


def our_games() -> None:
    choice = random.Random(1).choice
    for _ in range(GAMES):
        position = outflank.Position()
        while not position.is_over:
            position = position.play(choice(position.moves()))


def their_games() -> None:
    choice = random.Random(1).choice
    for _ in range(GAMES):
        board = rust_reversi.Board()
        while not board.is_game_over():
            if moves := board.get_legal_moves_vec():
                board.do_move(choice(moves))
            else:
                board.do_pass()


def random_positions(count: int, empties: int) -> list[outflank.Position]:
    choice = random.Random(empties).choice
    positions: list[outflank.Position] = []
    while len(positions) < count:
        position = outflank.Position()
        while position.empties > empties and not position.is_over:
            position = position.play(choice(position.moves()))
        if not position.is_over:
            positions.append(position)
    return positions


def compare_batch(program: Path, count: int, empties: int, depth: int | None, threads: int) -> None:
    """With no depth, the positions are solved."""
    positions = random_positions(count, empties)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "boards.obf")
        file.write_text("".join(f"{position}\n" for position in positions))
        task = ["analyze", f"--depth={depth}"] if depth else ["solve"]
        command = [str(program), *task, str(file), "--multipv=all", "--format=json", f"--threads={threads}"]
        compare(
            f"score_moves against {' '.join(task)}, {empties} empties, {threads} threads",
            "position",
            count,
            partial(outflank.score_moves, outflank.bitboards(positions), depth, exact=not depth, threads=threads),
            partial(subprocess.run, command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the outflank program, built as the package was")
    program = parser.parse_args().program
    compare("random games against rust-reversi", "game", GAMES, our_games, their_games)
    for threads in (1, 2):
        compare_batch(program, 100, 36, 8, threads)
        compare_batch(program, 100, 14, None, threads)


if __name__ == "__main__":
    main()
