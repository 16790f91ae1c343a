"""Outcome sentences: in abstracts (PIBOSO), and in bodies (Evidence Inference)."""

import sqlite3

from tools import gold
from tools.common import connect, connect_with_mesh, report

COLUMNS = ["score", "rules", "bayes", "ngrams", "position", "length", "semantic"]


def abstract_scores(database: sqlite3.Connection, sentences: list[str], column: str) -> list[float]:
    """A labelled sentence that medsum splits gets its best part's score; one that it drops, 0."""
    rows = database.execute(
        f"""SELECT s.start, o.{column} FROM score_outcomes(?1) AS o
            JOIN split_sentences(?1) AS s USING (sentence_no)""",
        ["\n\n".join(sentences)],
    ).fetchall()
    scores, start = [], 1
    for sentence in sentences:
        end = start + len(sentence) + 2
        scores.append(max((score for at, score in rows if start <= at < end), default=0))
        start = end
    return scores


def measure_abstracts(database: sqlite3.Connection, column: str) -> tuple[float, float]:
    """F1 at a score of 0.5, and how often an abstract's top three have a true outcome."""
    right = predicted = actual = 0
    hits = []
    for abstract in gold.piboso("test"):
        labels = [label for _, label in abstract]
        scores = abstract_scores(database, [text for text, _ in abstract], column)
        right += sum(score >= 0.5 and label for score, label in zip(scores, labels, strict=True))
        predicted += sum(score >= 0.5 for score in scores)
        actual += sum(labels)
        if any(labels):
            best = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)[:3]
            hits.append(any(labels[index] for index in best))
    return 200 * right / (predicted + actual), 100 * sum(hits) / len(hits)


def measure_bodies(database: sqlite3.Connection) -> tuple[float, float]:
    """The share of marked sentences among each article's top ten, and that share by chance."""
    found = marked = 0
    by_chance = 0.0
    for path, spans in gold.evidence("test").items():
        squeezed = [gold.squeezed(span) for span in spans]
        rows = database.execute(
            "SELECT text FROM score_outcomes(?) ORDER BY score DESC", [path.read_bytes()]
        )
        texts = [gold.squeezed(text) for (text,) in rows]
        labels = [any(gold.overlaps(text, span) for span in squeezed) for text in texts]
        found += sum(labels[:10])
        marked += sum(labels)
        by_chance += sum(labels) * min(1, 10 / len(labels))
    return 100 * found / marked, 100 * by_chance / marked


def main() -> None:
    database = connect()
    f1, top_three = measure_abstracts(database, "score")
    report("PIBOSO test: F1", f1, floor=85)
    report("PIBOSO test: a true outcome in the top three", top_three, "%", floor=93)
    for column in COLUMNS[1:]:
        report(f"  F1 of {column} alone", measure_abstracts(database, column)[0])
    report("  F1 with MeSH", measure_abstracts(connect_with_mesh(), "score")[0])
    recall, chance = measure_bodies(database)
    report("Bodies: marked sentences in the top ten", recall, "%")
    report("Bodies: times chance", recall / chance, floor=3)


if __name__ == "__main__":
    main()
