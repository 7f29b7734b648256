"""One question about each game of a family."""

import csv
import gc
import json
import os
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from lastcookie import _native
from lastcookie._errors import Path, text
from lastcookie._fields import Result
from lastcookie._game import Game, Others, Params, Slice, looking, other_games, spelled
from lastcookie._game_results import CheckRow, PatternRow
from lastcookie._limits import (
    Limits,
    Shown,
    TimeLimit,
    Watcher,
    deliver,
    limits,
    with_partial,
    words,
)
from lastcookie._numbers import Number, Over, assignments, is_collection, optional, ranges, word

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typing_extensions import Unpack

    from lastcookie._chunks import Spread

#: The bytes of one parameter's value in a chunk.
_VALUE_BYTES = 8


class _Options(Limits, total=False):
    to: Number | None
    outcomes: bool
    heaps: Number | None
    at: Slice
    with_: Others
    params: Params
    shard: str | tuple[Number, Number] | None
    output: Path | None
    executor: "Executor | None"
    max_pending: int | None


class _Family(NamedTuple):
    """All that a worker needs to make the sweep again."""

    game: str
    settings: tuple[str, ...]
    files: tuple[tuple[str, str], ...]
    over: tuple[str, ...]
    check: str | None
    others: tuple[str, ...]
    to: str | None
    looking: tuple[bool, str | None, str | None]
    is_csv: bool

    def read(self) -> tuple[_native.Sweep, _native.Source]:
        source = _native.Source(self.game, self.settings, dict(self.files))
        question = self.check, self.others, self.to, self.looking
        return _native.Sweep(source, self.over, *question, self.is_csv), source


@overload
def sweep(
    game: Game | Path, over: Over, *, check: None = None, **options: "Unpack[_Options]"
) -> list[PatternRow]: ...
@overload
def sweep(
    game: Game | Path, over: Over, *, check: str, **options: "Unpack[_Options]"
) -> list[CheckRow]: ...
def sweep(
    game: Game | Path,
    over: Over,
    *,
    check: str | None = None,
    to: Number | None = None,
    outcomes: bool = False,
    heaps: Number | None = None,
    at: Slice = None,
    with_: Others = None,
    params: Params = None,
    shard: str | tuple[Number, Number] | None = None,
    output: Path | None = None,
    executor: "Executor | None" = None,
    max_pending: int | None = None,
    time_limit: TimeLimit = "default",
    memory: Number | None = None,
    threads: Number | None = None,
    progress: Shown = False,
) -> list[PatternRow] | list[CheckRow]:
    """Finds the pattern of each game in a family, or tests a claim on each.

    Args:
        game: A name with letters in place of numbers, or a game or rule file with `param`s.
        over: The values of each parameter: an iterable, or text that may use earlier parameters,
            such as "a+1..100". Each is taken once, ascending, and the last changes fastest.
        check: A claim to test up to `to`, instead of looking for a pattern.
        to: How far to look. Text may use the parameters: "40*n".
        outcomes, heaps, at, with_, params: As for `Game.pattern`, `Game.check` and `Game`.
        shard: Do only one share, counted from 1: (3, 16) or "3/16".
        output: A file that gets a line a game, as from the command line: CSV if its name says so,
            else JSON. Games that it has already are not done again, and are in the result.
        executor: Any `concurrent.futures.Executor`, in place of this machine's threads.
        max_pending: The most tasks on the executor at once. By default two for each worker.
        time_limit: For each game. By default 60 s without `to`, and none with it.
        memory, threads: For the whole sweep; with an executor, for each task, which by default has
            one thread and a core's share of the memory.

    >>> [row.period for row in sweep("subtract(2,4*n,4*n+2)", over={"n": range(3, 6)})]
    [24, 32, 40]
    """
    if check is not None and to is None:
        raise ValueError("`check` needs `to`")
    if check is not None and (outcomes or heaps is not None or at is not None):
        raise ValueError("`check` cannot be used with `outcomes`, `heaps` or `at`")
    is_csv = output is not None and _is_csv(os.fsdecode(output))
    texts, settings = ranges(over), assignments(params, "params")
    name, own, files = game.__getstate__() if isinstance(game, Game) else (spelled(game), (), {})
    given = {*over, *(params or ())}
    settings += tuple(setting for setting in own if setting.partition("=")[0] not in given)
    others = () if with_ is None else other_games(with_, files)
    claim = None if check is None else text(check, "check")
    question = claim, others, optional(to, "to"), looking(outcomes, at, heaps)
    family = _Family(name, settings, tuple(files.items()), texts, *question, is_csv)
    made, source = family.read()
    family = family._replace(game=source.text(), files=tuple(source.files().items()))
    within, spread = limits(time_limit, memory, threads, progress), None
    if executor is not None:
        from lastcookie._chunks import Spread

        task_limits = words(time_limit, memory, threads)
        spread = Spread(executor, max_pending, task_limits, Watcher(progress))

    rows = partial(_rows, PatternRow if check is None else CheckRow)
    run = made.start(_shard(shard), output)
    try:
        if spread is None and output is None:
            return deliver(rows, run.finish_here(within))
        if spread is not None and not (run.resumed() or is_csv):
            return _gathered(spread, family, run, rows)
        if spread is not None:
            _spread_out(spread, family, run, lambda _, packed: run.add(packed))
        elif interruption := run.finish_here(within)[1]:
            raise interruption
        saved = run.saved()
        return rows(_from_csv(output, saved, len(texts)) if output and is_csv else saved)
    finally:
        run.close()


