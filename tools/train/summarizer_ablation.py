"""What each part of the `learned` method is worth, on the development articles. Changes no weights.

The search is varied with the shipped weights. Groups of features are left out of a small model,
whose table comes from half of the training articles and whose trees from a sixth.
"""

import json
import shutil
from pathlib import Path

from tools.common import articles, connect, report, scratch
from tools.eval.summaries import mean_rouge
from tools.train import summarizer
from tools.train.phrase_table import fit_table

SEARCHES = {
    "As shipped": [],
    "Greedy search, without exchanges": ["exchange", "0"],
    "No penalties for flaws": ["flaw_weight", "0"],
    "Pairs of words only": ["word_weight", "0"],
}
GROUPS = ["", "wording", "recurrence", "position", "title", "sentences"]
SPEED_UP = 3


def score(name: str, model: summarizer.Model | Path, *settings: str) -> None:
    examples = [("jats", path) for path in articles("dev")]
    folder = summarizer.run("summaries", "dev", examples, model, *settings)
    pairs = map(json.loads, (folder / "summaries.jsonl").read_text().splitlines())
    for n, value in enumerate(mean_rouge(connect(), pairs)):
        report(f"{name}: ROUGE-{n + 1} F1", value)


def ablate_features() -> None:
    for parameters in summarizer.TREES.values():
        parameters["rounds"] //= SPEED_UP
        parameters["learning_rate"] *= 2
    paths = articles("train")
    table = fit_table(*summarizer.read_phrases([paths[::2]]))
    first, second = (summarizer.examples_of(paths[start::12]) for start in (1, 3))
    sentences = summarizer.run("sentences", "first", first, table)
    for group in GROUPS:
        model = table | summarizer.fit_sentences([sentences], group)
        folder = summarizer.run("forecasts", "second", second, model)
        for kind in ("words", "pairs"):
            model |= summarizer.fit_forecast([folder], kind, group)
        score(f"Small model without {group}" if group else "Small model", model)


def main() -> None:
    for name, settings in SEARCHES.items():
        score(name, summarizer.WEIGHTS, *settings)
    ablate_features()
    shutil.rmtree(scratch("summarizer"))


if __name__ == "__main__":
    main()
