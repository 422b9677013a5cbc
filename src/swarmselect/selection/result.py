"""All that `select` tells, as plain data under the user's own column names."""

from typing import Any

import numpy as np

from swarmselect.analysis.significance import Estimate, corrected_t, mean_interval
from swarmselect.arrays import Floats
from swarmselect.data.dataset import Dataset
from swarmselect.models import model_title
from swarmselect.selection.assessment import Assessment
from swarmselect.selection.explanation import losses_without, overlap, stand_ins
from swarmselect.strategies import DEFAULT

Result = dict[str, Any]  # docs/own-data.md lists the keys


def result_of(dataset: Dataset, assessment: Assessment) -> Result:
    procedure, (path, _) = assessment.procedure, assessment.choice
    settings, final, names = procedure.settings, assessment.final, np.array(procedure.names, object)
    masks = np.array([candidate.mask for candidate in assessment.choice.by_fold()])
    problem = procedure.problem(np.arange(len(procedure.rows)), path.model)
    columns = zip(
        np.flatnonzero(final.mask),
        losses_without(path, final, assessment.dummy).tolist(),
        stand_ins(problem.prepared, final.mask),
        strict=True,
    )
    return {
        "rows": len(dataset.target),
        "features": len(names),
        "target": dataset.target.name,
        "task": procedure.task,
        "groups": None if dataset.groups is None else dataset.groups.name,
        "tests_later_rows": procedure.rows.time is not None,
        "model": path.model,
        "model_title": model_title(path.model, procedure.task),
        "parameters": problem.space().values(final.levels),
        "selected": names[final.mask].tolist(),
        "cost": None if procedure.costs is None else path.price(final),
        "metric": procedure.metric.name,
        **_scores("held_out", assessment.held_out),
        **_scores("all_features", path.all_features),
        **_scores("dummy", assessment.dummy),
        "beats_dummy": _gain_over_dummy(assessment).low > 0,
        **_against_all_features(assessment),
        "search_score": final.score,
        "curve": _curve(assessment),
        "tolerance": assessment.tolerance,
        "columns": [
            {"name": names[at], "loss_without": loss, "stand_ins": names[others].tolist()}
            for at, loss, others in columns
        ],
        "folds": len(masks),
        "frequencies": dict(zip(names, masks.mean(axis=0).tolist(), strict=True)),
        "selected_by_fold": [names[mask].tolist() for mask in masks],
        "overlap": overlap(masks),
        "optimizer": settings.optimizer or DEFAULT,
        "evaluations": settings.budget,
        "max_features": settings.max_features,
        "size_weight": problem.setup.size_weight,
        "seed": settings.seed,
        "search_rows": len(problem.rows),
        "scored_rows": len(procedure.rows),
        "capped_fits": path.mishaps.capped,
    }


def _scores(name: str, by_fold: Floats) -> Result:
    return {
        f"{name}_score": float(by_fold.mean()),
        f"{name}_sd": float(by_fold.std(ddof=1)),
        f"{name}_by_fold": by_fold.tolist(),
    }


def _gain_over_dummy(assessment: Assessment) -> Estimate:
    """A model may beat the earlier mean and explain nothing of later rows, so R² must pass 0."""
    is_r2 = assessment.procedure.metric.name == "r2"
    no_skill = np.maximum(assessment.dummy, 0) if is_r2 else assessment.dummy
    return corrected_t(assessment.held_out, no_skill, _test_share(assessment))


def _against_all_features(assessment: Assessment) -> Result:
    by_model = assessment.on_all_features
    best = max(by_model, key=lambda model: by_model[model].mean())
    difference = corrected_t(assessment.held_out, by_model[best], _test_share(assessment))
    return {
        "all_features_by_model": {model: float(s.mean()) for model, s in by_model.items()},
        "best_model_on_all_features": best,
        "difference": difference.mean,
        "difference_interval": _ends(difference),
    }


def _curve(assessment: Assessment) -> list[Result]:
    path, share, points = assessment.choice.path, _test_share(assessment), []
    has_costs = assessment.procedure.costs is not None
    for rung, scores in zip(path.rungs.tolist(), path.curve.T, strict=True):
        sizes = [path.at(outcome, rung).size for outcome in path.by_fold]
        estimate = mean_interval(scores, share / (1 - share))
        points.append(
            {
                "n_features": round(np.mean(sizes) if has_costs else rung),
                **({"cost": rung} if has_costs else {}),
                "held_out_score": estimate.mean,
                "interval": np.clip(_ends(estimate), *_possible(assessment)).tolist(),
                "recommended": rung == assessment.choice.rung,
            }
        )
    return points


def _possible(assessment: Assessment) -> tuple[float, float]:
    metric = assessment.procedure.metric
    return (0, 1) if metric.is_share else (-np.inf, 0 if metric.is_loss else np.inf)


def _test_share(assessment: Assessment) -> float:
    splits = assessment.procedure.outer
    return float(np.mean([len(test) / (len(train) + len(test)) for train, test in splits]))


def _ends(estimate: Estimate) -> list[float]:
    return [estimate.low, estimate.high]
