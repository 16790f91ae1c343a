"""Exports the hashed linear models that extension/models/linear.h reads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tools.train.weights import Value


def export_linear(name: str, weights: NDArray[Any], bias: float) -> dict[str, Value]:
    """The arrays that LinearModel(weights, name) reads. The width must be a power of two."""
    step = float(np.abs(weights).max() or 1) / np.iinfo(np.int16).max
    return {
        f"{name}.steps": np.round(weights.ravel() / step).astype(np.int16),
        f"{name}.step": step,
        f"{name}.bias": float(bias),
    }
