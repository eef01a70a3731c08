"""`serve`, the examples and the manual."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import outflank

EXAMPLES = Path(__file__).parents[1] / "examples"
MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def talk(choose, lines):
    command = [sys.executable, "-c", f"import outflank; outflank.serve({choose}, name='mine')"]
    return subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)


def test_a_function_speaks_ugi_and_is_not_asked_to_pass(positions):
    passing = next(position for position in positions if position.must_pass)
    dialogue = [
        ("ugi", ["id name mine", "ugiok"]),
        ("isready", ["readyok"]),
        ("position startpos moves f5", []),
        ("query p1turn", ["response false"]),
        ("go p1time 100 p2time 100", ["bestmove f4"]),
        (f"position fen {passing}", []),
        ("go", ["bestmove pass"]),
        ("position startpos moves a1", ["error"]),
        ("go", ["error", "bestmove none"]),
        ("quit", []),
        ("isready", []),
    ]
    done = talk("lambda p: print('thinking') or p.moves()[0]", [line for line, _ in dialogue])
    replies = ["error" if line.startswith("info string error") else line for line in done.stdout.splitlines()]
    assert replies == [reply for _, expected in dialogue for reply in expected]
    assert (done.returncode, done.stderr) == (0, "thinking\n")


def test_a_function_can_ask_for_its_time_and_limits():
    lines = ["position startpos moves f5", "go p1time 9 p2time 700 p1inc 1 p2inc 20", "go depth 3 nodes 50 movetime 80"]
    assert talk("lambda p: print(outflank.limits()) or p.moves()[0]", lines).stderr.splitlines() == [
        "Limits(depth=None, nodes=None, movetime=None, time_left=700, increment=20, moves_to_go=None)",
        "Limits(depth=3, nodes=50, movetime=80, time_left=None, increment=0, moves_to_go=None)",
    ]
    with pytest.raises(RuntimeError, match="serve"):
        outflank.limits()


def test_random_batches_lose_to_a_level():
    command = [sys.executable, EXAMPLES / "play_batches.py", "--games=20", "--level=3"]
    wins, draws, losses = map(int, re.findall(r"\d+", subprocess.check_output(command, text=True)))
    assert wins + draws + losses == 20 and losses >= 18


def test_an_illegal_choice_ends_the_engine_with_its_cause():
    done = talk("lambda p: 0", ["go"])
    assert (done.returncode, done.stdout) == (1, "") and "a1 is not legal" in done.stderr


def manual_engine(folder):
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    (folder / "mine.py").write_text(source)
    return folder / "mine.py"


def test_the_engines_of_the_manual_and_the_example_play_a_match(program, tmp_path):
    command = [program, "match", "--games=2", f"--out={tmp_path / 'match.jsonl'}"]
    for script in [manual_engine(tmp_path), EXAMPLES / "greedy_engine.py"]:
        command += ["--engine", f"cmd={shlex.join([sys.executable, str(script)])}", f"name={script.stem}"]
    subprocess.run(command, check=True, capture_output=True)
    played = list(outflank.read_games(tmp_path / "match.jsonl"))
    assert len(played) == 2 and all(game.position.is_over for game in played)


def test_dask_labels_a_data_set_on_two_processes(games, tmp_path):
    pytest.importorskip("dask.distributed")
    (tmp_path / "games").write_text("".join(f"{game}\n" for game in games[:4]))
    command = [sys.executable, EXAMPLES / "label_with_dask.py", tmp_path / "games", tmp_path / "labels.npz"]
    done = subprocess.run([*command, "--depth=2", "--workers=2", "--rows-per-task=30"], capture_output=True, text=True)
    assert "labelled by 2 workers" in done.stdout, done.stderr
    labels = np.load(tmp_path / "labels.npz")
    assert len(labels["boards"]) > 200
    np.testing.assert_array_equal(labels["scores"], outflank.score_moves(labels["boards"], depth=2))


def test_the_manual_is_right(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(sessions, {}, MANUAL.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > 20 and not failed
