"""The relation graph and restart vectors, built from the tables without medsum's index."""

import sqlite3
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

Term = frozenset[str]  # A mention's candidate CUIs.


class Relations:
    """For vocabularies whose CUIs are "C" and seven digits."""

    def __init__(self, database: sqlite3.Connection) -> None:
        pairs = np.fromiter(
            database.execute(
                """SELECT CAST(substr(CUI1, 2) AS INTEGER), CAST(substr(CUI2, 2) AS INTEGER)
                   FROM umls_mrrel WHERE CUI1 < CUI2 AND SUPPRESS = 'N'"""
            ),
            np.dtype((np.int32, 2)),
        )
        related = np.zeros(10**7, bool)
        related[pairs] = True
        self.vertex = np.where(related, np.cumsum(related) - 1, -1).astype(np.int32)
        size = int(related.sum())
        upper = csr_matrix((np.ones(len(pairs), bool), self.vertex[pairs].T), shape=(size, size))
        self.upper = upper
        self.adjacency = upper + upper.T

    def vertex_of(self, cui: str) -> int | None:
        vertex = int(self.vertex[int(cui[1:])])
        return vertex if vertex >= 0 else None

    def restart(self, terms: list[Term]) -> NDArray[Any]:
        """Each term has a mass of 1, shared among those of its senses that have relations."""
        vector = np.zeros(self.adjacency.shape[0])
        for term in terms:
            vertices = [vertex for cui in term if (vertex := self.vertex_of(cui)) is not None]
            vector[vertices] += 1 / max(len(vertices), 1)
        return vector


def chosen_senses(database: sqlite3.Connection, document: bytes, options: str) -> dict[Term, str]:
    """The sense that ppr_disambiguate gives each distinct term."""
    senses, chosen = defaultdict(list), {}
    for start, cui, is_chosen in database.execute(
        "SELECT start, cui, chosen FROM ppr_disambiguate(?, ?)", [document, options]
    ):
        senses[start].append(cui)
        if is_chosen:
            chosen[start] = cui
    return {frozenset(senses[start]): cui for start, cui in chosen.items()}
