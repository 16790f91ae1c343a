"""Fits the six outcome classifiers, and their combination by least-squares stacking."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import lsq_linear
from scipy.sparse import csr_matrix
from scipy.special import expit, xlogy
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from tools import gold
from tools.common import articles, report
from tools.train.linear import export_linear, read_hashed
from tools.train.programs import MODELS, extract
from tools.train.weights import Value, write_weights

Array = NDArray[Any]
Model = tuple[Array, float]  # Weights and bias.

FOLDS = 3
SELECTED_NGRAMS = 30_000
BACKGROUND, METHODS, RESULTS, DISCUSSION, CONCLUSIONS = range(1, 6)  # SectionRole.


@dataclass
class Source:
    """A text, and what gives each sentence (text, section role) its label and weight."""

    text: bytes
    label: Callable[[str, int], tuple[bool, float]]
    held_out: bool = False


def abstract(parts: list[tuple[str, bool]], weight: float, held_out: bool = False) -> Source:
    def label(sentence: str, _: int) -> tuple[bool, float]:
        found = [outcome for text, outcome in parts if sentence[:80] in text]
        return (found[0], weight) if found else (False, 0)

    return Source("\n\n".join(text for text, _ in parts).encode(), label, held_out)


def structured_abstracts() -> Iterator[tuple[Path, list[tuple[str, bool]]]]:
    """The authors' own headings say which sentences are results or conclusions."""
    for path in articles("train"):
        found = re.search(rb"<abstract[ >].*?</abstract>", path.read_bytes(), re.DOTALL)
        try:
            sections = ElementTree.fromstring(found[0]).findall("sec") if found else []
        except ElementTree.ParseError:  # It uses a namespace or entity declared outside it.
            continue
        parts = [
            (
                " ".join("".join(paragraph.itertext()).split()),
                bool(re.match(r"(?i).*(result|finding|conclu|interpret)", heading(section))),
            )
            for section in sections
            if not re.match(r"(?i)methods? ?(and|&|/)|methodology/", heading(section))
            for paragraph in section.findall("p")
        ]
        if len({outcome for _, outcome in parts}) == 2:
            yield path, parts


def heading(section: ElementTree.Element) -> str:
    return section.findtext("title") or ""


def body(path: Path, spans: list[str]) -> Source:
    """An unmarked sentence is a sure negative only where findings are not reported."""
    marked = [gold.squeezed(span) for span in spans]

    def label(sentence: str, role: int) -> tuple[bool, float]:
        text = gold.squeezed(sentence)
        if any(gold.overlaps(text, span) for span in marked):
            return True, 0.3
        if role == CONCLUSIONS:
            return True, 0.075
        return False, 0.03 if role in (BACKGROUND, METHODS) else 0.015

    return Source(path.read_bytes(), label)


def bigrams(text: str) -> set[tuple[str, str]]:
    return set(itertools.pairwise(re.findall(r"[a-z0-9.]*[a-z0-9]", text.lower())))


def restating_body(path: Path, parts: list[tuple[str, bool]]) -> Source:
    """The bottom line of a body is what the abstract's results and conclusions repeat."""
    findings = bigrams(" ".join(text for text, outcome in parts if outcome))

    def label(sentence: str, role: int) -> tuple[bool, float]:
        own = bigrams(sentence)
        shared = len(own & findings)
        if shared >= max(8, 0.3 * len(own)):
            return True, 0 if role in (BACKGROUND, METHODS) else 0.4
        return False, 0.02

    return Source(path.read_bytes(), label)


def logistic(rows: csr_matrix, labels: Array, weights: Array, strength: float = 1) -> Model:
    fitted = LogisticRegression(C=strength, solver="liblinear", random_state=0)
    fitted.fit(rows, labels, weights)
    return fitted.coef_[0], fitted.intercept_[0]


def naive_bayes(rows: csr_matrix, labels: Array, weights: Array) -> Model:
    """Multinomial, then rescaled: words are not independent, so its own odds are too extreme."""
    yes, no = (rows.T @ (weights * side) + 1 for side in (labels, ~labels))
    ratios = np.log(yes / yes.sum()) - np.log(no / no.sum())
    ratios[yes + no == 2] = 0
    scale, bias = logistic(csr_matrix((rows @ ratios)[:, None]), labels, weights)
    return ratios * scale[0], bias


