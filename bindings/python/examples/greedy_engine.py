"""An engine that plays the move with the best static value. Put your own model in the place of `evaluate`."""

import outflank


def choose(position: outflank.Position) -> str:
    moves = position.moves()
    # The values are the opponent's, so the least is best.
    return moves[outflank.evaluate([position.play(move) for move in moves]).argmin()]


if __name__ == "__main__":
    outflank.serve(choose, name="greedy")
