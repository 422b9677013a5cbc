"""Wrapper feature selection with swarm optimizers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from swarmselect.selection.decision import Selection, select
    from swarmselect.selection.selector import SwarmSelector
    from swarmselect.selection.subsets import score_subsets

__all__ = ["Selection", "SwarmSelector", "score_subsets", "select"]

_HOMES = {
    "Selection": "selection.decision",
    "select": "selection.decision",
    "SwarmSelector": "selection.selector",
    "score_subsets": "selection.subsets",
}


def __getattr__(name: str) -> Any:
    """Import on first use: scikit-learn takes a second to load, and many processes need none."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
