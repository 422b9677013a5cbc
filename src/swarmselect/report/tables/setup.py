"""Tables of what a study did: its data sets, protocol and optimizers."""

from collections.abc import Mapping

import pandas as pd

from swarmselect.analysis.units import searched_metrics
from swarmselect.report import display
from swarmselect.report.kinds import Datasets, Setup
from swarmselect.report.names import (
    by_role,
    dataset_title,
    label_title,
    label_titles,
    setting_value,
    stand_in_note,
)
from swarmselect.report.tables.tabulation import Tabulation
from swarmselect.runs.entrants import full_settings
from swarmselect.runs.records import Results
from swarmselect.runs.study import Protocol

_SCALINGS = {"raw": "none", "min-max": "min-max", "robust": "min-max, with wild values clipped"}
_CODINGS = {"commonest": "one-hot", "target": "one-hot, or the target's means if they are many"}


def datasets(results: Results, item: Datasets) -> Tabulation:
    study, sizes = results.study, results.datasets[["rows", "features", "classes", "subjects"]]
    shown = sizes.loc[:, sizes.any()].replace(0, "").rename(columns=str.capitalize)
    if item.names_in_paper:
        shown.insert(0, "In the paper", [item.names_in_paper.get(name, "") for name in sizes.index])
    shown.insert(0, "Data set", [dataset_title(results, name) for name in sizes.index])
    numbers = sizes.assign(stand_in=sizes.index.isin(study.stand_ins)).reset_index()
    return Tabulation(numbers, shown, stand_in_note(study))


def protocol(results: Results, item: Setup) -> Tabulation:
    study, rules = results.study, results.study.protocol
    tasks = {metric.task for metric in searched_metrics(results).values()}
    settings = {
        "Model" if "regression" in tasks else "Classifier": _model(results),
        "Metric": display.metric_of(results),
        "Scaling": _SCALINGS[rules.scaling],
        "Categories": _CODINGS[rules.coding],
        "Validation": _validation(rules),
        "Held out from the search": f"{100 * rules.held_out:g}%" if rules.held_out else "nothing",
        "Fitness": f"{rules.fitness}, {'maximised' if study.maximised else 'minimised'}",
        "Weight of subset size": f"{rules.size_weight:g}",
        "Largest subset": str(rules.max_features or "all features"),
        "Evaluations per run": f"{rules.evaluations:,}",
        "Runs": str(study.runs),
    }
    numbers = pd.DataFrame({"setting": list(settings), "value": list(settings.values())})
    return Tabulation(numbers, numbers.rename(columns=str.capitalize))


def settings(results: Results, item: Setup) -> Tabulation:
    study = results.study
    shown_labels = [label for label in study.optimizers if label in by_role(study)]
    entrants = {label: study.optimizers[label] for label in item.labels or shown_labels}
    numbers = pd.DataFrame(
        [
            (
                label,
                entrant.role,
                min(entrant.runs or study.runs, study.runs),
                _listed(full_settings(entrant)),
            )
            for label, entrant in entrants.items()
        ],
        columns=["optimizer", "role", "runs", "settings"],
    )
    shown = numbers.assign(optimizer=label_titles(study, entrants)).rename(columns=str.capitalize)
    proposed = (
        f"The proposed one is {label_title(study, study.proposed)}." if study.proposed else ""
    )
    return Tabulation(numbers, shown, proposed)


def _model(results: Results) -> str:
    rules, title = results.study.protocol, display.model_of(results)
    ranges = {"C": rules.log2_C, "gamma": rules.log2_gamma}
    tuned = ["log₂ {} in [{:g}, {:g}]".format(key, *ranges[key]) for key in rules.parameters()]
    if rules.settings:
        title += f" ({_listed(rules.settings)})"
    return f"{title}, with {' and '.join(tuned)} searched too" if tuned else title


def _validation(rules: Protocol) -> str:
    words = f"{rules.folds}-fold" if rules.validation == "k-fold" else rules.validation
    if rules.validation == "holdout":
        splits = "one split" if rules.best_of == 1 else f"the best of {rules.best_of} splits"
        words = f"{splits}, with {100 * rules.test_share:g}% of the rows for scoring"
    if rules.by_subject:
        words += ", keeping a subject's rows together"
    if rules.dependence == "detected":
        words += (
            "; copied rows stay together, and rows that follow in time are tested on later ones"
        )
    return words


def _listed(values: Mapping[str, object]) -> str:
    return "; ".join(f"{key.replace('_', ' ')}: {setting_value(x)}" for key, x in values.items())
