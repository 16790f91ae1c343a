"""Fits both entailment models: `simset` on SNLI, and the three parts of `biomedical`."""

from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from tools.common import report
from tools.gold import entailment_pairs
from tools.train.generated_pairs import generated_pairs
from tools.train.linear import export_linear, read_hashed
from tools.train.matrices import read_matrix
from tools.train.programs import MODELS, extract
from tools.train.weights import Value, export_trees, write_weights

Array = NDArray[Any]

WORD_WEIGHTS = 1 << 19
CAPTION_WEIGHTS = 1 << 15
FOLDS = 4
# In the order of pair_features(), with the way in which each may move the score.
FEATURES = {
    **dict.fromkeys(["negation", "direction", "overstated", "unfounded", "antonym", "absence"], -1),
    **dict.fromkeys(["swapped", "misattached", "hedge", "cause", "significance", "widened"], -1),
    "quantity": -1,
    "vague": -1,
    **dict.fromkeys(["coverage", "matched_share"], 1),
    **dict.fromkeys(["missing", "missing_weight", "heaviest_missing", "missing_subject"], -1),
    **dict.fromkeys(["substitutes", "longest_gap", "missing_nouns", "missing_verbs"], -1),
    **dict.fromkeys(["missing_light", "entities", "matched", "matched_weight"], 0),
    **dict.fromkeys(["heaviest_match", "inexact", "in_order", "same_role", "reordered"], 0),
    **dict.fromkeys(["premise_entities", "unused", "unused_share", "findings"], 0),
    "words": 1,
}
# What the clinical trees see. Word order and length are left out: generated pairs keep the order
# of their source, and real paraphrases do not.
CLINICAL_FEATURES = sorted(
    name for name, sign in FEATURES.items() if sign < 0 or name == "matched_share"
)


def fit_simset(features: Array, labels: Array, part: Array) -> None:
    """Reports both of the paper's learners, and keeps the better on dev. The SVM's margin becomes a
    probability by a scale that leaves its decisions as they are."""
    train, dev, test = (part == f"snli-{name}" for name in ("train", "dev", "test"))
    learners = {
        "logistic regression": LogisticRegression(C=100),
        "SVM": LinearSVC(loss="hinge", max_iter=100_000, random_state=0),
    }
    for name, learner in learners.items():
        learner.fit(features[train], labels[train])
        for split, rows in (("dev", dev), ("test", test)):
            report(
                f"simset, {name}: SNLI {split}", 100 * learner.score(features[rows], labels[rows])
            )
    name = max(learners, key=lambda name: learners[name].score(features[dev], labels[dev]))
    best = learners[name]
    margins = best.decision_function(features[train])[:, None]
    scale = LogisticRegression(fit_intercept=False).fit(margins, labels[train]).coef_[0, 0]
    print(f"simset keeps {name}")
    write_weights(
        MODELS / "simset.weights",
        {"weights": best.coef_[0] * scale, "bias": float(best.intercept_[0] * scale)},
    )


def fit_words(words: csr_matrix, labels: Array, train: Array) -> tuple[dict[str, Value], Array]:
    """Returns the word model, and for each pair the score of a fit that did not see it."""
    scores = np.zeros(len(labels))
    fold = np.arange(len(labels)) % FOLDS
    for scored in [*(train & (fold == index) for index in range(FOLDS)), ~train]:
        model = LogisticRegression(C=0.1, solver="liblinear", dual=True, random_state=0)
        model.fit(words[train & ~scored], labels[train & ~scored])
        scores[scored] = model.decision_function(words[scored])
    return export_linear("words", model.coef_[0], model.intercept_[0]), scores


def fit_captions(words: csr_matrix, part: Array) -> tuple[dict[str, Value], Array]:
    """Tells SNLI's premises, which describe photographs, from scientific text. In doubt it says no."""
    train = ~np.isin(part, ["snli-dev", "snli-test"])
    model = LogisticRegression(C=0.3, solver="liblinear", random_state=0)
    model.fit(words[train], part[train] == "snli-train")
    bias = min(model.intercept_[0], -1)
    return export_linear("captions", model.coef_[0], bias), words @ model.coef_[0] + bias > 0


def fit_trees(features: Array, labels: Array, weights: Array, rounds: int, leaves: int) -> Any:
    settings = {
        "objective": "binary",
        "learning_rate": 0.15,
        "num_leaves": leaves,
        "min_data_in_leaf": 40,
        "max_bin": 63,
        "monotone_constraints": list(FEATURES.values()),
        "deterministic": True,
        "force_row_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    rows = weights > 0
    return lightgbm.train(
        settings, lightgbm.Dataset(features[rows], labels[rows], weight=weights[rows]), rounds
    )


def main() -> None:
    names = ["snli-train", "snli-dev", "snli-test", "scitail-dev", "citation-integrity-train"]
    sets = {name: entailment_pairs(name) for name in names} | {"generated": generated_pairs(600)}
    pairs = [pair for members in sets.values() for pair in members]
    part = np.repeat(list(sets), [len(members) for members in sets.values()])
    labels = np.array([pair.entails for pair in pairs])
    report("generated pairs", len(sets["generated"]))
    texts = (text.encode() for pair in pairs for text in (pair.premise, pair.hypothesis))
    folder = extract("entailment", texts)
    fit_simset(read_matrix(folder / "simset"), labels, part)

    def weights(by_part: dict[str, float]) -> Array:
        return np.array([by_part.get(name, 0) for name in part])

    features = read_matrix(folder / "features")
    captions, is_caption = fit_captions(read_hashed(folder / "captions", CAPTION_WEIGHTS), part)
    clinical = read_matrix(folder / "clinical")[np.arange(len(pairs)), is_caption.astype(int)] == 1
    words = read_hashed(folder / "words", WORD_WEIGHTS)
    model, features[:, -1] = fit_words(words, labels, part == "snli-train")
    everyday_weights = (
        weights({"snli-train": 1, "scitail-dev": 8}) + weights({"generated": 0.3}) * ~clinical
    )
    everyday = fit_trees(features, labels, everyday_weights, 80, 24)
    clinical_weights = clinical * weights(
        {"generated": 1, "scitail-dev": 1, "citation-integrity-train": 1}
    )
    visible = np.isin(list(FEATURES), CLINICAL_FEATURES)
    strict = fit_trees(features * visible, labels, clinical_weights, 40, 12)

    dev = (part == "snli-dev") & ~clinical
    right = (everyday.predict(features[dev]) > 0.5) == labels[dev]
    report("everyday trees: SNLI dev", 100 * right.mean())
    model |= captions | export_trees("everyday", everyday) | export_trees("clinical", strict)
    write_weights(MODELS / "entailment.weights", model)


if __name__ == "__main__":
    main()
