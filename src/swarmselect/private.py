"""All that we use of other libraries' private parts. An upgrade that moves one is mended here.

scikit-learn is imported inside the functions, since most users of this module need only Numba.
"""

from typing import Any

from numba.core.cgutils import get_or_insert_function
from numba.cpython.unsafe.numbers import trailing_zeros

__all__ = ["get_or_insert_function", "scorer_parts", "take", "trailing_zeros"]


def take(table: Any, places: Any, axis: int = 0) -> Any:
    """Rows or columns of an array, a sparse matrix or any library's DataFrame."""
    from sklearn.utils import _safe_indexing

    return _safe_indexing(table, places, axis=axis)


def scorer_parts(scorer: Any) -> tuple[Any, dict[str, Any], tuple[str, ...]] | None:
    """The function, its keywords and the model's methods that `make_scorer` was given."""
    if not hasattr(scorer, "_response_method"):
        return None
    methods = scorer._response_method
    methods = (methods,) if isinstance(methods, str) else tuple(methods)
    return scorer._score_func, scorer._kwargs, methods
