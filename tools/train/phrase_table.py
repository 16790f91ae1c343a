"""Fits the summarizer's table of words and word pairs (summary/learned/phrase_table.h)."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack

from tools.train.matrices import read_matrix
from tools.train.weights import Value

Array = NDArray[Any]

LEAST_ARTICLES = 6
LOG_SCALE = 16
SECTION_ROLES = 5
PART_OF_ROLE = np.array([-1, 0, 1, 2, 3, 3])  # An abstract's discussion is its conclusion.
PAIR, OPENING = 1, 2
HIGHEST_COUNT = 63
SALIENCE_RIDGE, ROLE_RIDGE, PART_RIDGE, ODDS_RIDGE = 10.0, 3.0, 1.0, 1.5
ENTRY = np.dtype([("key", "<u4"), ("articles", "u1"), ("odds", "i1"), ("weights", "i1", 10)])


@dataclass
class Fold:
    """Some articles' sentences and phrases, with a column for each key."""

    articles: int
    sentences: csr_matrix
    headings: csr_matrix
    labels: Array  # The share that is in the abstract, the role, and whether it is from a body.
    uses: csr_matrix  # Articles, by key and count. The last two rows: unknown words, and pairs.
    hits: csr_matrix  # Those of them whose abstract has the phrase.


def _columns(keys: Array, wanted: Array) -> Array:
    """The index of each wanted key; len(keys) for one that is absent."""
    index = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[index] == wanted, index, len(keys)).astype(np.int32)


def _key_matrix(path: Path, keys: Array, norms: Array) -> csr_matrix:
    sizes = read_matrix(Path(f"{path}.sizes"))
    columns = _columns(keys, read_matrix(Path(f"{path}.columns")))
    starts = np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])
    matrix = csr_matrix((np.repeat(norms, sizes), columns, starts), (len(sizes), len(keys) + 1))
    return matrix[:, : len(keys)]


def read_folds(folders: Sequence[Path], articles: Sequence[int]) -> tuple[Array, Array, list[Fold]]:
    """The keys that are common enough, which of them are pairs, and each folder's `phrases`."""
    uses = [read_matrix(folder / "uses") for folder in folders]
    headings = [read_matrix(folder / "heading_keys.columns")[::20] for folder in folders]
    keys, counts = np.unique(np.concatenate([u[:, 0] for u in uses] + headings), return_counts=True)
    keys = keys[counts >= LEAST_ARTICLES]

    folds = []
    is_pair = np.zeros(len(keys), int)
    for folder, used, count in zip(folders, uses, articles, strict=True):
        sizes = read_matrix(folder / "sentence_keys.sizes")
        norms = (1 / np.sqrt(np.maximum(sizes, 1))).astype(np.float32)
        rows = _columns(keys, used[:, 0])
        known = rows < len(keys)
        is_pair[rows[known]] = used[known, 1] > 0
        rows = rows + (~known & (used[:, 1] == PAIR))
        kept = known | (used[:, 1] != OPENING)
        cells = (rows[kept], np.minimum(used[kept, 2], HIGHEST_COUNT))
        shape = (len(keys) + 2, HIGHEST_COUNT + 1)
        folds.append(
            Fold(
                count,
                _key_matrix(folder / "sentence_keys", keys, norms),
                _key_matrix(folder / "heading_keys", keys, norms),
                read_matrix(folder / "labels"),
                csr_matrix((np.ones(kept.sum(), np.float32), cells), shape),
                csr_matrix(((used[kept, 3] > 0).astype(np.float32), cells), shape),
            )
        )
    return keys, is_pair, folds


def _ridge(x: csr_matrix, y: Array, penalty: float, steps: int) -> tuple[Array, Array]:
    """Weights and intercepts for each column of y, by preconditioned conjugate gradients."""
    intercepts = y.mean(axis=0)
    diagonal = np.bincount(x.indices, x.data**2, x.shape[1])[:, None].astype(np.float32) + penalty
    residual = x.T @ (y - intercepts).astype(np.float32)
    weights = np.zeros_like(residual)
    direction = residual / diagonal
    size = (residual * direction).sum(axis=0)
    for _ in range(steps):
        curved = x.T @ (x @ direction) + penalty * direction
        step = size / (direction * curved).sum(axis=0)
        weights += step * direction
        residual -= step * curved
        previous, size = size, (residual**2 / diagonal).sum(axis=0)
        direction = residual / diagonal + size / previous * direction
    return weights, intercepts


