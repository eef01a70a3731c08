import json
import os
import random
import shutil
import subprocess

import pytest

import outflank


@pytest.fixture(scope="session")
def games():
    """Seeded random games, played to the end."""
    choice, played = random.Random(1).choice, []
    for _ in range(20):
        position, moves = outflank.Position(), []
        while not position.is_over:
            moves.append(choice(position.moves()))
            position = position.play(moves[-1])
        played.append(outflank.Game.parse(" ".join(moves)))
    return played


@pytest.fixture(scope="session")
def positions(games):
    found = [position for game in games for position in game.positions()]
    assert any(position.must_pass for position in found)
    return found


@pytest.fixture(scope="session")
def program():
    path = os.environ.get("OUTFLANK") or shutil.which("outflank")
    return path or pytest.skip("needs the outflank program, on the PATH or in OUTFLANK")


@pytest.fixture(scope="session")
def command_line(program):
    def run(*arguments, stdin=""):
        command = [program, *arguments, "--format=json"]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
