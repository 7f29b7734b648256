"""What the tests share. Workers import it too."""

import json
import random
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "lastcookie"]
#: No search settles it.
HARD_SET = random.Random(1).sample(range(10**6), 24)
#: Games with no known period, so that each runs until a limit stops it.
ENDLESS_FAMILY = "subtract(k**2 + n for k in 1..)"
TAKE_UP_TO = "param most = 2\nposition n\nmove n - k for k in 1..most\n"


def run(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, check=False)


def printed(*arguments: str) -> list[dict[str, Any]]:
    done = run(*arguments, "--json")
    assert done.returncode in (0, 1), done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def interrupted(call: Callable[[], object], after: float = 0.3) -> KeyboardInterrupt:
    """Presses Ctrl-C during `call`, which would otherwise outlast the tests."""
    main = threading.main_thread().ident
    assert main is not None
    timer = threading.Timer(after, signal.pthread_kill, (main, signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            call()
    finally:
        timer.cancel()
    return caught.value


def chomp(rows: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for row, length in enumerate(rows):
        for cut in range(row == 0, length):
            yield rows[:row] + tuple(min(cut, other) for other in rows[row:])
