"""The environment, data sets, and forked workers."""

import multiprocessing
import subprocess

import numpy as np
import pytest

import outflank
from outflank import Book, Engine, Game, Position

PROBLEM = "X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O"
WIPE_OUT = "f5d6c5f6e7f4g5e6e3"


@pytest.mark.parametrize("idle_move", [0, outflank.PASS, -1, 256 + 19])
def test_steps_follow_the_games_and_reward_the_last_move_once(games, idle_move):
    games = [*games, Game.parse(WIPE_OUT)]
    courses = [game.positions() for game in games]
    boards = outflank.bitboards([Position()] * len(games))
    for turn in range(max(len(game.moves) for game in games) + 1):
        moves = [outflank.MOVES.index(game.moves[turn]) if turn < len(game.moves) else idle_move for game in games]
        boards, rewards, done = outflank.step(boards, moves)
        expected = [course[min(turn + 1, len(course) - 1)] for course in courses]
        np.testing.assert_array_equal(boards, outflank.bitboards(expected))
        assert done.tolist() == [position.is_over for position in expected]
        assert rewards.tolist() == [
            np.sign(game.result) * (-1) ** turn * (len(game.moves) == turn + 1) for game in games
        ]
    assert done.all() and (rewards.dtype, boards.flags.c_contiguous) == (np.float32, True)


def test_a_game_in_progress_needs_a_legal_move():
    for move, cause in [(0, "a1 is not legal"), (64, "Black cannot pass"), (-1, "a move's"), (256 + 19, "a move's")]:
        with pytest.raises(ValueError, match=f"row 1: {cause}"):
            outflank.step([WIPE_OUT, ""], [move, move])
    with pytest.raises(ValueError, match="1 boards but 2 moves"):
        outflank.step([""], [19, 19])
    assert [array.shape for array in outflank.step([], [])] == [(0, 2), (0,), (0,)]


def test_positions_are_those_of_the_games_with_their_stored_values(program, tmp_path):
    path = tmp_path / "own.games"
    command = [program, "train", "games", "--games=6", "--depth=1", "--exact=4", "--threads=1", f"--out={path}"]
    subprocess.run(command, check=True, capture_output=True)
    rows = [
        (position, outflank.MOVES.index(move), value, game.result * (1 if position.side_to_move == "black" else -1))
        for game in outflank.read_games(path)
        for position, move, value in zip(game.positions()[:-1], game.moves, game.values, strict=True)
        if move != "pass"
    ]
    boards, moves, values, results = zip(*rows, strict=True)
    found = outflank.positions(tmp_path)
    for column, expected in zip(
        found, [outflank.bitboards(boards), moves, np.array(values, np.float32), results], strict=True
    ):
        np.testing.assert_array_equal(column, expected)
    assert np.isfinite(found.values).sum() > 200


def test_duplicates_by_symmetry_can_go_and_what_is_unknown_is_nan(tmp_path):
    (tmp_path / "games.txt").write_text("f5d6c3\ne6f4c3c4\n")
    (tmp_path / "problem.obf").write_text(f"{PROBLEM}; H2:-16; D1:+2;\n")
    assert len(outflank.positions(str(tmp_path)).boards) == 8
    unique = outflank.positions(sorted(tmp_path.iterdir()), unique=True)
    np.testing.assert_array_equal(unique.boards, outflank.bitboards(["", "f5", "f5d6", "e6f4c3", PROBLEM]))
    assert unique.moves.tolist() == [*map(outflank.MOVES.index, ["f5", "d6", "c3", "c4"]), -1]
    np.testing.assert_array_equal(unique.values, [np.nan] * 4 + [2])
    assert np.isnan(unique.results).all() and outflank.positions([]).boards.shape == (0, 2)
    with pytest.raises(FileNotFoundError, match="missing"):
        outflank.positions([tmp_path, tmp_path / "missing"])


def in_forks(work, count=2):
    """What `work` returns in each of so many forked processes, which run at the same time."""
    context = multiprocessing.get_context("fork")
    answers, start = context.Queue(), context.Barrier(count)

    def run():
        start.wait()
        try:
            answers.put(work())
        except Exception as error:
            answers.put(repr(error))

    workers = [context.Process(target=run) for _ in range(count)]
    for worker in workers:
        worker.start()
    found = [answers.get(timeout=60) for _ in workers]
    for worker in workers:
        worker.join()
    return found


@pytest.mark.parametrize("seed", [None, 1])
def test_forked_workers_make_choices_of_their_own(seed):
    engine = Engine(hash=1, seed=seed)

    def choices():
        return " ".join(engine.search("f5d6", level=0).move for _ in range(30))

    streams = [*in_forks(choices), choices()]
    assert len(set(streams)) == 3 and all(set(stream.split()) <= set(Position("f5d6").moves()) for stream in streams)


def test_forked_workers_share_a_book_file(program, tmp_path):
    subprocess.run([program, "book", "convert", "built-in", "--to=outflank", f"--out={tmp_path / 'book'}"], check=True)
    book, line = Book(tmp_path / "book"), Game(moves=Book().moves("")[0].pv).positions()
    expected = [book.moves(position) for position in line]
    assert (
        in_forks(lambda: all([book.moves(position) for position in line] == expected for _ in range(5))) == [True] * 2
    )


def test_a_reader_starts_afresh_in_each_fork_or_says_that_it_cannot(games, tmp_path):
    (tmp_path / "games").write_text("".join(f"{game}\n" for game in games))
    reader = outflank.read_games(tmp_path / "games")
    assert in_forks(lambda: len(list(reader))) == [len(games)] * 2
    assert next(reader).moves == games[0].moves
    assert all("forked process" in answer for answer in in_forks(lambda: next(reader)))