def _fit_scores(folds: Sequence[Fold], kept: Array) -> tuple[Array, Array]:
    """Three linear models of a sentence: its salience, its section and its part of an abstract."""
    labels = np.concatenate([fold.labels for fold in folds])
    shares, roles, in_body = labels[:, :1], labels[:, 1].astype(int), labels[:, 2] > 0
    x = vstack([fold.sentences for fold in folds], format="csr")
    x.data *= kept[x.indices]
    headings = vstack([fold.headings for fold in folds], format="csr")
    position = np.arange(len(labels))
    headed = (position // 1000 % 3 > 0).astype(np.float32)  # A third go without their headings.
    with_headings = x + csr_matrix(headings.multiply(headed[:, None]))

    sections = in_body & (roles > 0) & (position % 4 == 0)
    parts = ~in_body & (roles > 0)
    models = [
        _ridge(with_headings[in_body], shares[in_body], SALIENCE_RIDGE, 20),
        _ridge(x[sections], np.eye(SECTION_ROLES)[roles[sections] - 1], ROLE_RIDGE, 15),
        _ridge(x[parts], np.eye(4)[PART_OF_ROLE[roles[parts]]], PART_RIDGE, 20),
    ]
    return np.hstack([weights for weights, _ in models]), np.hstack([mean for _, mean in models])


def _fit_odds(uses: csr_matrix, hits: csr_matrix, is_pair: Array) -> tuple[Array, Array]:
    """Logistic regression in which a phrase's odds are its count times a factor of its own."""
    cells = uses.tocoo()
    rows, log_counts, trials = cells.row, np.log(cells.col), cells.data
    successes = np.asarray(hits.sum(axis=1)).ravel()
    usual = np.log([0.1, 0.05])
    own = np.zeros(len(successes))
    for _ in range(12):
        chance = 1 / (1 + np.exp(-(log_counts + (usual[is_pair] + own)[rows])))
        surplus = successes - np.bincount(rows, trials * chance, len(own))
        curvature = np.bincount(rows, trials * chance * (1 - chance), len(own))
        own += np.clip((surplus - ODDS_RIDGE * own) / (curvature + ODDS_RIDGE), -1, 1)
        usual += own[-2:]  # What is usual is what unknown phrases do.
        own -= own[-2:][is_pair]
    return own[:-2], np.exp(usual)


def fit_table(keys: Array, is_pair: Array, folds: Sequence[Fold]) -> dict[str, Value]:
    total = sum(fold.articles for fold in folds)
    uses = sum((fold.uses for fold in folds[1:]), folds[0].uses)
    hits = sum((fold.hits for fold in folds[1:]), folds[0].hits)
    articles = np.asarray(uses.sum(axis=1)).ravel()[:-2]
    kept = articles >= LEAST_ARTICLES
    weights, intercepts = _fit_scores(folds, kept)
    log_odds, usual_odds = _fit_odds(uses, hits, np.append(is_pair, [0, 1]))
    kept |= weights[:, 0] != 0  # The words of headings.

    scales = np.abs(weights).max(axis=0) / 127
    entries = np.zeros(len(keys), ENTRY)
    entries["key"] = keys
    entries["articles"] = np.round(LOG_SCALE * np.log(np.clip(articles, 1, total)))
    entries["odds"] = np.clip(np.round(LOG_SCALE * log_odds), -127, 127)
    entries["weights"] = np.round(weights / scales)
    entries = entries[kept]
    starts = np.searchsorted(entries["key"] >> 16, np.arange(2**16 + 1))
    return {
        "phrases.entries": entries.view(np.uint8),
        "phrases.bucket_starts": starts.astype(np.uint32),
        "phrases.scales": scales.astype(np.float32),
        "phrases.intercepts": intercepts.astype(np.float32),
        "phrases.usual_odds": usual_odds.astype(np.float32),
        "phrases.log_articles": float(np.log(total)),
    }
