"""All that we use of other libraries' private parts. An upgrade that moves one is mended here.

scikit-learn is imported inside the functions, since most users of this module need only Numba.
"""

from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from numba.core.cgutils import get_or_insert_function
from numba.cpython.unsafe.numbers import trailing_zeros

__all__ = [
    "arff_parser",
    "get_or_insert_function",
    "scorer_parts",
    "take",
    "trailing_zeros",
    "wraps_output",
]


def take(table: Any, places: Any, axis: int = 0) -> Any:
    """Rows or columns of an array, a sparse matrix or any library's DataFrame."""
    from sklearn.utils import _safe_indexing

    return _safe_indexing(table, places, axis=axis)


class ScorerParts(NamedTuple):
    """What `make_scorer` was given."""

    function: Callable[..., float]
    keywords: dict[str, Any]
    responses: tuple[Any, ...]  # the names of the model's methods
    is_negated: bool
    is_for_regression: bool


def scorer_parts(scorer: Any) -> ScorerParts | None:
    """None for a scorer that is a plain function."""
    if not hasattr(scorer, "_response_method"):
        return None
    function, methods = scorer._score_func, scorer._response_method
    return ScorerParts(
        function,
        scorer._kwargs,
        (methods,) if isinstance(methods, str) else tuple(methods),
        scorer._sign < 0,
        getattr(function, "__module__", None) == "sklearn.metrics._regression",
    )


def wraps_output(transformer: Any) -> bool:
    """Whether `set_output`, or scikit-learn's configuration, asks for a DataFrame."""
    from sklearn.utils._set_output import _get_output_config

    return _get_output_config("transform", transformer)["dense"] != "default"


def arff_parser() -> ModuleType:
    """liac-arff, as scikit-learn carries it."""
    from sklearn.externals import _arff

    return _arff
