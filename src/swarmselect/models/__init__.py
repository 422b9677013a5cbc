"""The models by name, and the estimators that are compiled.

A model's file is imported only when it is used, so that a run depends on no other model.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from swarmselect.errors import InputError
from swarmselect.models.importing import file_of, imported

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator

    from swarmselect.models.model import Grid, Model

# Each subclass of Model, by its place in this package, with the estimators that it compiles.
COMPILED = {
    "knn:NearestNeighbors": ("KNeighborsClassifier", "KNeighborsRegressor"),
    "svm:SupportVectorMachine": ("SVC",),
    "linear.recognition:LogisticModel": ("LogisticRegression",),
    "linear.recognition:LeastSquaresModel": ("Ridge", "RidgeClassifier", "LinearRegression"),
    "linear.recognition:DiscriminantModel": ("LinearDiscriminantAnalysis",),
    "bayes:GaussianBayes": ("GaussianNB",),
}


class Named(NamedTuple):
    """scikit-learn's classes for a name. models/named.py gives them their settings."""

    title: str
    classifier: str
    regressor: str | None = None
    regressor_title: str | None = None


NAMED = {
    "knn": Named("k-NN", "neighbors:KNeighborsClassifier", "neighbors:KNeighborsRegressor"),
    "svm": Named("RBF SVM", "svm:SVC", "svm:SVR"),
    "linear": Named(
        "logistic regression",
        "linear_model:LogisticRegression",
        "linear_model:Ridge",
        "ridge regression",
    ),
    "lda": Named(
        "linear discriminant analysis", "discriminant_analysis:LinearDiscriminantAnalysis"
    ),
    "bayes": Named("Gaussian naive Bayes", "naive_bayes:GaussianNB"),
    "tree": Named("decision tree", "tree:DecisionTreeClassifier", "tree:DecisionTreeRegressor"),
    "forest": Named(
        "random forest", "ensemble:RandomForestClassifier", "ensemble:RandomForestRegressor"
    ),
    "boosting": Named(
        "gradient boosting",
        "ensemble:HistGradientBoostingClassifier",
        "ensemble:HistGradientBoostingRegressor",
    ),
}
NEIGHBORS = 5
SVM_RANGES: Mapping[str, tuple[float, float]] = {"C": (-4, 8), "gamma": (-10, 4)}  # as powers of 2


def model_of(estimator: BaseEstimator, grid: Grid | None = None) -> Model:
    """The compiled Model that recognises an estimator, or else the one for any estimator."""
    from swarmselect.models.model import Model, unpacked

    for place in _compiling(type(unpacked(estimator)[1]).__name__):
        if (kind := imported(f"{__name__}.{place}")).recognises(estimator):
            return kind(estimator, grid)
    return Model(estimator, grid)


def model_title(name: str, task: str | None = "classification", neighbors: int = NEIGHBORS) -> str:
    """What prose calls a model. Without a task, it names both the classifier and the regressor."""
    if name not in NAMED:
        return name.rpartition(":")[2]
    named = NAMED[name]
    if name == "knn":
        return f"{neighbors}-NN"
    if task == "classification" or not named.regressor_title:
        return named.title
    return named.regressor_title if task else f"{named.title} or {named.regressor_title}"


def svm_grid(ranges: Mapping[str, tuple[float, float]] = SVM_RANGES) -> dict[str, list[float]]:
    """Each parameter's powers of 2 within its range, in steps of a quarter."""
    return {
        name: [2 ** (quarter / 4) for quarter in range(round(4 * low), round(4 * high) + 1)]
        for name, (low, high) in ranges.items()
    }


def checked_name(name: str) -> str:
    """A model's name in lower case, or its path as it is."""
    if name.lower() in NAMED:
        return name.lower()
    if ":" not in name:
        raise InputError(
            f"Unknown model {name!r}. Choose from {', '.join(NAMED)}, or name a classifier or a "
            "regressor as package.module:Class or path/to/file.py:Class."
        )
    return name


def sources(name: str) -> list[Path]:
    """The files that define a model, apart from those that every model needs."""
    if name in NAMED:
        classes = [path.rpartition(":")[2] for path in NAMED[name][1:3] if path]
        own, places = [], [place for kind in classes for place in _compiling(kind)]
    else:
        own, places = [file_of(name.rpartition(":")[0])], list(COMPILED)
    stems = [Path(__file__).parent.joinpath(*place.split(":")[0].split(".")) for place in places]
    return own + [s / "__init__.py" if s.is_dir() else s.with_suffix(".py") for s in stems]


def _compiling(estimator: str) -> list[str]:
    return [place for place, estimators in COMPILED.items() if estimator in estimators]
