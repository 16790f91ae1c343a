"""Counts phrases in the training articles, then fits KEA to their authors' keywords."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from tools.common import articles, report
from tools.train.matrices import read_matrix
from tools.train.programs import MODELS, extract
from tools.train.weights import Value, write_weights

# The layout of extension/evidence/phrase_frequencies.cpp.
BUCKETS, BUCKET_SLOTS, LEVEL_BITS = 1 << 17, 4, 5


def count_phrases() -> None:
    """Keeps words, and phrases that repeat in some article, if two articles have them."""
    paths = articles("train")
    folder = extract("keyphrases", (path.read_bytes() for path in paths), "phrases")
    every = read_matrix(folder / "keys")
    keys, counts = np.unique(every, return_counts=True)
    wanted = np.searchsorted(keys, np.unique(every[read_matrix(folder / "repeats") == 1]))
    wanted = wanted[counts[wanted] > 1]
    keys, counts = keys[wanted], counts[wanted]

    levels = np.concatenate([np.arange(7), np.geomspace(7, len(paths), (1 << LEVEL_BITS) - 7)])
    level = np.searchsorted(np.sqrt(levels[1:] * levels[:-1]), counts)
    bucket = (keys % BUCKETS).astype(np.int64)
    order = np.lexsort((-counts, bucket))  # A full bucket drops its rarest phrases.
    keys, level, bucket = keys[order], level[order], bucket[order]
    place = np.arange(len(keys)) - np.searchsorted(bucket, bucket)
    fits = place < BUCKET_SLOTS
    slots = np.zeros((BUCKETS, BUCKET_SLOTS), np.uint16)
    fingerprint = (keys >> (48 + LEVEL_BITS)).astype(np.int64)
    slots[bucket[fits], place[fits]] = (fingerprint << LEVEL_BITS | level)[fits]
    report("phrases stored", fits.sum())
    write_weights(
        MODELS / "phrase_frequencies.weights",
        {"slots": slots, "counts": levels.astype(np.float32), "articles": float(len(paths))},
    )


def entropy(positives: Any, size: Any) -> Any:
    share = positives / size
    return -(xlogy(share, share) + xlogy(1 - share, 1 - share)) / np.log(2)


def mdl_cuts(values: NDArray[Any], labels: NDArray[Any]) -> list[float]:
    """Fayyad and Irani (1993): halves sorted values while the gain pays for describing the cut."""
    size, positives = len(values), labels.sum()
    left = np.flatnonzero(np.diff(values)) + 1
    if len(left) == 0 or positives in (0, size):
        return []
    left_positives = np.cumsum(labels)[left - 1]
    below = entropy(left_positives, left)
    above = entropy(positives - left_positives, size - left)
    remaining = (left * below + (size - left) * above) / size
    best = remaining.argmin()
    whole = entropy(positives, size)
    # A part with one class has no entropy, so each term can count two classes.
    delta = np.log2(3**2 - 2) - 2 * (whole - below[best] - above[best])
    if whole - remaining[best] <= (np.log2(size - 1) + delta) / size:
        return []
    cut = left[best]
    return [
        *mdl_cuts(values[:cut], labels[:cut]),
        (values[cut - 1] + values[cut]) / 2,
        *mdl_cuts(values[cut:], labels[cut:]),
    ]


def fit_kea() -> None:
    texts = (path.read_bytes() for path in articles("train"))
    folder = extract("keyphrases", (text for text in texts if b"<kwd" in text), "features")
    rows = read_matrix(folder / "candidates")
    labels = rows[:, 2] == 1
    model: dict[str, Value] = {"prior_odds": float(labels.sum() / (~labels).sum())}
    for name, values in (("tf_idf", rows[:, 0]), ("distance", rows[:, 1])):
        order = np.argsort(values, kind="stable")
        cuts = np.array(mdl_cuts(values[order], labels[order]))
        interval = np.searchsorted(cuts, values)
        yes, no = (
            np.bincount(interval[side], minlength=len(cuts) + 1) + 1 for side in (labels, ~labels)
        )
        model |= {f"{name}.cuts": cuts, f"{name}.ratios": (yes / yes.sum()) / (no / no.sum())}
        report(f"intervals of {name}", len(cuts) + 1)
    report("candidates", len(labels))
    report("of which authors' keywords", labels.sum())
    write_weights(MODELS / "kea.weights", model)


if __name__ == "__main__":
    count_phrases()
    fit_kea()
