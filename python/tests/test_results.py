"""Results as Python objects."""

import copy
import doctest
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import lastcookie as lc
import numpy as np
import pytest
from helpers import TAKE_UP_TO, chomp
from lastcookie._fields import Record, Variant
from test_parity import ANSWERS, MISTAKES

MARKUP = "<script>&"


@pytest.mark.parametrize("line", ANSWERS)
def test_results_pickle_and_compare(line: str) -> None:
    found = ANSWERS[line]()
    found = found[0] if type(found) is list else found
    for twin in (pickle.loads(pickle.dumps(found, 5)), copy.copy(found), copy.deepcopy(found)):
        assert type(twin) is type(found) and twin.to_dict() == found.to_dict()
        assert (repr(twin), str(twin)) == (repr(found), str(found))
        assert twin._repr_html_() == found._repr_html_()
        if isinstance(found, lc.Result):
            assert twin == found != lc.census(1) and hash(twin) == hash(found)
    assert b"lastcookie._" not in pickle.dumps(found)


@pytest.mark.parametrize("line", MISTAKES)
def test_exceptions_pickle(line: str) -> None:
    with pytest.raises(ValueError) as caught:
        MISTAKES[line]()
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin)) == (caught.type, str(caught.value))


def test_every_record_pickles() -> None:
    for name in lc.__all__:
        getattr(lc, name)
    for kind in {*Record.__subclasses__()} - {Variant}:
        assert type(pickle.loads(pickle.dumps(kind(a=1)))) is kind


def test_results_are_read_only() -> None:
    solution = lc.solve([1, 2])
    with pytest.raises(AttributeError):
        solution.cm = 1
    with pytest.raises(TypeError):
        solution.moves[0]["amount"] = 9
    assert len({*solution.moves, *pickle.loads(pickle.dumps(solution.moves))}) == 2
    assert repr(solution) == "Solution(jars=[1, 2], cm=2, lower=2, upper=2, status='proved')"


def test_text_that_looks_like_a_number_stays_text() -> None:
    assert lc.solve([1], name="10/2").name == "10/2"


def test_games_pickle_with_their_files(tmp_path: Path) -> None:
    (rules := tmp_path / "my rules.game").write_text(TAKE_UP_TO)
    (arcs := tmp_path / "arcs.txt").write_text("a b\nb c\n")
    games = [lc.Game(str(rules), params={"most": 3}), lc.Game(f"misere(graph({arcs}))")]
    games += [lc.Game.from_rules(TAKE_UP_TO), lc.Game("kayles")]
    saved, answers = pickle.dumps(games), [game.eval(1) for game in games]
    rules.unlink()
    arcs.unlink()
    assert pickle.loads(saved) == games and len({*games, *pickle.loads(saved)}) == 4
    assert [game.eval(1) for game in pickle.loads(saved)] == answers
    assert games[2] != lc.Game.from_rules(TAKE_UP_TO + "misere")
    assert lc.Game("Subtract({1, 2})") == lc.Game("subtract(1,n)", params={"n": 2})


def test_a_function_game_and_its_result_pickle() -> None:
    game = lc.Game.from_function(chomp)
    found = game.eval((3, 3))
    assert pickle.loads(pickle.dumps((game, found))) == (game, found)
    assert found != game.eval((4, 4)) and len({found, game.eval((3, 3))}) == 1


def test_a_table_is_an_array_that_owns_no_copy() -> None:
    table = lc.Game("subtract(1,4)").values(6)
    assert isinstance(table, np.ndarray) and table.dtype == np.int64 and not table.flags.owndata
    assert str(table) == "[0 1 0 1 2 0 1]"
    assert type(table[1:]) is type(table == 0) is type(table ^ table) is np.ndarray
    assert type(table.max()) is type(table.sum()) is type(table[4]) is np.int64
    assert np.flatnonzero(table == 0).tolist() == [0, 2, 5]
    changed: Any = table.reshape(1, 7)
    assert changed.status is None and changed._repr_html_() is None
    assert lc.Game("nim").losing(9, from_=1).shape == (0, 1)


