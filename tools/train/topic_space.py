"""Fits the vectors of stems and concepts that extension/senses/topic_space.h reads."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, diags
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from tools.train.matrices import read_matrix
from tools.train.weights import Value

DIMENSIONS = 64
STEMS = 15_000  # Those in the most articles.
MIN_ARTICLES = 2  # For a concept to have a usage.
MAX_MENTIONS = 8  # An article counts by the root of its mentions of a concept, up to this.


def incidence(rows: NDArray[Any], columns: NDArray[Any], shape: tuple[int, int]) -> csr_matrix:
    return csr_matrix((np.ones(len(rows), bool), (rows, columns)), shape=shape).astype(np.float32)


def as_bytes(vectors: NDArray[Any]) -> NDArray[np.int8]:
    return np.asarray(np.clip(np.round(255 * vectors), -127, 127), np.int8)


def fit_stems(folder: Path) -> dict[str, Value]:
    """Singular vectors of the positive mutual information of stems and concepts in paragraphs."""
    article, paragraph, key = read_matrix(folder / "stems").T
    keys, column = np.unique(key, return_inverse=True)
    articles = incidence(article, column, (article.max() + 1, len(keys))).getnnz(axis=0)
    kept = np.sort(np.argsort(-articles, kind="stable")[:STEMS])
    words = incidence(paragraph, column, (paragraph.max() + 1, len(keys)))[:, kept]
    paragraphs = words.getnnz(axis=0)
    rarities = np.log(words.shape[0] / paragraphs)

    article, paragraph, concept = read_matrix(folder / "concepts").T
    articles = incidence(concept, article, (concept.max() + 1, article.max() + 1)).getnnz(axis=1)
    mentions = incidence(concept, paragraph, (concept.max() + 1, words.shape[0]))
    damped = diags((words.getnnz(axis=1) + 10.0) ** -0.5, dtype=np.float32) @ words
    together = (mentions[articles > MIN_ARTICLES] @ damped).tocoo()
    by_concept = np.bincount(together.row, together.data) ** 0.75  # Levy et al. (2015).
    by_stem = np.bincount(together.col, together.data)
    expected = by_concept[together.row] * by_stem[together.col] / by_concept.sum()
    together.data = np.maximum(np.log(together.data / expected), 0).astype(np.float32)

    vectors = normalize(randomized_svd(together.tocsr(), DIMENSIONS, n_iter=4, random_state=0)[2].T)
    vectors -= np.average(vectors, axis=0, weights=paragraphs * rarities)
    return {
        "stems": keys[kept],
        "stem_topics": as_bytes(vectors),
        "rarities": rarities.astype(np.float32),
    }


class Usages:
    """The surroundings of each concept in each article that names it unambiguously."""

    def __init__(self, folder: Path) -> None:
        self.article, self.concept, self.mentions = read_matrix(folder / "usages").T
        self.topics = read_matrix(folder / "topics")
        self.keys = read_matrix(folder / "concept_keys")

    def fit(self, used: NDArray[np.bool_]) -> dict[str, Value]:
        """The mean of those usages that are marked."""
        weights = np.sqrt(np.minimum(self.mentions[used], MAX_MENTIONS), dtype=np.float32)
        shape = (len(self.keys), len(used))
        by_concept = csr_matrix((weights, (self.concept[used], np.flatnonzero(used))), shape=shape)
        articles = by_concept.getnnz(axis=1)
        kept = articles >= MIN_ARTICLES
        return concept_table(self.keys[kept], by_concept[kept] @ self.topics, articles[kept])


def concept_table(
    keys: NDArray[Any], topics: NDArray[Any], articles: NDArray[Any]
) -> dict[str, Value]:
    distinct, places = np.unique(keys, return_index=True)
    return {
        "concept_keys": distinct.astype(np.uint32),
        "concept_rows": (places // keys.shape[1]).astype(np.uint16),
        "concept_topics": as_bytes(normalize(topics) if len(topics) else topics),
        "concept_articles": articles.astype(np.uint16),
    }


def no_concepts() -> dict[str, Value]:
    return concept_table(np.empty((0, 2)), np.empty((0, DIMENSIONS)), np.empty(0))
