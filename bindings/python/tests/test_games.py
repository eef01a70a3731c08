import os
import pickle
from dataclasses import replace

import pytest

from outflank import Book, Database, Engine, Game, Position, opening_name, read_games


@pytest.mark.parametrize("format", ["ggf", "sgf", "pgn"])
def test_games_survive_a_file_and_a_pickle(games, tmp_path, format):
    named = [replace(game, black="Zoë", white="末國") for game in games]
    named.append(Game(moves=["f5"], winner="black", ending="resignation"))
    path = tmp_path / "games"
    path.write_text("".join(game.to_text(format) + "\n" for game in named), encoding="utf-8")
    read = list(read_games(path))
    facts = lambda game: (game.moves, game.black, game.white, game.winner, game.position)  # noqa: E731
    assert list(map(facts, read)) == list(map(facts, named))
    assert pickle.loads(pickle.dumps(read)) == read


def test_a_problem_keeps_its_scores(tmp_path):
    board = "X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O"
    (tmp_path / "problem.obf").write_text(f"{board}; D1:+2; H2:-16;\n")
    (problem,) = read_games(str(tmp_path / "problem.obf"))
    assert (problem.position, problem.scores) == (Position(board), {"d1": 2, "h2": -16})
    assert "H2:-16" in problem.to_text("obf").upper()


def test_a_bad_record_names_its_line_and_costs_only_itself(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("f5d6\n\nf5f5\n\nf5f6\n")
    reader = read_games(path)
    assert str(next(reader)) == "f5d6"
    with pytest.raises(ValueError, match=r"games\.txt: line 3: .*occupied"):
        next(reader)
    assert [str(game) for game in reader] == ["f5f6"]
    with pytest.warns(UserWarning, match="line 3"):
        assert len(Database(read_games(path, errors="skip"))) == 2
    with pytest.raises(FileNotFoundError, match="missing"):
        read_games(tmp_path / "missing")
    with pytest.raises(ValueError, match="move 2"):
        Game(moves=["f5", "f5"]).positions()


def test_the_readers_guesses_can_be_overruled(tmp_path):
    (tmp_path / "numbers").write_text("37 43 18\n")
    assert [str(game) for game in read_games(tmp_path / "numbers", format="numbers-0")] == ["f5d6c3"]
    for option in ["errors", "format", "encoding", "side"]:
        with pytest.raises(ValueError, match="unheard-of"):
            read_games(tmp_path / "numbers", **{option: "unheard-of"})


def test_what_a_file_does_not_say_is_asked(tmp_path):
    after_f5 = Game.parse("f5").position
    (tmp_path / "board").write_text(str(after_f5)[:64])
    with pytest.raises(ValueError, match="whose turn"):
        Database(tmp_path / "board")
    assert [game.position for game in read_games(tmp_path / "board", side="parity")] == [after_f5]
    assert len(Database(tmp_path / "board", side="white")) == 1
    (tmp_path / "xot.pgn").write_text('[Black "Dvořák"]\n[Variant "xot"]\n1. f5 d6', encoding="cp1250")
    (game,) = read_games(tmp_path / "xot.pgn", encoding="windows-1250")
    assert (game.black, game.dealt) == ("Dvořák", 8)
    assert '[Dealt "8"]' in game.to_text("pgn-edax")


def test_games_come_before_their_file_has_ended(games):
    reading, writing = os.pipe()
    with open(reading), open(writing, "w") as pipe:
        print(games[0].to_text("ggf"), file=pipe, flush=True)
        assert next(read_games(f"/dev/fd/{reading}")).moves == games[0].moves


def test_the_explorer_counts_games_in_any_symmetry(tmp_path):
    transcripts = ["f5d6c3", "e6f4c3", "f5f6"]
    (tmp_path / "games").write_text("\n\n".join(transcripts))
    for games in [transcripts, map(Game.parse, transcripts), tmp_path / "games"]:
        moves = Database(games).explore("f5", engine=Engine(), depth=2)
        assert [(move.move, move.games, move.certainty) for move in moves] == [
            ("d6", 2, "estimate"),
            ("f6", 1, "estimate"),
        ]
        assert {str(game) for game in moves[0].recent} == {"f5d6c3"}


def test_the_book_has_legal_moves_and_openings_have_names():
    book = Book()
    assert len(book) > 0 and {line.move for line in book.moves(Position())} == set(Position().moves())
    assert book.departure(" ".join(book.moves("")[0].pv)) is None
    assert opening_name("f5d6c3d3c4") == "Tiger"
    with pytest.raises(ValueError, match="not an opening book"):
        Book(__file__)


def test_a_database_joins_files_readers_and_games(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("f5d6\nf5f6\n")
    assert len(Database([*tmp_path.glob("*"), read_games(tmp_path / "a"), "f5f4", Game.parse("f5")])) == 8
    with pytest.raises(TypeError, match="not int"):
        Database([3])


def test_reviews_and_the_explorer_name_the_opening():
    assert Engine().review("e6f4c3c4d3d6", depth=1).opening == opening_name(Position("e6f4c3c4d3")) == "Tiger"
    games = Database(["f5d6c3d3c4", "f5d6c3d3c2"])
    assert {move.move: move.opening for move in games.explore("f5d6c3d3")} == {"c4": "Tiger", "c2": "Perpendicular"}


def test_a_folder_is_read_file_by_file_and_a_missing_path_is_an_os_error(tmp_path):
    (tmp_path / "below").mkdir()
    for name, text in [("a.txt", "f5d6\n"), ("below/b.sgf", Game.parse("f5f6").to_text("sgf")), ("notes", "f5f4")]:
        (tmp_path / name).write_text(text)
    assert [str(game) for game in read_games(tmp_path)] == ["f5d6", "f5f6"]
    assert [len(Database(games)) for games in [tmp_path, str(tmp_path), [str(tmp_path), "f5f4"]]] == [2, 2, 3]
    for missing in ["missing", ["missing"], ["f5", "f5.txt"], [tmp_path / "missing"], [str(tmp_path / "missing")]]:
        with pytest.raises(FileNotFoundError):
            Database(missing)
    with pytest.raises(ValueError, match="occupied"):
        Database(["f5f5"])


def test_a_game_has_its_values_comments_and_variations_and_writes_them(tmp_path):
    other = Game(start=Position("f5"), moves=["f6", "e6"], comments={0: "the diagonal"})
    game = Game(
        moves=["f5", "d6"], values=[None, -1.5], comment="a lesson", comments={1: "usual"}, variations={1: [other]}
    )
    for format in ["sgf", "pgn"]:
        (tmp_path / "game").write_text(game.to_text(format))
        assert list(read_games(tmp_path / "game")) == [game]
    assert str(replace(game, moves=["f5"])) == "f5"
    with pytest.raises(ValueError, match="starts from another position"):
        replace(game, variations={0: [other]}).to_text("sgf")
    other.variations[0] = [other]
    with pytest.raises(ValueError, match="nested"):
        game.to_text("sgf")
