import multiprocessing
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from outflank import Book, Engine, Position

# White wins by 2, and loses by 16 with h2.
ENDING = Position("X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O")
WIPE_OUT = "f5d6c5f6e7f4g5e6e3"


def test_a_result_has_the_values_of_the_json_output(command_line):
    (printed,) = command_line("analyze", "f5d6", "--depth=6", "--multipv=2", "--threads=1", "--hash=1")
    result = Engine(hash=1).search("f5d6", depth=6, multipv=2)
    for field in ["move", "score", "certainty", "depth", "pv"]:
        assert getattr(result, field) == printed[field]
        assert [getattr(line, field) for line in result.lines] == [line[field] for line in printed["lines"]]
    assert (result.nodes, str(result.board)) == (printed["nodes"], printed["board"])
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("threads", [1, 2])
def test_a_solve_is_exact_and_a_bound_is_no_score(threads):
    engine = Engine(threads)
    result = engine.solve(ENDING)
    assert (result.score, result.certainty) == (2, "exact")
    assert Position(f"{ENDING} {' '.join(result.pv)}").result == -2
    assert engine.solve(ENDING, moves=["h2"]).score == -16
    lost = engine.solve(ENDING, moves=["h2"], wld=True)
    assert (lost.score, lost.outcome) == (None, "loss")


def test_passes_and_finished_games_have_answers(positions):
    passing = next(position for position in positions if position.must_pass)
    assert Engine().search(passing, depth=2).move == "pass"
    over = Engine().search(WIPE_OUT)
    assert (over.move, over.score, over.pv, over.lines) == (None, -64, [], [])


def test_each_limit_ends_a_search():
    engine = Engine()
    assert engine.search("f5").depth == 12
    assert engine.search("f5", nodes=5000).nodes < 50_000
    assert engine.search("f5", movetime=20).certainty == "estimate"
    assert len(engine.search("f5", depth=1, multipv="all").lines) == 3


def test_a_seed_fixes_the_choices_of_a_level():
    def choices(seed):
        engine = Engine(seed=seed)
        return [engine.search("f5d6", level=1).move for _ in range(30)]

    assert choices(1) == choices(1) != choices(2)


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_comes_on_the_calling_thread_and_its_exception_ends_the_search(threads):
    engine, seen = Engine(threads), []

    def note(result):
        seen.append((result.depth, threading.get_ident()))
        if result.depth >= 3:
            raise LookupError("enough")

    with pytest.raises(LookupError, match="enough"):
        engine.solve(Position(), progress=note)
    assert seen[0][0] == 1 and {thread for _, thread in seen} == {threading.get_ident()}
    with pytest.raises(RuntimeError, match="its own search"):
        engine.solve(Position(), progress=lambda _: engine.clear())
    assert engine.solve(ENDING).score == 2


def test_threads_that_share_an_engine_take_turns():
    with ThreadPoolExecutor(4) as pool:
        assert {result.score for result in pool.map(Engine().solve, [ENDING] * 40)} == {2}


@pytest.mark.filterwarnings("ignore:.*fork.*")
def test_an_engine_with_threads_survives_a_fork():
    engine = Engine(threads=2)
    engine.search("f5", depth=10)
    child = multiprocessing.get_context("fork").Process(target=lambda: engine.search("f5d6", depth=12), daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_review_has_the_values_of_the_json_output(command_line, games):
    (printed,) = command_line("review", str(games[0]), "--depth=2", "--exact=8", "--threads=2")
    shares = []
    review = Engine(hash=1).review(games[0], depth=2, exact=8, progress=shares.append)
    assert shares and shares == sorted(shares) and review.game == games[0]
    for field in ["black_loss", "white_loss", "decisive_ply"]:
        assert getattr(review, field) == printed[field]
    for field in ["ply", "number", "color", "move", "best", "score", "best_score", "loss", "certainty", "mistake"]:
        assert [getattr(move, field) for move in review.moves] == [move[field] for move in printed["moves"]]


def test_a_review_has_the_built_in_book_unless_it_is_told_otherwise():
    scores = [Engine().review("f5d6", depth=1, book=book).moves[0].score for book in [None, Book(), False]]
    assert scores[0] == scores[1] == Book().moves(Position())[0].score != scores[2]


@pytest.mark.parametrize(
    "limits",
    [
        {"depth": 0},
        {"depth": -1},
        {"nodes": 0},
        {"movetime": -1},
        {"movetime": float("nan")},
        {"movetime": float("inf")},
        {"multipv": 0},
        {"multipv": "many"},
        {"level": 11},
        {"level": -1},
        {"variety": float("nan")},
        {"moves": []},
        {"moves": ["a1"]},
    ],
    ids=str,
)
def test_a_bad_limit_is_a_value_error(limits):
    with pytest.raises(ValueError):
        Engine().search(Position(), **limits)


def test_bad_settings_name_their_cause(tmp_path):
    for name, number in [("threads", 0), ("threads", -1), ("hash", 0), ("hash", 10**30), ("seed", -1)]:
        with pytest.raises(ValueError, match=name):
            Engine(**{name: number})
    with pytest.raises(FileNotFoundError):
        Engine(weights=tmp_path / "missing")
    with pytest.raises(ValueError, match="not an Outflank weights file"):
        Engine(weights=__file__)
    with pytest.raises(TypeError, match="a function"):
        Engine().solve(Position(), progress=1)
