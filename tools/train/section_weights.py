"""Fits the graph method's section weights, by coordinate ascent on bigram recall."""

import json
import re
import sqlite3
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools.common import articles, connect_with_mesh, report
from tools.train.programs import MODELS
from tools.train.weights import write_weights

ROLES = ["other", "background", "methods", "results", "discussion", "conclusions"]
RATIO = 0.3
STEPS = [2.0, 2.0, 1.4, 1.15]
# On the variance of the weights' logarithms. Without it they grow until the graph has no say.
PENALTY = 0.001


class Example(NamedTuple):
    """By sentence: the graph's score, the role, the words, and the uses of each abstract bigram."""

    scores: NDArray[Any]
    roles: NDArray[Any]
    words: NDArray[Any]
    uses: NDArray[Any]
    wanted: NDArray[Any]


def bigrams(text: str) -> Counter[tuple[str, str]]:
    return Counter(pairwise(re.findall(r"[a-z0-9]+", text.lower())))


def read_example(database: sqlite3.Connection, path: Path) -> Example | None:
    (key,) = database.execute("SELECT medsum_add(?)", [path.read_bytes()]).fetchone()
    abstract, body = database.execute(
        "SELECT abstract, body FROM medsum_article WHERE id = ?", [key]
    ).fetchone()
    wanted = bigrams(abstract or "")
    if not wanted or not body:
        return None
    # Each role gets a factor of its own, which `why` gives back.
    marks = {role: number + 1 for number, role in enumerate(ROLES)}
    rows = database.execute(
        """SELECT score, json_extract(why, '$.section_weight'), text
           FROM summarize(article(?), ?)""",
        [key, json.dumps({"method": "graph", "ratio": 1, "section_weights": marks})],
    ).fetchall()
    scores, factors, texts = zip(*rows, strict=True)
    columns = {bigram: column for column, bigram in enumerate(wanted)}
    uses = np.zeros((len(texts), len(wanted)), np.float32)
    for row, text in enumerate(texts):
        for bigram, count in bigrams(text).items():
            if bigram in columns:
                uses[row, columns[bigram]] = count
    return Example(
        np.divide(scores, factors),
        np.array(factors, int) - 1,
        np.array([len(text.split()) for text in texts]),
        uses,
        np.array(list(wanted.values())),
    )


def recall(examples: list[Example], weights: NDArray[Any]) -> float:
    total = 0.0
    for scores, roles, words, uses, wanted in examples:
        order = np.argsort(-scores * weights[roles], kind="stable")
        taken = order[np.cumsum(words[order]) <= RATIO * words.sum()]
        total += np.minimum(uses[taken].sum(0), wanted).sum() / wanted.sum()
    return total / len(examples)


def fit(examples: list[Example]) -> NDArray[Any]:
    def merit(weights: NDArray[Any]) -> float:
        return recall(examples, weights) - PENALTY * float(np.log(weights).var())

    weights = np.ones(len(ROLES))
    best = merit(weights)
    for step in STEPS:
        for role in range(len(ROLES)):
            for factor in (step, 1 / step):
                while True:
                    trial = weights.copy()
                    trial[role] *= factor
                    if (score := merit(trial)) <= best:
                        break
                    weights, best = trial, score
    return np.array([float(f"{weight:.2g}") for weight in weights / weights[0]])


def main() -> None:
    database = connect_with_mesh()
    train, dev = (
        [example for path in articles(part) if (example := read_example(database, path))]
        for part in ("train", "dev")
    )
    weights = fit(train)
    for role, weight in zip(ROLES, weights, strict=True):
        report(role, weight)
    report("Bigram recall on dev, without weights", recall(dev, np.ones(len(ROLES))))
    report("Bigram recall on dev, with them", recall(dev, weights))
    write_weights(MODELS / "sections.weights", {"names": ROLES, "factors": weights})


if __name__ == "__main__":
    main()
