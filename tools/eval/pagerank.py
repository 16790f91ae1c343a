"""How often ppr and ppr_w2w choose the sense that converged power iteration does, on real articles.

The reference is SciPy's, on a graph read from umls_mrrel. --database names a database that holds
another vocabulary than MeSH; at the size of the UMLS each term's reference takes many seconds,
and --exact puts medsum's own converged walk in its place.
"""

import argparse
import json
import sqlite3
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tools.common import articles, connect, connect_with_mesh, report
from tools.relations import Relations, Term, chosen_senses

DAMPING = 0.85
ITERATIONS = 60  # Leaves 0.00006 of the first error.
WALKS_AT_ONCE = 16


def pagerank(relations: Relations, restarts: NDArray[Any]) -> NDArray[Any]:
    """One walk for each column."""
    adjacency = relations.adjacency.astype(np.float32)
    shares = (DAMPING / np.diff(adjacency.indptr)).astype(np.float32)[:, None]
    rank = restarts.astype(np.float32)
    inflow = (1 - DAMPING) * rank
    for _ in range(ITERATIONS):
        rank = adjacency @ (rank * shares) + inflow
    return rank


def best_senses(relations: Relations, rank: NDArray[Any], term: Term) -> set[str]:
    """More than one where their PageRank is the same, to the precision of a float."""
    scores = {
        cui: 0 if (vertex := relations.vertex_of(cui)) is None else rank[vertex] for cui in term
    }
    return {cui for cui, score in scores.items() if score >= max(scores.values()) * (1 - 1e-6)}


def agreement(
    relations: Relations, chosen: dict[Term, str], *, word_to_word: bool
) -> Iterator[bool]:
    whole = relations.restart(list(chosen))
    targets = [term for term in chosen if len(term) > 1]
    if not word_to_word:
        rank = pagerank(relations, whole[:, None])[:, 0]
        yield from (chosen[term] in best_senses(relations, rank, term) for term in targets)
        return
    for first in range(0, len(targets), WALKS_AT_ONCE):
        batch = targets[first : first + WALKS_AT_ONCE]
        restarts = np.column_stack([whole - relations.restart([term]) for term in batch])
        for term, rank in zip(batch, pagerank(relations, restarts).T, strict=True):
            yield chosen[term] in best_senses(relations, rank, term)


def agreement_with_exact(
    database: sqlite3.Connection, document: bytes, chosen: dict[Term, str], wsd: str
) -> Iterator[bool]:
    options = json.dumps({"wsd": wsd, "exact": True, "tolerance": 1e-5})
    exact = chosen_senses(database, document, options)
    return (chosen[term] == exact[term] for term in chosen if len(term) > 1)


def opening(database: sqlite3.Connection, document: bytes, sentences: int) -> bytes:
    rows = database.execute("SELECT text FROM split_sentences(?) LIMIT ?", [document, sentences])
    return " ".join(text for (text,) in rows).encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database")
    parser.add_argument("--articles", type=int, default=60)
    parser.add_argument("--sentences", type=int, help="read only so many of each article")
    parser.add_argument("--exact", action="store_true")
    arguments = parser.parse_args()
    database = connect(arguments.database) if arguments.database else connect_with_mesh()
    relations = None if arguments.exact else Relations(database)
    documents = [path.read_bytes() for path in articles("test")[: arguments.articles]]
    if arguments.sentences:
        documents = [opening(database, document, arguments.sentences) for document in documents]
    for wsd in ("ppr", "ppr_w2w"):
        same: list[bool] = []
        for document in documents:
            chosen = chosen_senses(database, document, json.dumps({"wsd": wsd}))
            if relations:
                same += agreement(relations, chosen, word_to_word=wsd == "ppr_w2w")
            else:
                same += agreement_with_exact(database, document, chosen, wsd)
        name = f"{wsd}: same sense as converged PageRank, of {len(same)} terms"
        report(name, 100 * float(np.mean(same)), "%", floor=99)


if __name__ == "__main__":
    main()
