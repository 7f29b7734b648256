"""Measures `lastcookie solve` at the edge of what it settles, on one thread and on two."""

import argparse
import random
import statistics
from pathlib import Path

import instances
import runners
from instances import JarSet
from runners import Run, duration

TEN_MINUTES = 600.0
# Searches shorter than this are not compared with one thread.
LONG_SEARCH = 10.0


def solve(jar_set: JarSet, threads: int) -> Run:
    return runners.lastcookie([jar_set], f"--threads={threads}", limit=TEN_MINUTES)


def row(work: str, jar_sets: list[JarSet]) -> list[tuple[JarSet, Run]]:
    runs = [solve(jar_set, 2) for jar_set in jar_sets]
    times = [run.seconds for run in runs]
    print(
        f"| {work} | {sum(run.proved for run in runs)} of {len(runs)} "
        f"| {duration(statistics.median(times))} | {duration(max(times))} |",
        flush=True,
    )
    return list(zip(jar_sets, runs, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/run hard", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="more JSON Lines files to settle")
    parser.add_argument("--seed", type=int, default=0, help="for the random sets")
    options = parser.parse_args()
    rng = random.Random(options.seed)

    print("| Work | Proved | Median | Slowest |\n|---|--:|--:|--:|")
    sparse = [instances.uniform(rng, 14, 29_999) for _ in range(6)]
    dense = [instances.uniform(rng, 30, 999) for _ in range(20)]
    planted = [instances.planted(rng, 24, 8, 1000) for _ in range(30)]
    runs = row("14 random jars below 30,000", sparse) + row("30 random jars below 1,000", dense)
    row("24 jars from 8 amounts up to 1,000", planted)
    for path in options.files:
        row(path.name, instances.read(path))

    print("\n| Set | One thread | Two | Times as fast |\n|---|--:|--:|--:|")
    long = [(jar_set, run) for jar_set, run in runs if 2 * run.seconds > LONG_SEARCH and run.proved]
    for jar_set, two in sorted(long, key=lambda pair: pair[1].seconds)[:3]:
        one = solve(jar_set, 1).seconds
        print(
            f"| {jar_set.name} | {duration(one)} | {duration(two.seconds)} "
            f"| {one / two.seconds:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
