"""Exports the hashed linear models that extension/models/linear.h reads."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tools.train.matrices import read_matrix
from tools.train.weights import Value


def export_linear(name: str, weights: NDArray[Any], bias: float) -> dict[str, Value]:
    """The arrays that LinearModel(weights, name) reads. The width must be a power of two."""
    step = float(np.abs(weights).max() or 1) / np.iinfo(np.int16).max
    return {
        f"{name}.steps": np.round(weights.ravel() / step).astype(np.int16),
        f"{name}.step": step,
        f"{name}.bias": float(bias),
    }


def read_hashed(path: Path, width: int) -> csr_matrix:
    """Reads sparse rows whose columns are hashes, for a model of that width."""
    columns = read_matrix(Path(f"{path}.columns")) % width
    starts = np.concatenate([[0], np.cumsum(read_matrix(Path(f"{path}.sizes")), dtype=np.int64)])
    rows = csr_matrix((np.ones(len(columns)), columns, starts), shape=(len(starts) - 1, width))
    rows.sum_duplicates()
    return rows
