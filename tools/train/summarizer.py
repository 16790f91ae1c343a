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
from tools.train.phrase_table import Array, fit_table, read_folds
from tools.train.weights import Value, export_trees, write_weights

Example = tuple[str, Path]  # A layout, as summarizer.cpp names them, and an article.
Model = dict[str, Value]

WEIGHTS = ROOT / "extension" / "models" / "data" / "summarizer.weights"
FOLDS = 6
LAYOUTS = ["jats"] * 6 + ["titled", "headings", "paragraphs", "run_on", "lower_case"]
MOST_COUNTED_USES = 6

COMMON = {
    "objective": "cross_entropy",
    "max_bin": 63,
    "feature_fraction": 0.4,
    "lambda_l2": 20,
    "num_threads": 1,
    "deterministic": True,
    "force_row_wise": True,
    "seed": 1,
    "verbose": -1,
}
TREES: dict[str, dict[str, Any]] = {
    "sentences": {"rounds": 400, "num_leaves": 48, "learning_rate": 0.06, "min_data_in_leaf": 200},
    "once": {"rounds": 250, "num_leaves": 48, "learning_rate": 0.1, "min_data_in_leaf": 300},
    "again": {"rounds": 60, "num_leaves": 24, "learning_rate": 0.2, "min_data_in_leaf": 200},
}


def run(step: str, name: str, examples: Sequence[Example], model: Model, *settings: str) -> Path:
    """Runs one step of summarizer.cpp, and returns the folder that it wrote to."""
    folder = scratch("summarizer") / name
    folder.mkdir(parents=True, exist_ok=True)
    command = [str(program("train_summarizer")), step, str(folder)]
    if model:
        write_weights(folder / "weights", model)
        command += [str(folder / "weights"), *settings]
    lines = "".join(f"{layout}\t{path}\n" for layout, path in examples)
    subprocess.run(command, input=lines, text=True, check=True)
    return folder


def examples_of(paths: Sequence[Path]) -> list[Example]:
    """Each article in a random layout, and its abstract as a document of its own."""
    random = np.random.default_rng(len(paths))
    bodies = [(str(random.choice(LAYOUTS)), path) for path in paths]
    return bodies + [(str(random.choice(["abstract", "abstract_bare"])), path) for path in paths]


def fit_trees(kind: str, x: Array, y: Array, weight: Array | None = None) -> Any:
    parameters = COMMON | TREES[kind]
    rounds = parameters.pop("rounds")
    return lightgbm.train(parameters, lightgbm.Dataset(x, y, weight=weight), rounds)


def gather(folders: Sequence[Path], name: str) -> tuple[Array, Array]:
    features = np.concatenate([read_matrix(folder / name) for folder in folders])
    return features, np.concatenate([read_matrix(folder / f"{name}.labels") for folder in folders])


def fit_tables(folds: Sequence[Sequence[Path]]) -> tuple[Model, list[Model]]:
    """The table from all folds, and one without each."""
    folders = [
        run("phrases", f"fold{n}", [(k, p) for p in paths for k in ("jats", "abstract")], {})
        for n, paths in enumerate(folds)
    ]
    keys, is_pair, read = read_folds(folders, [len(paths) for paths in folds])
    without = [fit_table(keys, is_pair, read[:n] + read[n + 1 :]) for n in range(len(read))]
    return fit_table(keys, is_pair, read), without


def fit_sentences(folders: Sequence[Path]) -> Model:
    features, labels = gather(folders, "sentences")
    weight = np.minimum(labels[:, 1], 40) / 20
    return export_trees("sentences", fit_trees("sentences", features, labels[:, 0], weight))


def fit_forecast(folders: Sequence[Path], name: str) -> Model:
    """Whether the abstract has a phrase; and after each use, whether there is another."""
    features, counts = gather(folders, name)
    once = fit_trees("once", features, counts > 0)
    counts, features = counts[counts > 0], features[counts > 0]
    trials = np.minimum(counts, MOST_COUNTED_USES)
    again = fit_trees("again", features, np.minimum(counts - 1, trials) / trials, trials)
    return export_trees(f"{name}.once", once) | export_trees(f"{name}.again", again)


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
