"""The result of `swarmselect select`, as data and as text."""

import json
from typing import Any

import numpy as np

from swarmselect.cli.messages import aligned
from swarmselect.data.dataset import Dataset
from swarmselect.data.spelling import listed
from swarmselect.selection.assessment import Assessment
from swarmselect.selection.procedure import Procedure

Result = dict[str, Any]

# The start of each score's keys in a result, and its title.
SCORES = {"held_out": "Selected columns", "all_features": "All columns", "dummy": "No columns"}


def summarise(
    dataset: Dataset, procedure: Procedure, assessment: Assessment, notices: list[str]
) -> Result:
    """Everything that a user is told, under the user's own column names."""
    names, final = dataset.features.columns[procedure.table.usable], assessment.final.chosen
    settings = procedure.settings
    masks = np.array([outcome.chosen.mask for outcome in assessment.by_fold])
    scores: Result = {}
    for key in SCORES:
        by_fold = getattr(assessment, key)
        scores[f"{key}_score"] = float(by_fold.mean())
        scores[f"{key}_sd"] = float(by_fold.std(ddof=1))
        scores[f"{key}_by_fold"] = by_fold.tolist()
    return {
        "rows": len(dataset.target),
        "features": len(names),
        "target": dataset.target.name,
        "task": "regression" if dataset.target.dtype.kind == "f" else "classification",
        "groups": None if dataset.groups is None else dataset.groups.name,
        "selected": names[final.mask].tolist(),
        "parameters": assessment.parameters,
        "metric": procedure.metric.name,
        **scores,
        "search_score": final.score,
        "folds": len(masks),
        "frequencies": dict(zip(names, masks.mean(axis=0).tolist(), strict=True)),
        "selected_by_fold": [names[mask].tolist() for mask in masks],
        "model": settings.model,
        "optimizer": settings.optimizer,
        "evaluations": settings.evaluations,
        "max_features": settings.max_features,
        "size_weight": settings.size_weight,
        "seed": settings.seed,
        "search_rows": min(procedure.search_rows, len(procedure.rows)),
        "scored_rows": len(procedure.rows),
        "capped_fits": assessment.capped,
        "notices": notices,
    }


def as_json(result: Result) -> str:
    return json.dumps(result, indent=2)


def as_text(result: Result) -> str:
    """The chosen columns, then the held-out scores, then the search's own."""
    folds, selected = result["folds"], result["selected"]
    counts = {name: round(share * folds) for name, share in result["frequencies"].items()}
    columns = [(name, f"{counts[name]} of {folds}") for name in ranked(result) if name in selected]
    lines = [
        f"Selected {len(selected)} of {result['features']:,} columns to predict "
        f"{result['target']!r}, from {result['rows']:,} rows:",
        aligned([("Column", "Chosen in folds"), *columns]),
    ]
    if often := [n for n in ranked(result) if n not in selected and counts[n] > folds / 2]:
        lines.append(f"Not selected, but chosen in most folds: {listed(often, 10)}")
    if tuned := ", ".join(f"{name} = {value:.4g}" for name, value in result["parameters"].items()):
        lines.append(f"Tuned for min-max scaled columns: {tuned}")
    scores = [
        (title, f"{_number(result[f'{key}_score'])} +/- {_number(result[f'{key}_sd'])}")
        for key, title in SCORES.items()
    ]
    lines += [
        f"\nHeld-out {result['metric']}, on rows that no search saw (mean +/- SD, {folds} folds):",
        aligned(scores),
        f"\nThe search's own score, {_number(result['search_score'])}, is optimistic. "
        "Report the held-out score.",
    ]
    return "\n".join(lines)


def ranked(result: Result) -> list[str]:
    """The columns from the most to the least often chosen, the selected ones first among equals."""
    shares, selected = result["frequencies"], set(result["selected"])
    return sorted(shares, key=lambda name: (-shares[name], name not in selected))


def _number(value: float) -> str:
    return f"{value:.3f}" if abs(value) >= 0.001 or value == 0 else f"{value:.2g}"
