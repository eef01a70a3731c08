import numpy as np
import pytest

import outflank
from outflank import MOVES, SYMMETRY_COLUMNS, Engine, Position, bitboards, score_moves

BATCH_FUNCTIONS = [
    bitboards,
    outflank.legal_moves,
    outflank.evaluate,
    outflank.symmetries,
    outflank.planes,
    lambda boards: outflank.play_moves(boards, [37] * len(boards)),
    lambda boards: score_moves(boards, depth=1),
]
START = Position().bitboards


def minimax(position):
    if position.is_over:
        return position.result if position.side_to_move == "black" else -position.result
    return max(-minimax(position.play(move)) for move in position.moves())


def test_each_batch_form_equals_the_single_one(positions):
    boards, engine = bitboards(positions), Engine()
    legal, values, forms = outflank.legal_moves(boards), outflank.evaluate(boards), outflank.symmetries(boards)
    planes = outflank.planes(boards)
    assert (legal.dtype, values.dtype, forms.dtype, planes.dtype) == (bool, np.float32, np.uint64, np.uint8)
    for row, position in enumerate(positions):
        assert [MOVES[column] for column in legal[row].nonzero()[0]] == position.moves()
        assert values[row] == np.float32(engine.evaluate(position))
        assert forms[row].tolist() == [list(form.bitboards) for form in position.symmetries()]
        discs = "-XO" if position.side_to_move == "black" else "-OX"
        assert "".join(discs[cell] for cell in (planes[row, 0] + 2 * planes[row, 1]).flat) == str(position)[:64]
    rows, moves = legal.nonzero()
    after = [positions[row].play(move) for row, move in zip(rows, moves, strict=True)]
    assert np.array_equal(outflank.play_moves(boards[rows], moves), bitboards(after))
    assert np.array_equal(outflank.legal_moves(forms.reshape(-1, 2)).reshape(-1, 8, 65), legal[:, SYMMETRY_COLUMNS])


def test_exact_scores_equal_minimax_and_illegal_moves_are_nan(positions):
    endings = [position for position in positions if position.empties <= 6]
    assert any(position.must_pass for position in endings) and any(position.is_over for position in endings)
    expected = np.full((len(endings), 65), np.nan, np.float32)
    for row, position in enumerate(endings):
        for move in position.moves():
            expected[row, MOVES.index(move)] = -minimax(position.play(move))
    np.testing.assert_array_equal(score_moves(endings, exact=True, threads=2), expected, strict=True)


def test_scores_are_the_command_lines_on_any_number_of_threads(command_line, positions):
    scores = score_moves(positions, depth=3, threads=2)
    assert np.array_equal(np.isnan(scores), ~outflank.legal_moves(positions))
    np.testing.assert_array_equal(score_moves(positions[::-7], depth=3, threads=1), scores[::-7])
    printed = command_line("analyze", "-", "--depth=3", "--multipv=all", stdin="\n".join(map(str, positions)))
    for row, answer in zip(scores, printed, strict=True):
        assert all(row[MOVES.index(line["move"])] == np.float32(line["score"]) for line in answer["lines"])


def test_any_layout_of_an_array_gives_the_same_answer(positions):
    boards = bitboards(positions)
    for same in [np.asfortranarray(boards), boards.astype(">u8"), np.repeat(boards, 2, 0)[::2], boards.tolist()]:
        assert np.array_equal(outflank.symmetries(same)[:, 0], boards)
        assert np.array_equal(outflank.planes(same), outflank.planes(boards))


@pytest.mark.parametrize("function", BATCH_FUNCTIONS)
def test_an_empty_batch_has_an_empty_answer(function):
    assert function(np.empty((0, 2), np.uint64)).shape == (0, *function([START]).shape[1:])


@pytest.mark.parametrize("function", BATCH_FUNCTIONS)
@pytest.mark.parametrize(
    ("boards", "message"),
    [
        (np.array([START, START, (3, 2)], np.uint64), "row 2: the bitboards overlap"),
        (np.array([START, (-1, 0)]), "row 1: a bitboard is negative"),
        (np.array(START, np.uint64), r"shape \(N, 2\), not \(2,\)"),
        (np.zeros((2, 3), np.uint64), "shape"),
        (np.zeros((2, 2)), "uint64, not float64"),
        ([START, (1.5, 2)], "row 1"),
        ([START, (1 << 64, 0)], "row 1"),
        (["f5", "f5f5"], "row 1: .*occupied"),
        ("f5", "not one position"),
    ],
)
def test_bad_boards_are_refused_by_row(function, boards, message):
    with pytest.raises(ValueError, match=message):
        function(boards)


@pytest.mark.parametrize(
    ("moves", "message"),
    [([37, 0], "row 1: a1 is not legal"), ([37, 293], "row 1"), ([37], "2 boards but 1"), ([1.0, 2.0], "integers")],
)
def test_bad_moves_are_refused(moves, message):
    with pytest.raises(ValueError, match=message):
        outflank.play_moves([START, START], moves)


@pytest.mark.parametrize("settings", [{"depth": 0}, {"depth": 2, "exact": True}, {"threads": 0}, {"hash": -1}], ids=str)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        score_moves([START], **settings)
