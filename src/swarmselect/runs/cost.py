"""A rough cost of scoring one subset, good only for sizing jobs and asking a cluster for time."""

from pathlib import Path

from swarmselect.datasets.catalogue import catalogue
from swarmselect.runs.study import Study

# The seconds of one fit: a fixed part, and a part for each cell of the table.
FIT_SECONDS = {
    "bayes": (1e-5, 2e-9),
    "lda": (5e-5, 1e-8),
    "linear": (1e-4, 2e-8),
    "tree": (2e-3, 1e-7),
}
SLOW_FIT_SECONDS = (0.05, 2e-6)  # of an ensemble, or of a model that we do not know


def evaluation_seconds(study: Study, dataset: str) -> float:
    protocol = study.protocol
    if table := study.files.get(dataset):  # judged by its size, since it is not read yet
        rows, features = min(Path(table.path).stat().st_size // 50, 5000), 20
        task = table.task
    else:
        (rows, features), task = study.shape(dataset), catalogue()[dataset].task
    fits = {"holdout": protocol.best_of, "k-fold": protocol.folds}.get(protocol.validation, rows)
    if protocol.model == "knn":
        pairs = rows**2 * (fits / 4 if protocol.validation == "holdout" else 1)
        return 1e-5 + pairs * (1e-10 + 3e-12 * features)
    if protocol.model == "svm" and task == "regression":
        return fits * (2e-3 + rows**2 * 5e-8)
    if protocol.model == "svm":
        return 1e-5 + rows**2 * (fits * 1.5e-10 + 3e-12 * features)
    fixed, per_cell = FIT_SECONDS.get(protocol.model, SLOW_FIT_SECONDS)
    return fits * (fixed + rows * features * per_cell)
