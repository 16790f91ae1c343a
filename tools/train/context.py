"""Fits the `context` strategy: its topic space, then the weights of its features.

The weights are fitted on ambiguous abbreviations, in a paragraph and in the whole article with the
definition removed. No case is scored by vectors that saw its article. Each case is also scored with
half of the concepts' usages withheld, and with all, because other vocabularies have concepts that
the training articles were not searched for.
"""

import re
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from tools.common import articles, connect_with_mesh, report, scratch
from tools.train.matrices import read_matrix
from tools.train.programs import MODELS, extract
from tools.train.topic_space import Usages, fit_stems, no_concepts
from tools.train.weights import Value, write_weights
from tools.wsd_gold import Case, cases, is_left_out

FOLDS = 5
MAX_SENSES = 8
PENALTY = 1.0
# As SenseFeature lists them. Evidence for a sense may not count against it.
FEATURES = ["walk", "degree", "subjects", "named elsewhere", "own words", "neighbour words"]
FEATURES += ["description near", "description whole", "has usage", "usage count", "usage near"]
FEATURES += ["usage whole", "description alone near", "description alone whole", "definition"]
SIGNED = {"degree", "has usage"}
DEFINITION_WEIGHT = 20.0  # Not fitted: no case defines its term. It outweighs all the rest.
USAGES = ["all usages", "half of the usages", "no usages"]


