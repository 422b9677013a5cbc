"""Tables of what a study did: its data sets, protocol and optimizers."""

import pandas as pd

from swarmselect.report.contents import Datasets, Setup
from swarmselect.report.names import dataset_title, label_title, label_titles, stand_in_note
from swarmselect.report.tables.tabulation import Tabulation
from swarmselect.runs.entrants import full_settings
from swarmselect.runs.records import Results
from swarmselect.runs.study import Entrant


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
    ranges = (rules.log2_C, rules.log2_gamma)
    svm = "RBF SVM, with log₂ C in [{:g}, {:g}] and log₂ gamma in [{:g}, {:g}] searched too"
    holdout = f"one split, with {100 * rules.test_share:g}% of the rows for scoring"
    validation = holdout if rules.validation == "holdout" else f"{rules.folds}-fold"
    settings = {
        "Classifier": (
            f"{rules.neighbors}-NN" if rules.model == "knn" else svm.format(*ranges[0], *ranges[1])
        ),
        "Scaling": "none" if rules.scaling == "raw" else rules.scaling,
        "Validation": validation + ", keeping a subject's rows together" * rules.by_subject,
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
    entrants = {label: study.optimizers[label] for label in item.labels or study.optimizers}
    numbers = pd.DataFrame(
        [
            (label, entrant.role, min(entrant.runs or study.runs, study.runs), _settings(entrant))
            for label, entrant in entrants.items()
        ],
        columns=["optimizer", "role", "runs", "settings"],
    )
    shown = numbers.assign(optimizer=label_titles(study, entrants)).rename(columns=str.capitalize)
    proposed = (
        f"The proposed one is {label_title(study, study.proposed)}." if study.proposed else ""
    )
    return Tabulation(numbers, shown, proposed)


def _settings(entrant: Entrant) -> str:
    values = full_settings(entrant)
    words = {"True": "yes", "False": "no", "None": "none"}
    return "; ".join(
        f"{key.replace('_', ' ')}: {words.get(str(value), value)}" for key, value in values.items()
    )
