"""Fits both entailment models: `simset` on SNLI, and the parts of `biomedical`."""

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
STRICT, SCIENCE, CAPTION = range(3)  # Register.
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
    **dict.fromkeys(
        ["first_matched", "last_matched", "start", "density", "topic", "lookalikes"], 0
    ),
    "words": 1,
}
# What the strict trees see. Word order and length are left out: generated pairs keep the order
# of their source, and real paraphrases do not.
STRICT_FEATURES = sorted(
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
    """Tells SNLI's premises, which describe photographs, from scientific text."""
    train = ~np.isin(part, ["snli-dev", "snli-test"])
    model = LogisticRegression(C=0.3, solver="liblinear", random_state=0)
    model.fit(words[train], part[train] == "snli-train")
    bias = min(model.intercept_[0], -1)
    return export_linear("is_caption", model.coef_[0], bias), words @ model.coef_[0] + bias > 0


def fit_science(features: Array, labels: Array) -> dict[str, Value]:
    """A strongly regularised logistic regression, as there are only a thousand pairs."""
    features = features.astype(np.float64)
    features[:, -1] = 0  # What the word model learned from captions does not carry over.
    spread = np.where(features.std(axis=0) > 0, features.std(axis=0), 1)
    model = LogisticRegression(C=0.05, class_weight={True: 0.8, False: 1.2}, max_iter=1000)
    model.fit(features / spread, labels)
    return {"science.weights": model.coef_[0] / spread, "science.bias": float(model.intercept_[0])}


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
    register = read_matrix(folder / "registers")[np.arange(len(pairs)), is_caption.astype(int)]
    words = read_hashed(folder / "words", WORD_WEIGHTS)
    model, features[:, -1] = fit_words(words, labels, part == "snli-train")
    caption = fit_trees(features, labels, weights({"snli-train": 1}), 80, 24)
    dev = (part == "snli-dev") & (register == CAPTION)
    report(
        "caption trees: SNLI dev",
        100 * np.mean((caption.predict(features[dev]) > 0.5) == labels[dev]),
    )

    strict_weights = (register == STRICT) * weights({"generated": 1, "citation-integrity-train": 1})
    strict = fit_trees(
        features * np.isin(list(FEATURES), STRICT_FEATURES), labels, strict_weights, 40, 12
    )
    model |= captions | export_trees("caption", caption) | export_trees("strict", strict)
    scitail = (part == "scitail-dev") & (register == SCIENCE)
    write_weights(
        MODELS / "entailment.weights", model | fit_science(features[scitail], labels[scitail])
    )


if __name__ == "__main__":
    main()
