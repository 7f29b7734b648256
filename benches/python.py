"""Measures the Python package beside the Rust call and the command line, and checks its answers."""

import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path
from typing import Any

import lastcookie as lc
from distributed import Client, LocalCluster

from runners import BINARY, timed

SETS = [[13, 10, 7, 6], [15, 13, 12, 4, 2, 1]]
GAME, OVER = "subtract(a,b,c)", {"a": "1..100", "b": "a+1..100", "c": "b+1..100"}
CALLS, ROUNDS = 2_000, 5


def call(jars: list[int]) -> None:
    rust = float(subprocess.check_output([BINARY.parent / "examples/time_solve", *map(str, jars)]))
    python = min(timeit.repeat(lambda: lc.solve(jars).cm, number=CALLS, repeat=ROUNDS)) / CALLS
    cells = (f"{seconds * 1e6:.1f} µs" for seconds in (python, rust, python - rust))
    print(f"| `solve({jars}).cm` | {' | '.join(cells)} |", flush=True)


def sweeps(path: Path, executor: Any) -> None:
    over = [f"--over={name}={values}" for name, values in OVER.items()]
    ways: dict[str, dict[str, Any]] = {
        "two threads": {"threads": 2},
        "two Dask workers": {"executor": executor},
        "two Dask workers, with `output`": {"executor": executor, "output": path},
    }
    command, seconds = [], {way: list[float]() for way in ways}
    for _ in range(ROUNDS):
        path.unlink(missing_ok=True)
        command.append(timed([str(BINARY), "sweep", GAME, *over, "--threads=2", f"-o{path}"]))
        expected = path.read_text().splitlines()
        path.unlink()
        for way, options in ways.items():
            start = time.perf_counter()
            rows = lc.sweep(GAME, OVER, **options)
            seconds[way].append(time.perf_counter() - start)
            if len(rows) != 161_700 or [row.to_json() for row in rows] != expected:
                sys.exit(f"{way}: the results differ from the command line's")
            del rows
    peer = min(command).seconds
    print(f"| the command line, on two threads | {peer:.2f} s | |")
    for way, times in seconds.items():
        print(f"| `sweep` on {way} | {min(times):.2f} s | {peer / min(times):.0%} |")


def main() -> None:
    print("| Call | Python | Rust | More |\n|---|--:|--:|--:|")
    for jars in SETS:
        call(jars)
    print("\n| 161,700 subtraction games | Time | Of the command's rate |\n|---|--:|--:|")
    untyped: tuple[Any, Any] = LocalCluster, Client
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        untyped[0](n_workers=2, **options) as cluster,
        untyped[1](cluster) as client,
        tempfile.TemporaryDirectory() as folder,
    ):
        sweeps(Path(folder, "periods.jsonl"), client.get_executor())


if __name__ == "__main__":
    main()
