"""Transfer functions, which turn a real number into the probability of a bit.

The eight of Mirjalili and Lewis (2013), numbered as in the sand-cat paper, and a linear one.
"""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np

from swarmselect.arrays import Floats

Shaped = Literal["s1", "s2", "s3", "s4", "v1", "v2", "v3", "v4"]
MAX_VELOCITY = 6.0  # of a binary particle, as in Mirjalili's code


def _sigmoid(x: Floats) -> Floats:
    return 1 / (1 + np.exp(-x))


def _v1(x: Floats) -> Floats:
    from scipy.special import erf  # slow to import, and needed only here

    return np.abs(erf(math.sqrt(math.pi) / 2 * x))


TRANSFERS: dict[str, Callable[[Floats], Floats]] = {
    "s1": lambda x: _sigmoid(2 * x),  # eq. 9
    "s2": _sigmoid,  # eq. 10
    "s3": lambda x: _sigmoid(x / 2),  # eq. 11
    "s4": lambda x: _sigmoid(x / 3),  # eq. 12
    "v1": _v1,  # eq. 13, whose printed constant would cap it at pi/4
    "v2": lambda x: np.abs(np.tanh(x)),  # eq. 14
    "v3": lambda x: np.abs(x) / np.sqrt(1 + x * x),  # eq. 15
    "v4": lambda x: np.abs(2 / np.pi * np.arctan(np.pi / 2 * x)),  # eq. 16
    "linear": lambda x: (x + MAX_VELOCITY) / (2 * MAX_VELOCITY),  # bpso's eq. 5, reconstructed
}
