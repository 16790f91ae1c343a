"""Trains the `learned` method on the abstracts of the training articles.

Each stage's output is a feature of the next. So that the next stage sees what it will see in use,
an article's features always come from a model that was fitted without that article.
"""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np

from tools.common import ROOT, articles, program, scratch
from tools.train.matrices import read_matrix
from tools.train.phrase_table import Array, Fold, fit_table, read_folds
from tools.train.weights import Value, export_trees, write_weights

Example = tuple[str, Path]  # A layout, as summarizer.cpp names them, and an article.
Model = dict[str, Value]

WEIGHTS = ROOT / "extension" / "models" / "data" / "summarizer.weights"
FOLDS = 6
ABSTRACT_LAYOUTS = ["abstract", "abstract_bare"]
LAYOUTS = ["jats"] * 6 + ["titled", "headings", "paragraphs", "run_on", "lower_case"]


COMMON: dict[str, Any] = {
    "objective": "cross_entropy",
    "max_bin": 63,
    "feature_fraction": 0.4,
    "lambda_l2": 20,
    "min_data_in_leaf": 200,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "bagging_fraction": 0.5,
    "bagging_freq": 5,
    "seed": 1,
    "verbose": -1,
}
TREES: dict[str, dict[str, Any]] = {
    "sentences": {"rounds": 320, "num_leaves": 48, "learning_rate": 0.05},
    "once": {"rounds": 280, "num_leaves": 48, "learning_rate": 0.08},
    "more": {"rounds": 100, "num_leaves": 24, "learning_rate": 0.2, "objective": "poisson"},
}


def run(
    step: str, name: str, examples: Sequence[Example], model: Model | Path, *settings: str
) -> Path:
    """Runs one step of summarizer.cpp, and returns the folder that it wrote to."""
    folder = scratch("summarizer") / name
    folder.mkdir(parents=True, exist_ok=True)
    command = [str(program("train_summarizer")), step, str(folder)]
    if isinstance(model, Path):
        command += [str(model), *settings]
    elif model:
        write_weights(folder / "weights", model)
        command += [str(folder / "weights"), *settings]
    lines = "".join(f"{layout}\t{path}\n" for layout, path in examples)
    subprocess.run(command, input=lines, text=True, check=True)
    return folder


def examples_of(paths: Sequence[Path]) -> list[Example]:
    """Each article in a random layout, and every other abstract as a document of its own."""
    random = np.random.default_rng(len(paths))
    bodies = [(str(random.choice(LAYOUTS)), path) for path in paths]
    return bodies + [(str(random.choice(ABSTRACT_LAYOUTS)), path) for path in paths[::2]]


def fit_trees(kind: str, x: Array, y: Array, weight: Array | None = None) -> Any:
    parameters = COMMON | TREES[kind]
    rounds = parameters.pop("rounds")
    return lightgbm.train(parameters, lightgbm.Dataset(x, y, weight=weight), rounds)


def gather(folders: Sequence[Path], name: str, without: str) -> tuple[Array, Array]:
    """Features and labels. The group of features named by `without` is blanked."""
    features = np.concatenate([read_matrix(folder / name) for folder in folders])
    names = (folders[0] / f"{name}.names").read_text().splitlines()
    features[:, [each.split(".")[0] == without for each in names]] = 0
    return features, np.concatenate([read_matrix(folder / f"{name}.labels") for folder in folders])


def read_phrases(folds: Sequence[Sequence[Path]]) -> tuple[Array, Array, list[Fold]]:
    folders = [
        run("phrases", f"fold{n}", [(k, p) for p in paths for k in ("jats", "abstract")], {})
        for n, paths in enumerate(folds)
    ]
    return read_folds(folders, [len(paths) for paths in folds])


def fit_tables(folds: Sequence[Sequence[Path]]) -> tuple[Model, list[Model]]:
    """The table from all folds, and one without each."""
    keys, is_pair, read = read_phrases(folds)
    without = [fit_table(keys, is_pair, read[:n] + read[n + 1 :]) for n in range(len(read))]
    return fit_table(keys, is_pair, read), without


def fit_sentences(folders: Sequence[Path], without: str = "") -> Model:
    features, labels = gather(folders, "sentences", without)
    weight = np.minimum(labels[:, 1], 40) / 20
    return export_trees("sentences", fit_trees("sentences", features, labels[:, 0].copy(), weight))


def fit_forecast(folders: Sequence[Path], name: str, without: str = "") -> Model:
    """Whether the abstract has a phrase and, if so, how many more times."""
    features, counts = gather(folders, name, without)
    once = fit_trees("once", features, counts > 0)
    more = fit_trees("more", features[counts > 0], counts[counts > 0] - 1)
    return export_trees(f"{name}.once", once) | export_trees(f"{name}.more", more)


def train(paths: Sequence[Path]) -> Model:
    folds = [paths[n::FOLDS] for n in range(FOLDS)]
    examples = [examples_of(fold) for fold in folds]
    table, tables = fit_tables(folds)
    folders = [run("sentences", f"fold{n}", examples[n], tables[n]) for n in range(FOLDS)]
    halves = [fit_sentences(folders[1::2]), fit_sentences(folders[::2])]
    for n in range(FOLDS):
        run("forecasts", f"fold{n}", examples[n], tables[n] | halves[n % 2])
    forecasts = fit_forecast(folders, "words") | fit_forecast(folders, "pairs")
    return table | fit_sentences(folders) | forecasts


if __name__ == "__main__":
    write_weights(WEIGHTS, train(articles("train")))
    shutil.rmtree(scratch("summarizer"))
