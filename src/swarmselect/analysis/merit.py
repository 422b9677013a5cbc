"""How one entrant fares against the best of the others, picked per data set."""

from typing import Any

import numpy as np
import pandas as pd

from swarmselect.analysis.aggregates import best_so_far, per_dataset, runs_of
from swarmselect.analysis.significance import ROUND_OFF
from swarmselect.runs.records import Results


def merit_by_dataset(
    results: Results, label: str, published: list[str], reference: str
) -> pd.DataFrame:
    """A row per data set.

    `budget_share` is the share of the budget after which the entrant's mean fitness is as good as
    the final one of the best `published` entrant, and infinite if it never is.
    """
    study = results.study
    fitness, held_out = per_dataset(results, "fitness"), per_dataset(results, "held_out_score")
    others = fitness[[other for other in study.labels("compared", "control") if other != label]]
    goals = fitness[published].min(axis=1)
    return pd.DataFrame(
        {
            "fitness": fitness[label],
            "best_other": others.idxmin(axis=1),
            "best_other_fitness": others.min(axis=1),
            "as_good": fitness[label] <= others.min(axis=1) + ROUND_OFF,
            "budget_share": [_share_to_reach(results, x, goals[x], label) for x in goals.index],
            "held_out": held_out[label],
            "reference_held_out": held_out[reference],
            "share_selected": per_dataset(results, "share_selected")[label],
        }
    )


def merit_of_group(results: Results, label: str, sets: pd.DataFrame) -> dict[str, Any]:
    """Sums and means of some rows of `merit_by_dataset`, and the best rival on held-out rows."""
    others = [other for other in results.study.labels("compared") if other != label]
    rivals = per_dataset(results, "held_out_score").loc[sets.index, others].mean()
    return {
        "datasets": len(sets),
        "as_good": sets.as_good.sum(),
        "budget_share": sets.budget_share.median(),
        **sets[["held_out", "reference_held_out", "share_selected"]].mean(),
        "best_other": rivals.idxmax() if len(sets) else "",
        "best_other_held_out": rivals.max(),
    }


def _share_to_reach(results: Results, dataset: str, goal: float, label: str) -> float:
    evaluations = np.arange(1, results.study.protocol.evaluations + 1)
    curve = best_so_far(runs_of(results, dataset, label).history, evaluations).mean(axis=0)
    reached = evaluations[curve <= goal + ROUND_OFF]
    return reached[0] / len(evaluations) if len(reached) else np.inf
