"""The search space: what a row proposed by an optimizer means."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swarmselect.arrays import Bits, Floats, Ints


class Space:
    """Turns rows into feature masks and model parameters.

    A row starts with the parameters and ends with one entry per feature. A real-valued row has
    `n_genes` entries in [0, 1], one per parameter. A boolean row has `n_bits` entries, a few
    Gray-coded bits per parameter. A parameter's *level* is a position in its list of values.
    """

    def __init__(
        self,
        n_features: int,
        parameters: Mapping[str, Sequence[Any]] | None = None,
        max_features: int | None = None,
        filters: Callable[[], Floats] | None = None,
        keep: Sequence[int] = (),
    ) -> None:
        self.n_features = n_features
        self.parameters = dict(parameters or {})
        self.max_features = min(max_features or n_features, n_features)
        self.n_levels = np.array([len(values) for values in self.parameters.values()], np.int64)
        self._widths = [int(n - 1).bit_length() for n in self.n_levels]
        self.n_genes = len(self.parameters) + n_features
        self.n_bits = sum(self._widths) + n_features
        self.threshold = 0.5  # a gene selects its feature from this value up
        self.keep = np.array(keep, np.int64)  # the features that every subset has
        self.told_apart = False
        self._filters = filters

    def tell_apart(self) -> None:
        """Be told each row's loss and its share of the features, in place of its fitness."""
        self.told_apart = True

    def leave_out_half(self) -> None:
        """Select a feature only when its gene is above 0.5, as some papers define it."""
        self.threshold = float(np.nextafter(0.5, 1))

    @cached_property
    def relevance(self) -> Floats:
        """Filter scores on the search's rows: a row per filter, higher for a better feature."""
        return self._filters() if self._filters else np.zeros((1, self.n_features))

    @cached_property
    def rankings(self) -> Ints:
        """The features from best to worst, a row per filter."""
        return np.argsort(-self.relevance, axis=1, kind="stable")

    @cached_property
    def _precedence(self) -> Ints:
        order = self.rankings[0]
        return np.concatenate([self.keep, order[~np.isin(order, self.keep)]])

    def masks(self, rows: NDArray) -> Bits:
        """The features of each row and those to keep: at most `max_features`, the best-ranked."""
        genes = rows[..., -self.n_features :] if self.parameters else rows
        masks = genes if genes.dtype.kind == "b" else genes >= self.threshold
        if len(self.keep):
            masks = masks.copy()
            masks[..., self.keep] = True
        if self.max_features < self.n_features:
            order = self._precedence
            masks = masks.copy()
            masks[..., order] &= masks[..., order].cumsum(axis=-1) <= self.max_features
        return masks

    def levels(self, rows: NDArray) -> Ints:
        """The level of each parameter in each row."""
        if rows.dtype.kind == "b":
            genes = np.empty((*rows.shape[:-1], len(self.parameters)))
            start = 0
            for column, width in enumerate(self._widths):
                digits = np.logical_xor.accumulate(rows[..., start : start + width], axis=-1)
                genes[..., column] = digits @ (1 << np.arange(width)[::-1]) / max(2**width - 1, 1)
                start += width
        else:
            genes = np.fmin(np.fmax(rows[..., : len(self.parameters)], 0), 1)  # NaN becomes 0
        return np.rint(genes * (self.n_levels - 1)).astype(np.int64)

    def encode(self, masks: Bits, levels: Ints) -> NDArray:
        """Rows that mean exactly these masks and levels."""
        if not self.parameters:
            return masks
        return np.concatenate([levels / np.maximum(self.n_levels - 1, 1), masks], axis=-1)

    def values(self, levels: Ints) -> dict[str, Any]:
        """The model parameters at one row of levels."""
        named = zip(self.parameters.items(), levels, strict=True)
        return {name: values[level] for (name, values), level in named}
