"""Reads what the feature programs write with matrices.h."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

HEADER_BYTES = 64


def read_matrix(path: Path) -> NDArray[Any]:
    """Rows by columns; a vector if the width is 1."""
    with path.open("rb") as file:
        code, width = file.read(HEADER_BYTES).decode().split()
        values = np.fromfile(file, code)
    return values if width == "1" else values.reshape(-1, int(width))


def read_sparse(path: Path, width: int) -> csr_matrix:
    sizes, columns, values = (
        read_matrix(Path(f"{path}.{part}")) for part in ("sizes", "columns", "values")
    )
    if len(values) == 0:
        values = np.ones(len(columns), np.float32)
    starts = np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])
    matrix = csr_matrix((values, columns, starts), shape=(len(sizes), width))
    matrix.sum_duplicates()
    return matrix