class Choices(NamedTuple):
    """By case, then by sense."""

    features: NDArray[Any]
    is_sense: NDArray[Any]
    is_true: NDArray[Any]
    term_fold: NDArray[Any]
    is_article: NDArray[Any]
    usages: NDArray[Any]  # An index into USAGES.

    def where(self, wanted: NDArray[np.bool_]) -> "Choices":
        return Choices(*(column[wanted] for column in self))

    def log_probabilities(self, weights: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(log_softmax(np.where(self.is_sense, self.features @ weights, -1e9), 1))


def fold_of(name: str) -> int:
    return zlib.crc32(name.encode()) % FOLDS


def export_index(database: sqlite3.Connection) -> str:
    folder = scratch("context-index")
    folder.mkdir(exist_ok=True)
    for page, content in database.execute("SELECT page, data FROM medsum_index"):
        (folder / str(page)).write_bytes(content)
    return str(folder)


def save(name: str, values: dict[str, Value]) -> str:
    write_weights(scratch(f"context-{name}.weights"), values)
    return str(scratch(f"context-{name}.weights"))


def whole_articles(database: sqlite3.Connection, paragraphs: list[Case]) -> Iterator[Case]:
    """Each term in its article's text, from which its definition is cut."""
    paths = {path.stem: path for path in articles("train")}
    for case in {(case.article, case.term): case for case in paragraphs}.values():
        content = paths[case.article].read_bytes()
        (text,) = database.execute("SELECT article_text(?)", [content]).fetchone()
        query = "SELECT long FROM find_abbreviations(?) WHERE short IN (?2, ?2 || 's')"
        for (long,) in database.execute(query, [content, case.term]):
            text = re.sub(rf"{re.escape(long)}\W+({case.term}s?)\b[)\]]?", r"\1", text, flags=re.I)
        yield case._replace(text=text)


def read_choices(folder: Path, given: list[Case], paragraphs: int) -> Choices:
    labels, rows = read_matrix(folder / "labels"), read_matrix(folder / "features")
    pairs, first, choice = np.unique(labels[:, :2], axis=0, return_index=True, return_inverse=True)
    place = (choice, np.arange(len(labels)) - first[choice])
    features = np.zeros((len(pairs), MAX_SENSES, len(FEATURES)))
    is_sense, is_true = np.zeros((2, len(pairs), MAX_SENSES), bool)
    features[place], is_sense[place], is_true[place] = rows, True, labels[:, 2]
    # The paragraphs were picked for lacking the long form, so they would teach the opposite.
    features[pairs[:, 0] < paragraphs, :, FEATURES.index("named elsewhere")] = 0
    folds = np.array([fold_of(given[number].term) for number in pairs[:, 0]])
    choices = Choices(features, is_sense, is_true, folds, pairs[:, 0] >= paragraphs, pairs[:, 1])
    return choices.where(np.asarray(is_true.any(1) & ~features[:, :, -1].any(1)))


def describe_cases(
    database: sqlite3.Connection, index: str, stems: dict[str, Value], usages: Usages
) -> Choices:
    gold = [case for case in cases("train") if not is_left_out(case.term)]
    names = np.array([path.stem for path in articles("train")])
    parts = []
    for fold in range(FOLDS):
        paragraphs = [case for case in gold if fold_of(case.article) == fold]
        unseen = ~np.isin(names, [case.article for case in paragraphs])[usages.article]
        half = np.random.default_rng(fold).choice([True, False], len(usages.keys))[usages.concept]
        tables = [usages.fit(unseen), usages.fit(unseen & half), no_concepts()]
        models = [save(f"fold{number}", stems | table) for number, table in enumerate(tables)]
        given = [*paragraphs, *whole_articles(database, paragraphs)]
        texts = (part.encode() for case in given for part in (case.term, case.cui, case.text))
        folder = extract("context", texts, "cases", index, *models)
        parts.append(read_choices(folder, given, len(paragraphs)))
    return Choices(*map(np.concatenate, zip(*parts, strict=True)))


def fit_weights(choices: Choices) -> NDArray[Any]:
    """A conditional logit, with a ridge penalty on the standardised weights."""
    scale = choices.features[choices.is_sense].var(0)

    def loss(weights: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        logs = choices.log_probabilities(weights)
        slope = np.einsum("cs,csf->f", np.exp(logs) - choices.is_true, choices.features)
        penalty = PENALTY * scale * weights
        return penalty @ weights / 2 - logs[choices.is_true].sum(), slope + penalty

    bounds = [(None if name in SIGNED else 0, None) for name in FEATURES]
    return np.asarray(minimize(loss, np.zeros(len(FEATURES)), jac=True, bounds=bounds).x)


def cross_validate(choices: Choices) -> None:
    """Each term is scored by weights that were fitted on other terms."""
    logs = np.zeros(choices.is_sense.shape)
    for fold in range(FOLDS):
        held = choices.term_fold == fold
        logs[held] = choices.where(held).log_probabilities(fit_weights(choices.where(~held)))
    right = logs.argmax(1) == choices.is_true.argmax(1)
    for is_article, kind in enumerate(["paragraphs", "articles"]):
        for number, usages in enumerate(USAGES):
            group = (choices.is_article == is_article) & (choices.usages == number)
            score = np.exp(logs[group].max(1)).mean()
            name = f"{group.sum()} {kind}, {usages} (mean score {score:.3f})"
            report(name, 100 * right[group].mean(), "% right")


def main() -> None:
    database = connect_with_mesh()
    index = export_index(database)
    with_cases = {case.article for case in cases("train")}
    others = (path.read_bytes() for path in articles("train") if path.stem not in with_cases)
    stems = fit_stems(extract("context", others, "paragraphs", index))
    texts = (path.read_bytes() for path in articles("train"))
    usages = Usages(
        extract("context", texts, "usages", index, save("stems", stems | no_concepts()))
    )

    choices = describe_cases(database, index, stems, usages)
    cross_validate(choices)
    weights = fit_weights(choices)
    weights[FEATURES.index("definition")] = DEFINITION_WEIGHT
    for name, weight in zip(FEATURES, weights, strict=True):
        report(name, weight)
    concepts = usages.fit(np.ones(len(usages.article), bool))
    report("Concepts with a usage", np.size(concepts["concept_articles"]))
    model = stems | concepts | {"feature_weights": weights.astype(np.float32)}
    write_weights(MODELS / "context.weights", model)


if __name__ == "__main__":
    main()