def informative_ngrams(rows: csr_matrix, labels: Array, weights: Array) -> Model:
    """Logistic regression on the n-grams with the highest information gain."""
    present = (rows > 0).T

    def spread(yes: Array, no: Array) -> Any:
        return xlogy(yes + no, yes + no) - xlogy(yes, yes) - xlogy(no, no)

    yes, no = present @ (weights * labels), present @ (weights * ~labels)
    remaining = spread(yes, no) + spread(weights @ labels + 1 - yes, weights @ ~labels + 1 - no)
    selected = np.argsort(remaining, kind="stable")[:SELECTED_NGRAMS]
    fitted, bias = logistic(rows[:, selected], labels, weights, 0.15)
    model = np.zeros(rows.shape[1])
    model[selected] = fitted
    return model, bias


# In the order of kOutcomeClassifiers: how each is fitted, and its number of hashed weights.
CLASSIFIERS: dict[str, tuple[Callable[[csr_matrix, Array, Array], Model], int]] = {
    "rules": (logistic, 1 << 10),
    "bayes": (naive_bayes, 1 << 16),
    "ngrams": (informative_ngrams, 1 << 18),
    "position": (logistic, 1 << 14),
    "length": (logistic, 1 << 10),
    "semantic": (logistic, 1 << 12),
}


def stack(probabilities: Array, labels: Array, weights: Array) -> Array:
    """Ridge regression with a floor, so that the weaker classifiers still break ties."""
    ridge, floor = 0.1, 0.02
    root = np.sqrt(weights / weights.sum())
    rows = np.vstack([probabilities * root[:, None], ridge * np.eye(len(CLASSIFIERS))])
    targets = np.concatenate([labels * root, np.zeros(len(CLASSIFIERS))])
    fitted: Array = lsq_linear(rows, targets, bounds=(floor, 1)).x
    return np.asarray(fitted / fitted.sum())


def main() -> None:
    structured = list(structured_abstracts())
    sources = [
        *(abstract(parts, 1) for parts in gold.piboso("train")),
        *(abstract(parts, 1, held_out=True) for parts in gold.piboso("dev")),
        *(abstract(parts, 0.6) for _, parts in structured),
        *(restating_body(path, parts) for path, parts in structured[::2]),
        *(body(path, spans) for path, spans in gold.evidence("train").items()),
    ]
    folder = extract("outcomes", (source.text for source in sources))
    sentences = [line.split("\t") for line in (folder / "output").read_text().split("\n")[:-1]]
    document = np.array([int(number) for number, _, _ in sentences])
    labelled = [sources[int(number)].label(text, int(role)) for number, role, text in sentences]
    labels, weights = (np.array(column) for column in zip(*labelled, strict=True))
    weights[labels] *= 1.2  # This puts the best F1 at a score of 0.5.
    dev = np.array([source.held_out for source in sources])[document]
    train = ~dev & (weights > 0)
    report("documents", sum(not source.held_out for source in sources))
    report("sentences", train.sum())

    model: dict[str, Value] = {}
    probabilities = np.zeros((len(labels), len(CLASSIFIERS)))  # Each from a fit without that row.
    for column, (name, (fit, width)) in enumerate(CLASSIFIERS.items()):
        rows = read_hashed(folder / name, width)
        for scored in [*(train & (document // 3 % FOLDS == fold) for fold in range(FOLDS)), dev]:
            seen = train & ~scored
            fitted, bias = fit(rows[seen], labels[seen], weights[seen])
            probabilities[scored, column] = expit(rows[scored] @ fitted + bias)
        model |= export_linear(name, fitted, bias)
        report(f"{name}: F1 on dev", 100 * f1_score(labels[dev], probabilities[dev, column] > 0.5))

    combination = stack(probabilities[train], labels[train], weights[train])
    for name, weight in zip(CLASSIFIERS, combination, strict=True):
        report(f"{name}: weight", weight)
    report("F1 on dev", 100 * f1_score(labels[dev], probabilities[dev] @ combination > 0.5))
    write_weights(MODELS / "outcomes.weights", model | {"combination": combination})


if __name__ == "__main__":
    main()