def test_a_table_that_cannot_fit_is_refused() -> None:
    with pytest.raises(lc.LimitError):
        lc.Game("nim").values(10**15)
    with pytest.raises(lc.LimitError):
        lc.Game("subtract(1)").losing(10**15, memory="1MB")


HUGE_ANSWER = """
import random, resource, pickle
import lastcookie as lc

resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
draw = random.Random(1)
jars = [draw.randrange(10**299, 10**300) for _ in range(2_000)]
options = {"memory": "50MB", "time_limit": 0.1, "threads": 1}
found = lc.solve(jars, **options)
assert found.lower <= found.upper and found.reason.kind and found.name is None
assert found.jars == sorted(jars) and repr(found) and str(found)
for whole in (
    found.to_json,
    lambda: found.moves,
    lambda: pickle.dumps(found),
    lambda: lc.solve(jars, all=True, **options),
):
    try:
        whole()
    except lc.LimitError:
        continue
    raise AssertionError
"""


def test_an_answer_too_long_to_write_out_still_has_its_other_fields() -> None:
    """Its line would have 300 MB, since each of 1,000 moves names half of the jars."""
    subprocess.run([sys.executable, "-c", HUGE_ANSWER], check=True)


def test_the_rows_of_a_sweep_keep_to_the_memory_limit() -> None:
    with pytest.raises(lc.LimitError):
        lc.sweep("subtract(1+0*n)", {"n": range(10**9)}, memory="1MB")


def test_grounds_and_conjectures_are_data() -> None:
    period = lc.Game("kayles").eval(1000, 20).grounds[0]
    assert (period.kind, period.theorem, period.period) == ("period", "guy-smith", 12)
    assert not hasattr(period, "limit") and pickle.loads(pickle.dumps(period)) == period
    assert lc.Game("kayles").pattern().conjecture is None
    guess = lc.Game("fibonacci-nim").pattern(400).conjecture
    assert guess is not None and (guess.kind, guess.set) == ("named-set", "fibonacci")
    long = "9" * 20
    assert lc.Ground._of({"game": long, "window": [long]}) == {"game": long, "window": [int(long)]}


def test_a_table_that_is_cut_short_says_so() -> None:
    with pytest.warns(RuntimeWarning) as warned:
        table = lc.Game("grundy").values(10**8, time_limit=0.2)
    assert (table.status, table.stopped, table.complete_to) == ("unknown", "time", len(table) - 1)
    assert warned[0].filename == __file__


def test_a_notebook_shows_users_text_as_text() -> None:
    game = lc.Game.from_rules(TAKE_UP_TO, name=MARKUP)
    results: list[Any] = [lc.solve([1, 2, 3], name=MARKUP), game.values(30), game.losing(9)]
    assert all("<table>" in each._repr_html_() for each in results)
    results += [game.eval(3), game.values(3, heaps=2), lc.solve(range(99), name=MARKUP)]
    results.append(lc.Game.from_function(str.split).eval(MARKUP + " "))
    for shown in [each._repr_html_() for each in results] + [game.plot(9)._repr_svg_()]:
        assert "<script" not in shown and "&lt;script" in shown


def test_a_plot_is_saved_by_its_ending(tmp_path: Path) -> None:
    plot = pickle.loads(pickle.dumps(lc.Game("wythoff").plot(10)))
    for name, opening in [("a.PNG", b"\x89PNG"), ("a.svg", b"<")]:
        plot.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(opening)
    with pytest.raises(ValueError):
        plot.save(tmp_path / "a.jpg")


def test_every_published_name_is_documented() -> None:
    assert all(getattr(lc, name).__doc__ for name in lc.__all__)


def test_the_examples_in_docstrings() -> None:
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder()
    names = {name: getattr(lc, name) for name in lc.__all__}
    for name, value in names.items():
        for test in finder.find(value, name, module=False, globs=dict(names)):
            runner.run(test)
    assert runner.failures == 0 and runner.tries > 15
