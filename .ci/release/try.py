"""Prints the installed package's version, its answer to an ending, and the nodes of `outflank bench`.

The arguments are the ending and the bench's depth. The bench's positions come on stdin.
"""

import sys

import outflank

# `outflank bench` solves the positions that have no more empty squares than this.
SOLVED_EMPTIES = 22


def bench_nodes(board: str, depth: int) -> int:
    engine = outflank.Engine()
    is_solved = board.count("-") <= SOLVED_EMPTIES
    return (engine.solve(board) if is_solved else engine.search(board, depth=depth)).nodes


ending, depth = sys.argv[1:]
answer = outflank.Engine().solve(ending)
nodes = sum(bench_nodes(line.strip(), int(depth)) for line in sys.stdin)
print(outflank.__version__, answer.move, f"{answer.score:g}", answer.certainty, nodes)
