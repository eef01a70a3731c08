"""The time from Ctrl-C to its exception, on the clock and in the CPU time of all threads.

python benches/interrupt.py
"""

from __future__ import annotations

import contextlib
import signal
import statistics
import threading
import time
from collections.abc import Callable
from functools import partial

import outflank

RUNS = 15


def clocks() -> tuple[float, float]:
    return time.monotonic() * 1e3, time.process_time() * 1e3


def delays(endless: Callable[[], object], wait: float) -> tuple[float, float]:
    pressed: list[float] = []

    def press() -> None:
        pressed.extend(clocks())
        signal.raise_signal(signal.SIGINT)

    with contextlib.suppress(KeyboardInterrupt):
        threading.Timer(wait, press).start()
        endless()
    wall, cpu = clocks()
    return wall - pressed[0], cpu - pressed[1]


def measure(title: str, endless: Callable[[], object]) -> None:
    """The first waits end while a new table is still being taken from the system."""
    wall, cpu = zip(*(delays(endless, 0.01 + run * 0.023) for run in range(RUNS)), strict=True)
    print(f"{title}: median {statistics.median(wall):.0f} ms, at most {max(wall):.0f} ms and {max(cpu):.0f} ms of CPU")


def main() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for threads in (1, 2):
        measure(f"solve, threads={threads}", partial(outflank.Engine(threads).solve, "f5"))
        measure(f"score_moves, threads={threads}", partial(outflank.score_moves, ["f5"] * 9, 50, threads=threads))


if __name__ == "__main__":
    main()
