"""Accuracy of both entailment models in two classes: entailed or not.

With the argument `errors`, lists the mistakes on the tuning part of the clinical check set.
"""

import json
import sqlite3
import sys
from collections import defaultdict

from tools.common import ROOT, connect, connect_with_mesh, report
from tools.gold import Pair, entailment_pairs, table

FLOORS = {
    ("simset", "snli-test"): 75.6,
    ("biomedical", "snli-test"): 82,
    ("biomedical", "scitail-test"): 74,
}


def clinical_pairs(part: str) -> list[Pair]:
    rows = table(ROOT / "fixtures" / "entailment" / f"clinical-{part}.tsv")
    return [Pair(label == "entailment", first, second, kind) for label, kind, first, second in rows]


def verdicts(database: sqlite3.Connection, pairs: list[Pair], model: str) -> list[bool]:
    options = json.dumps({"model": model})
    query = "SELECT entails(?, ?, ?)"
    return [
        database.execute(query, [pair.premise, pair.hypothesis, options]).fetchone()[0] == 1
        for pair in pairs
    ]


def accuracy(database: sqlite3.Connection, pairs: list[Pair], model: str = "biomedical") -> float:
    given = verdicts(database, pairs, model)
    return 100 * sum(a == b.entails for a, b in zip(given, pairs, strict=True)) / len(pairs)


def main() -> None:
    database = connect()
    for name in ("snli-test", "scitail-test", "healthver-test", "citation-integrity-test"):
        pairs = entailment_pairs(name)
        entailed = 100 * sum(pair.entails for pair in pairs) / len(pairs)
        report(f"{name}: majority class", max(entailed, 100 - entailed), "%")
        for model in ("simset", "biomedical"):
            score = accuracy(database, pairs, model)
            report(f"{name}: {model}", score, "%", floor=FLOORS.get((model, name)))

    report("clinical, tuning part: biomedical", accuracy(database, clinical_pairs("dev")), "%")
    pairs = clinical_pairs("test")
    report("clinical, held out: simset", accuracy(database, pairs, "simset"), "%")
    report("clinical, held out: biomedical", accuracy(database, pairs), "%", floor=90)
    report("clinical, held out: biomedical with MeSH", accuracy(connect_with_mesh(), pairs), "%")
    groups = defaultdict(list)
    for pair in pairs:
        groups["(entailed)" if pair.entails else "(not entailed)"].append(pair)
        groups[pair.kind].append(pair)
    for kind, members in sorted(groups.items()):
        report(f"  {kind}, {len(members)} pairs", accuracy(database, members), "%")


def list_errors() -> None:
    pairs = clinical_pairs("dev")
    for pair, verdict in zip(pairs, verdicts(connect(), pairs, "biomedical"), strict=True):
        if verdict != pair.entails:
            print(f"should be {int(pair.entails)}: {pair.premise} => {pair.hypothesis}")


if __name__ == "__main__":
    list_errors() if sys.argv[1:] == ["errors"] else main()
