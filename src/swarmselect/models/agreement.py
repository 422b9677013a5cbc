"""What it means to agree with scikit-learn: the same prediction for every decisive row.

Each function gives scikit-learn's predictions for the test rows, fold after fold, and which of
those rows are decisive. For the others, round-off or the order of ties may settle the class.
"""

from collections.abc import Sequence

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from swarmselect.arrays import Bits, Floats, Ints, Split

DISTANCE_GAP = 1e-4  # relative, between the k-th neighbour and the next
DECISION_MARGIN = 1e-2  # ten times the solver's tolerance, which bounds gradients, not decisions


def knn_reference(X: Floats, y: Ints, splits: Sequence[Split], k: int) -> tuple[Ints, Bits]:
    predictions, decisive = [], []
    for train, test in splits:
        # The tree subtracts coordinates; brute force expands the square and loses small distances.
        model = KNeighborsClassifier(k, algorithm="kd_tree").fit(X[train], y[train])
        distances = model.kneighbors(X[test], min(k + 1, len(train)))[0]
        gap = distances[:, -1] - distances[:, k - 1]
        predictions.append(model.predict(X[test]))
        decisive.append((gap > DISTANCE_GAP * distances[:, -1]) | (k == len(train)))
    return np.concatenate(predictions), np.concatenate(decisive)


def svm_reference(
    X: Floats, y: Ints, splits: Sequence[Split], C: float, gamma: float
) -> tuple[Ints, Bits]:
    predictions, decisive = [], []
    for train, test in splits:
        model = SVC(C=C, gamma=gamma, decision_function_shape="ovo").fit(X[train], y[train])
        decisions = model.decision_function(X[test]).reshape(len(test), -1)
        predictions.append(model.predict(X[test]))
        decisive.append(np.abs(decisions).min(axis=1) > DECISION_MARGIN)
    return np.concatenate(predictions), np.concatenate(decisive)
