"""Two players: who wins, how, and in what pattern."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, overload

from lastcookie import _native
from lastcookie._errors import Path, choice, existing, text, wrong_type
from lastcookie._function import FunctionGame, most_moves
from lastcookie._game_results import (
    Check,
    Evaluation,
    LosingSummary,
    NamedGame,
    Pattern,
    Plot,
    ValuesSummary,
)
from lastcookie._limits import Limits, Shown, TimeLimit, deliver, limits
from lastcookie._numbers import (
    Number,
    assignments,
    is_collection,
    items,
    members,
    optional,
    slice_words,
    word,
)

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from lastcookie._tables import Losing, Values

_Position = TypeVar("_Position", bound=Hashable)

#: Text such as "10,n", or a tuple such as (10, "n").
Slice: TypeAlias = str | Iterable[Number] | None
Params: TypeAlias = Mapping[str, Number] | None
Against: TypeAlias = Literal["wythoff"] | None
Others: TypeAlias = "Mapping[str, Game | Path] | None"


class _Span(Limits, total=False):
    from_: Number
    heaps: Number
    at: Slice


class _ValuesOptions(_Span, total=False):
    of: Literal["values", "remoteness"]


class _LosingOptions(_Span, total=False):
    fix: Number | None
    first: Number | None
    against: Against


class Game:
    """A take-away game, by its name on the command line or the path of its rule file.

    `params` gives values to letters in the name, and to `param`s of the file. A game keeps the text
    of the files that it names, so it can be pickled to a machine that lacks them.

    Its methods take `time_limit`, `memory`, `threads` and `progress` as `solve` does.

    >>> game = Game("subtract(1,4)")
    >>> game.eval(10**100 + 1).outcome
    'win'
    >>> game.pattern().period
    5
    """

    __module__ = "lastcookie"

    def __init__(self, name: Path, *, params: Params = None) -> None:
        self.__setstate__((spelled(name), assignments(params, "params"), {}))

    def __getstate__(self) -> tuple[str, tuple[str, ...], dict[str, str]]:
        return self._source.text(), self._assignments, self._source.files()

    def __setstate__(self, state: tuple[str, tuple[str, ...], dict[str, str]]) -> None:
        self._source, self._assignments = _native.Source(*state), state[1]
        self._name, self._rules = self._source.read()

    @classmethod
    def from_rules(cls, rules: str, *, params: Params = None, name: str = "rules.game") -> "Self":
        """The game that `rules` describes in the rule language. It and its errors go by `name`.

        >>> Game.from_rules("position n\\nmove n - k for k in 1, 2").eval(24).outcome
        'lose'
        """
        game, files = cls.__new__(cls), {text(name, "name"): text(rules, "rules")}
        game.__setstate__((_quoted(name), assignments(params, "params"), files))
        return game

    @classmethod
    def from_file(cls, path: Path, *, params: Params = None) -> "Self":
        """The game in a rule file, whatever its name ends in."""
        return cls(_quoted(existing(path)), params=params)

    @staticmethod
    def from_function(
        options: Callable[[_Position], Iterable[_Position]], *, misere: bool = False
    ) -> FunctionGame[_Position]:
        """The game in which `options(position)` gives the positions one move away.

        Positions may be anything hashable. The player who cannot move loses, or with `misere` wins.

        >>> Game.from_function(lambda word: [word[1:], word[:-2]] if word else []).eval("abc").outcome
        'lose'
        """
        return FunctionGame(options, misere=misere)

    @property
    def name(self) -> str:
        """Its name, as it could be typed."""
        return self._name

    @property
    def rules(self) -> str | None:
        """The text of its rules, if it was written in the rule language."""
        return self._rules

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._name == other._name and self._source.files() == other._source.files()

    def __hash__(self) -> int:
        return hash(self._name)

    def __repr__(self) -> str:
        return f"Game({self._name!r})"

    def __str__(self) -> str:
        return self._name

    def eval(
        self,
        /,
        *heaps: Number | Iterable[Number],
        moves: Number | None = 20,
        remoteness: bool = False,
        explain: bool = False,
        time_limit: TimeLimit = "default",
        memory: Number | None = None,
        threads: Number | None = None,
        progress: Shown = False,
        **remembered: Number,
    ) -> Evaluation:
        """Says who wins a position, and by which moves.

        Args:
            heaps: The jars, one by one or in one iterable. A one-heap game on several is their sum.
            moves: The most winning moves to list, or "all".
            remoteness: Also find how long best play lasts.
            explain: Also give the argument from the end of the game backwards, as `explanation`.
                It is then the result's text.
            remembered: The game's memory by name, as in `eval(20, limit=5)`. Where a name is taken
                by an option, give it as text: `eval(20, "moves=5")`.

        >>> Game("wythoff").eval(3, 6).winning_moves[0].to
        [[3, 5]]
        """
        listed = (members(heap, "heaps") if is_collection(heap) else [heap] for heap in heaps)
        typed = [word(heap, "a heap") for group in listed for heap in group]
        typed += assignments(remembered, "memory")
        within = limits(time_limit, memory, threads, progress)
        found = self._source.eval(typed, most_moves(moves), bool(remoteness), bool(explain), within)
        return deliver(Evaluation, found)

    @overload
    def values(
        self, to: Number, *, summary: Literal[False] = False, **options: "Unpack[_ValuesOptions]"
    ) -> "Values": ...
    @overload
    def values(
        self, to: Number, *, summary: Literal[True], **options: "Unpack[_ValuesOptions]"
    ) -> ValuesSummary: ...
    def values(
        self,
        to: Number,
        *,
        from_: Number = 0,
        heaps: Number = 1,
        at: Slice = None,
        of: Literal["values", "remoteness"] = "values",
        summary: bool = False,
        time_limit: TimeLimit = "default",
        memory: Number | None = None,
        threads: Number | None = None,
        progress: Shown = False,
    ) -> "Values | ValuesSummary":
        """The Grundy values of the heaps from `from_` to `to`, both included, as a NumPy array.

        Args:
            heaps: Play a one-heap game on so many side by side.
            at: A slice, such as "10,n" or "n,n".
            of: "remoteness" gives the length of best play instead.
            summary: Give a few totals instead of the array, at any size.

        >>> Game("subtract(1,4)").values(6).tolist()
        [0, 1, 0, 1, 2, 0, 1]
        """
        is_remoteness = choice(of, "of", "values", "grundy", "remoteness") == "remoteness"
        options = _table_options(word(to, "to"), from_, heaps, at, summary)
        within = limits(time_limit, memory, threads, progress)
        ask = partial(self._source.values, options, is_remoteness, within)
        if summary:
            return deliver(lambda table: ValuesSummary(table[0]), ask())
        # Before the work, or Ctrl-C would wait for NumPy to be imported.
        from lastcookie._tables import Values

        return deliver(Values._taken, ask())

    @overload
    def losing(
        self,
        to: Number | None = None,
        *,
        summary: Literal[False] = False,
        **options: "Unpack[_LosingOptions]",
    ) -> "Losing": ...
    @overload
    def losing(
        self,
        to: Number | None = None,
        *,
        summary: Literal[True],
        **options: "Unpack[_LosingOptions]",
    ) -> LosingSummary: ...
    def losing(
        self,
        to: Number | None = None,
        *,
        from_: Number = 0,
        heaps: Number = 1,
        at: Slice = None,
        fix: Number | None = None,
        first: Number | None = None,
        against: Against = None,
        summary: bool = False,
        time_limit: TimeLimit = "default",
        memory: Number | None = None,
        threads: Number | None = None,
        progress: Shown = False,
    ) -> "Losing | LosingSummary":
        """The losing positions with no number above `to`, as the rows of a NumPy array.

        Args:
            fix: Hold one of three jars at this, and list the pairs p <= q in the other two.
            first: With `fix`, so many pairs, in place of `to`.
            against: With `fix`, say how far the pairs stray from "wythoff"'s.
            from_, heaps, at, summary: As for `values`.

        >>> Game("wythoff").losing(7).tolist()
        [[0, 0], [1, 2], [3, 5], [4, 7]]
        """
        if (to is None) == (first is None):
            raise TypeError("give either `to`, or `fix` and `first`")
        options = _table_options(optional(to, "to") or "0", from_, heaps, at, summary)
        within = limits(time_limit, memory, threads, progress)
        if fix is None and (first is not None or against is not None):
            raise ValueError("`first` and `against` need `fix`")
        if fix is None:
            ask = partial(self._source.losing, options, within)
        elif at is not None or options["from"] != "0":
            raise ValueError("`fix` cannot be used with `at` or `from_`")
        else:
            layer = word(fix, "fix"), optional(first, "first"), _is_against(against)
            ask = partial(self._source.layer, options, layer, within)
        if summary:
            return deliver(lambda table: LosingSummary(table[0]), ask())
        from lastcookie._tables import Losing

        return deliver(Losing._taken, ask())

    def pattern(
        self,
        to: Number | None = None,
        *,
        outcomes: bool = False,
        heaps: Number | None = None,
        at: Slice = None,
        time_limit: TimeLimit = "default",
        memory: Number | None = None,
        threads: Number | None = None,
        progress: Shown = False,
    ) -> Pattern:
        """Finds the game's period, with a proof where a theorem allows, or guesses a formula.

        It looks as far as `to`, or else until there is a proof or 60 s have passed. With `outcomes`
        it looks at win or lose alone.

        >>> Game("kayles").pattern().period
        12
        """
        within = limits(time_limit, memory, threads, progress)
        found = self._source.pattern(optional(to, "to"), looking(outcomes, at, heaps), within)
        return deliver(Pattern, found)

    def check(
        self,
        claim: str,
        to: Number,
        *,
        with_: Others = None,
        time_limit: TimeLimit = "default",
        memory: Number | None = None,
        threads: Number | None = None,
        progress: Shown = False,
    ) -> Check:
        """Tests a claim with each variable from 0 to `to`.

        `with_={"w": "wythoff"}` lets the claim speak of another game, as in `w.losing(x,y)`.

        >>> Game("subtract(1,2)").check("losing(n) == (n % 3 == 0)", 100).holds
        True
        """
        source, others = self._source, tuple[str, ...]()
        if with_ is not None:
            name, settings, files = self.__getstate__()
            others = other_games(with_, files)
            source = _native.Source(name, settings, files)
        within = limits(time_limit, memory, threads, progress)
        return deliver(Check, source.check(text(claim, "claim"), others, word(to, "to"), within))

    def plot(
        self,
        to: Number | None = None,
        *,
        of: Literal["losing", "values", "remoteness", "gaps"] | None = None,
        from_: Number = 0,
        heaps: Number = 1,
        at: Slice = None,
        fix: Number | None = None,
        first: Number | None = None,
        against: Against = None,
        time_limit: TimeLimit = "default",
        memory: Number | None = None,
        threads: Number | None = None,
        progress: Shown = False,
    ) -> Plot:
        """Draws the values of one heap, or the losing positions of two, unless `of` says otherwise.

        The options are those of `losing`. Without `to`, the size suits the picture.
        """
        if to is not None and first is not None:
            raise ValueError("`first` cannot be used with `to`")
        if fix is not None and at is not None:
            raise ValueError("`fix` cannot be used with `at`")
        kinds = "losing", "values", "grundy", "remoteness", "gaps"
        options = {
            **_table_options(optional(to, "to"), from_, heaps, at, False),
            "of": None if of is None else choice(of, "of", *kinds),
            "fix": optional(fix, "fix"),
            "first": optional(first, "first"),
            "against": _is_against(against),
        }
        within = limits(time_limit, memory, threads, progress)
        return deliver(Plot, self._source.plot(options, within))


def _quoted(path: str) -> str:
    return '"' + path.replace('"', '""') + '"'


def spelled(game: object) -> str:
    """The text of a game that is given as text or as a path."""
    if isinstance(game, os.PathLike):
        return _quoted(existing(game))
    if not isinstance(game, str):
        raise wrong_type("a game", "a name such as 'kayles', or the path of a rule file", game)
    return game


def other_games(games: Others, files: dict[str, str]) -> tuple[str, ...]:
    """Texts such as "w=wythoff". The games' own files are added to `files`."""
    texts = []
    for key, game in items(games, "with_"):
        if not isinstance(game, Game):
            texts.append(f"{key}={spelled(game)}")
            continue
        name, settings, own = game.__getstate__()
        name = game.name if settings else name
        for path, content in own.items():
            if files.setdefault(path, content) != content:
                # As when two games from rules have the default name.
                alias = f"{key}.{path}"
                files[alias], name = content, name.replace(path, alias, 1)
        texts.append(f"{key}={name}")
    return tuple(texts)


