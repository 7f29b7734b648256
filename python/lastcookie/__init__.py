"""Exact answers for the Cookie Monster problem and for take-away games.

>>> import lastcookie as lc
>>> lc.solve([13, 10, 7, 6]).cm
3
>>> lc.Game("subtract(1,2)").eval(25).outcome
'win'
"""

from lastcookie._native import VERSION as _VERSION

__version__ = _VERSION
__all__ = [
    "BinaryRow",
    "Census",
    "Check",
    "CheckRow",
    "Classification",
    "Columns",
    "Conjecture",
    "Counterexample",
    "Evaluation",
    "Explanation",
    "Family",
    "Finding",
    "Fit",
    "Fits",
    "FittedSolutions",
    "FunctionCheck",
    "FunctionEvaluation",
    "FunctionGame",
    "FunctionMove",
    "FunctionTable",
    "Game",
    "GameComparison",
    "GapRecord",
    "Greedy",
    "GreedyPlay",
    "Ground",
    "JarSet",
    "LimitError",
    "Losing",
    "LosingSummary",
    "MinGenSet",
    "Move",
    "NamedGame",
    "Pattern",
    "PatternRow",
    "Plot",
    "Progress",
    "Quotient",
    "QuotientRow",
    "Reason",
    "Relation",
    "Result",
    "Solution",
    "Step",
    "Strategy",
    "Table",
    "TableRow",
    "Theorem",
    "Value",
    "Values",
    "ValuesSummary",
    "Verification",
    "WinningMove",
    "census",
    "claims",
    "classify",
    "compare",
    "evaluate",
    "games",
    "greedy",
    "prove",
    "quotient",
    "read_sets",
    "rule_files",
    "solve",
    "solve_many",
    "sweep",
    "table",
    "verify",
]

# Names are imported when first used, so that the command starts without any, `typing` included.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from lastcookie._catalog import games, rule_files
    from lastcookie._compare import compare
    from lastcookie._errors import LimitError
    from lastcookie._fields import Result
    from lastcookie._function import (
        FunctionCheck,
        FunctionEvaluation,
        FunctionGame,
        FunctionMove,
        FunctionTable,
    )
    from lastcookie._game import Game, evaluate
    from lastcookie._game_results import (
        BinaryRow,
        Check,
        CheckRow,
        Columns,
        Conjecture,
        Evaluation,
        Explanation,
        GameComparison,
        GapRecord,
        Ground,
        LosingSummary,
        NamedGame,
        Pattern,
        PatternRow,
        Plot,
        Step,
        Strategy,
        ValuesSummary,
        WinningMove,
    )
    from lastcookie._limits import Progress
    from lastcookie._min_gen_set import MinGenSet
    from lastcookie._prove import prove
    from lastcookie._quotient import quotient
    from lastcookie._quotient_results import Quotient, QuotientRow
    from lastcookie._set_results import (
        Census,
        Classification,
        Counterexample,
        Family,
        Finding,
        Fit,
        Fits,
        FittedSolutions,
        Greedy,
        GreedyPlay,
        JarSet,
        Move,
        Reason,
        Relation,
        Solution,
        Verification,
    )
    from lastcookie._sets import (
        census,
        claims,
        classify,
        greedy,
        read_sets,
        solve,
        solve_many,
    )
    from lastcookie._sweep import sweep
    from lastcookie._table import Table, TableRow, table
    from lastcookie._tables import Losing, Values
    from lastcookie._theorem_results import Theorem
    from lastcookie._value import Value
    from lastcookie._verify import verify

else:
    # Those that are slower to import come later.
    _MODULES = (
        "errors limits value fields set_results sets min_gen_set game_results theorem_results function catalog "
        "prove compare quotient_results quotient verify table game sweep tables"
    )

    # Records that results hold. They are not for importing, but their pickles name them.
    _RECORDS = ("Candidate", "FitTest", "GraphFile", "Prospect", "Simplification", "Witness")

    def __getattr__(name):
        from importlib import import_module

        for module in _MODULES.split() if name in __all__ or name in _RECORDS else ():
            if found := getattr(import_module(f"lastcookie._{module}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'lastcookie' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
