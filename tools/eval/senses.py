"""Accuracy of each strategy on ambiguous abbreviations, and the calibration of `context`."""

import json
import sqlite3
import sys

import numpy as np

from tools.common import connect_with_mesh, report
from tools.wsd_gold import Case, cases, is_left_out

FLOORS = {"first": None, "jdi": None, "ppr": None, "ppr_w2w": 74, "context": 88}
CONFIDENCE_BANDS = [(0.0, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1.01)]


def decide(database: sqlite3.Connection, case: Case, wsd: str) -> tuple[bool, float]:
    """Whether the choice is right, and its score. A term that is not found counts as wrong."""
    cui, score = database.execute(
        "SELECT cui, score FROM map_concepts(?, ?) WHERE term = ? AND chosen",
        [case.text, json.dumps({"wsd": wsd}), case.term],
    ).fetchone() or (None, np.nan)
    return cui == case.cui, score


def main() -> None:
    database = connect_with_mesh()
    gold = cases(sys.argv[1] if len(sys.argv) > 1 else "test")
    for wsd, floor in FLOORS.items():
        right, scores = np.array([decide(database, case, wsd) for case in gold]).T
        report(f"{wsd}, {len(gold)} paragraphs", 100 * right.mean(), "%", floor=floor)

    query = "SELECT ppr_disambiguate(?, ?) IS ?"
    named = [database.execute(query, [case.text, case.term, case.cui]).fetchone() for case in gold]
    report("ppr_w2w, asked for the term by name", 100 * float(np.mean(named)), "%", floor=75)
    unseen = right[[is_left_out(case.term) for case in gold]]
    report(f"context, {len(unseen)} whose term was left out", 100 * unseen.mean(), "%", floor=88)
    report("Terms that the matcher did not find", np.isnan(scores).sum())
    error = 0.0
    for low, high in CONFIDENCE_BANDS:
        band = (scores >= low) & (scores < high)
        name = f"context, {band.sum()} with a score from {low} (mean {scores[band].mean():.3f})"
        report(name, 100 * right[band].mean(), "% right")
        error += abs(scores[band].sum() - right[band].sum()) / len(gold)
    report("context, expected calibration error", error)


if __name__ == "__main__":
    main()
