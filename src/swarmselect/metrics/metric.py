"""What the engine and the report need to know of a metric."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from swarmselect.errors import InputError, notify
from swarmselect.metrics.truth import BatchScore, Truth
from swarmselect.private import scorer_parts

Task = Literal["classification", "regression"]
# What a metric judges, named for the scikit-learn method that gives it.
Response = Literal["predict", "predict_proba", "decision_function"]
# scikit-learn's `scorer(fitted model, X, y)`, higher for a better model.
SklearnScorer = Callable[..., float]


@dataclass(frozen=True)
class Metric:
    """A score that is higher for a better model, as all of scikit-learn's are."""

    name: str
    title: str
    task: Task | None  # None if it may be either
    # Makes the score of a batch, or gives None to leave that truth to scikit-learn.
    batch: Callable[[Truth], BatchScore | None] | None = None
    responses: tuple[Response, ...] = ("predict",)  # the first that a model has; none if unknown
    is_loss: bool = False  # the score is a negated loss: 0 at best, and otherwise below
    is_share: bool = False  # the score is shown in percent
    is_binary: bool = False  # it needs exactly two classes
    has_positive: bool = False  # and treats them differently
    weighs_classes_equally: bool = False
    positive: object = 1
    custom: SklearnScorer | None = None  # the user's own scorer
    # Like `batch`, for a score of each split's weighted sum of squared errors.
    of_squares: Callable[[Truth], BatchScore | None] | None = None

    def shown(self, score: float) -> float:
        """A loss is shown without the sign that makes it a score."""
        return -score if self.is_loss else score

    def text(self, score: float) -> str:
        return f"{score:.1%}" if self.is_share else f"{self.shown(score):.4g}"

    def scorer(self) -> SklearnScorer:
        from sklearn.metrics import get_scorer, make_scorer

        scorer = self.custom or get_scorer(self.name)
        if self.positive == 1 or not (parts := scorer_parts(scorer)):
            return scorer
        return make_scorer(
            parts.function,
            response_method=parts.responses,
            greater_is_better=not self.is_loss,
            **parts.keywords | {"pos_label": self.positive},
        )

    def batch_score(self, truth: Truth, response: Response) -> BatchScore:
        from swarmselect.metrics.replay import replayed

        return (self.batch and self.batch(truth)) or replayed(self.scorer(), truth, response)

    def suited(self, task: Task | None, classes: NDArray, target: str) -> Self:
        """The metric for a target with these sorted classes, or an error if it does not suit."""
        if task and self.task not in (None, task):
            kind = "a quantity" if task == "regression" else "classes"
            raise InputError(f"{self.name} does not suit {target}, which is read as {kind}.")
        if self.is_binary and len(classes) > 2:
            other = "f1_macro" if "predict" in self.responses else "roc_auc_ovr"
            raise InputError(
                f"{self.name} needs two classes, and {target} has {len(classes)}. "
                f"Use {other} or balanced_accuracy."
            )
        if self.has_positive and len(classes) == 2 and 1 not in classes.tolist():
            notify(f"For {self.name}, {classes.tolist()[1]!r} is the positive class.")
            return replace(self, positive=classes.tolist()[1])
        return self

    def for_codes(self, task: Task, names: list[str], target: str) -> Self:
        """`suited`, where a class is its place among these names."""
        return replace(self.suited(task, np.array(names), target), positive=1)
