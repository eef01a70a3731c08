import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

from outflank import MOVES, Position


def test_the_rules_agree_with_open_spiel_over_a_thousand_games():
    othello, choice, passes = pytest.importorskip("pyspiel").load_game("othello"), random.Random(1).choice, 0
    for _ in range(1000):
        state, position = othello.new_initial_state(), Position()
        while not state.is_terminal():
            assert not position.is_over
            assert position.side_to_move == ["black", "white"][state.current_player()]
            assert position.moves() == [MOVES[action] for action in state.legal_actions()]
            passes += position.must_pass
            action = choice(state.legal_actions())
            state.apply_action(action)
            position = position.play(MOVES[action])
        assert position.is_over and position.moves() == []
        _, black, white = np.reshape(state.observation_tensor(0), (3, 64))
        assert str(position)[:64] == "".join("-XO"[int(disc)] for disc in black + 2 * white)
        assert np.sign(position.result) == state.returns()[0]
    assert passes > 100


def test_a_position_is_a_value(positions):
    for position in positions:
        twins = [
            pickle.loads(pickle.dumps(position)),
            copy.deepcopy(position),
            Position(str(position)),
            eval(repr(position)),
            Position.from_bitboards(*position.bitboards, position.side_to_move),
        ]
        assert {*twins} == {position}
        assert {form.canonical() for form in position.symmetries()} == {position.canonical()}
    assert Position() != Position("f5") and Position() != "f5"
    with pytest.raises(AttributeError):
        Position().is_over = True


def test_bitboards_are_the_movers_first_and_moves_have_numbers():
    after = Position().play(np.int64(MOVES.index("f5")))
    assert after == Position().play("F5") == Position("f5")
    assert after.bitboards == (1 << 27, 1 << 28 | 7 << 35) and after.discs == (4, 1) and after.result is None


def test_a_position_draws_itself():
    assert ElementTree.fromstring(Position("f5")._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Position("f5f5"), "f5 is occupied"),
        (lambda: Position("-" * 64), "side to move"),
        (lambda: Position("\ud800"), "surrogate"),
        (lambda: Position().play("a1"), "legal moves are d3 c4 f5 e6"),
        (lambda: Position().play("pass"), "cannot pass"),
        (lambda: Position().play("z9"), "not a square"),
        (lambda: Position().play(-1), "from 0 to 64"),
        (lambda: Position().play(10**30), "from 0 to 64"),
        (lambda: Position.from_bitboards(3, 2), "overlap.*b1"),
        (lambda: Position.from_bitboards(-1, 0), "mover must be"),
        (lambda: Position.from_bitboards(1, 2, "red"), "red"),
    ],
)
def test_bad_input_is_a_value_error(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