def _rows(kind: type[Result], lines: list[bytes]) -> list[Any]:
    # So many new objects would set off full collections, which take longer than making them.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return list(map(kind, lines))
    finally:
        if was_collecting:
            gc.enable()


def _is_csv(path: str) -> bool:
    if path.lower().endswith((".md", ".tex")) or os.path.exists(path) and not os.path.isfile(path):
        raise ValueError(f"output: {path} cannot be resumed; name a file such as periods.jsonl")
    return path.lower().endswith(".csv")


def _from_csv(path: Path, lines: list[bytes], parameters: int) -> list[bytes]:
    """JSON lines with the fields that the table has columns for."""
    with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
        names = next(filter(None, csv.reader(file)))
    made = []
    for cells in csv.reader(line.decode(errors="replace") for line in lines):
        pairs = list(zip(names, cells, strict=False))
        fields = {name: _of_cell(name, cell) for name, cell in pairs[parameters:] if cell}
        values = {name: int(cell) for name, cell in pairs[:parameters]}
        made.append(json.dumps({"schema": 1, "params": values, **fields}).encode())
    return made


def _of_cell(name: str, cell: str) -> object:
    if name == "holds":
        return cell.lower() == "true"
    if name in ("first", "last"):
        return dict(pair.split(" = ") for pair in cell.split(", "))
    # Numbers stay text, as long ones do in JSON. The mark keeps a spreadsheet from seeing a formula.
    return cell.removeprefix("'")


def _shard(shard: Any) -> str | None:
    if is_collection(shard):
        return "/".join(word(number, "shard") for number in shard)
    return None if shard is None else text(shard, "shard")


def _gathered(
    spread: "Spread",
    family: _Family,
    run: _native.SweepRun,
    rows: Callable[[list[bytes]], list[Any]],
) -> list[Any]:
    chunks: dict[int, list[Any]] = {}

    def put(first: int, packed: bytes) -> None:
        run.add(packed)
        chunks[first] = rows(_native.unpack(packed))

    def in_order() -> list[Any]:
        return [row for first in sorted(chunks) for row in chunks[first]]

    try:
        _spread_out(spread, family, run, put)
    except KeyboardInterrupt as interruption:
        with_partial(interruption, in_order())
        raise
    return in_order()


def _spread_out(
    spread: "Spread", family: _Family, run: _native.SweepRun, put: Callable[[int, bytes], None]
) -> None:
    task, width = partial(_answer, family), _VALUE_BYTES * len(family.over)
    spread.run(task, run.take, put, width=width, unit="games", done=run.resumed())


_read_once = lru_cache(maxsize=2)(_Family.read)


def _answer(
    family: _Family, chunk: bytes, seconds: float, within: _native.Limits
) -> tuple[int, bytes]:
    return _read_once(family)[0].answer(chunk, seconds, within)