def looking(outcomes: bool, at: Slice, heaps: Number | None) -> tuple[bool, str | None, str | None]:
    return bool(outcomes), slice_words(at), optional(heaps, "heaps")


def _is_against(against: object) -> bool:
    return against is not None and bool(choice(against, "against", "wythoff"))


def _table_options(
    to: str | None, from_: Number, heaps: Number, at: Slice, summary: bool
) -> dict[str, Any]:
    sizes = {"to": to, "from": word(from_, "from_"), "heaps": word(heaps, "heaps")}
    return {**sizes, "at": slice_words(at), "summary": bool(summary)}


def evaluate(
    position: str,
    *,
    params: Params = None,
    moves: Number | None = 20,
    remoteness: bool = False,
    explain: bool = False,
    time_limit: TimeLimit = "default",
    memory: Number | None = None,
    threads: Number | None = None,
    progress: Shown = False,
) -> Evaluation:
    """Like `Game.eval`, for a whole position as text, which may be a sum of different games.

    >>> evaluate("subtract(1,2)[25] + wythoff[3,5]").outcome
    'win'
    """
    source = _native.Source(text(position, "position"), assignments(params, "params"), {})
    within = limits(time_limit, memory, threads, progress)
    return deliver(
        Evaluation, source.eval([], most_moves(moves), bool(remoteness), bool(explain), within)
    )


def games() -> list[NamedGame]:
    """The games that have names, with their rules."""
    return list(map(NamedGame, _native.catalog_lines().splitlines()))


def rule_files() -> dict[str, str]:
    """The commented rule files that ship, by name, to copy from."""
    return dict(_native.rule_files())
