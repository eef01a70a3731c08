"""Searches that would never end by themselves: another thread has to run, and its Ctrl-C has to stop them."""

import signal
import threading
import time

import pytest

from outflank import Database, Engine, Position, score_moves

ENDLESS = {
    "search": lambda threads: Engine(threads).search("f5", depth=60),
    "solve": lambda threads: Engine(threads).solve("f5"),
    "review": lambda threads: Engine(threads).review("f5d6c3", exact=60),
    "explore": lambda threads: Database(["f5d6"]).explore("f5", engine=Engine(threads), depth=60),
    "batch": lambda threads: score_moves([Position()] * 3, depth=50, threads=threads),
    "exact batch": lambda threads: score_moves([Position()] * 3, exact=True, threads=threads),
}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_from_another_thread_ends_the_search(name, threads):
    # Only native work can use this much CPU time, so the signal comes in the middle of the search.
    deep_in_the_search = time.process_time() + 0.2

    def interrupt():
        while time.process_time() < deep_in_the_search:
            time.sleep(0.005)
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            ENDLESS[name](threads)
    finally:
        signal.signal(signal.SIGINT, previous)
