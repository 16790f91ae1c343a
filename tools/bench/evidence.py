"""Entailment through SQL, and the hybrid method and its steps, on one core."""

import itertools
import json
import random
import sqlite3

from tools.common import articles, best_seconds, connect, connect_with_mesh, report

PAIRS = 50_000
DOCUMENT_WORDS = 5000


def time_pairs(database: sqlite3.Connection, sentences: list[str], name: str, model: str) -> None:
    """Half the hypotheses are unrelated sentences; half are their premise less one word."""
    chance = random.Random(0)
    database.execute("CREATE TEMP TABLE pair(premise, hypothesis)")
    for index in range(PAIRS):
        premise, other = chance.sample(sentences, 2)
        words = premise.split()
        del words[chance.randrange(len(words))]
        database.execute(
            "INSERT INTO pair VALUES (?, ?)", [premise, other if index % 2 else " ".join(words)]
        )
    query = "SELECT sum(entails(premise, hypothesis, ?)) FROM pair"
    options = json.dumps({"model": model})
    seconds = best_seconds(lambda: database.execute(query, [options]).fetchone())
    report(f"entails, 25-word sentences, {name}", PAIRS / seconds, "pairs/s")
    join = """SELECT sum(entails(a.premise, b.premise, ?)) FROM pair AS a, pair AS b
              WHERE a.rowid <= 200 AND b.rowid <= 200"""
    seconds = best_seconds(lambda: database.execute(join, [options]).fetchone())
    report("  in a self-join of 200 sentences", 200 * 200 / seconds, "pairs/s")
    database.execute("DROP TABLE pair")


def milliseconds(database: sqlite3.Connection, query: str, documents: list[str]) -> float:
    """Per document, reading included. There are too many for a connection to remember them."""
    seconds = best_seconds(
        lambda: [database.execute(query, [text]).fetchall() for text in documents]
    )
    return 1000 * seconds / len(documents)


def first_words(texts: list[str], count: int) -> str:
    return " ".join("\n\n".join(texts).split(" ")[:count])


def main() -> None:
    database = connect()
    files = [path.read_bytes() for path in articles("test")]
    bodies = [database.execute("SELECT article_text(?)", [jats]).fetchone()[0] for jats in files]
    rows = (database.execute("SELECT text FROM split_sentences(?)", [jats]) for jats in files)
    sentences = [text for (text,) in itertools.chain.from_iterable(rows) if len(text.split()) == 25]
    with_mesh = connect_with_mesh()
    time_pairs(database, sentences, "biomedical", "biomedical")
    time_pairs(database, sentences, "simset", "simset")
    time_pairs(with_mesh, sentences, "biomedical with MeSH", "biomedical")

    short = [
        first_words([body], DOCUMENT_WORDS) for body in bodies if body.count(" ") > DOCUMENT_WORDS
    ][:60]
    long = [
        first_words(bodies[start : start + 20], 10 * DOCUMENT_WORDS) for start in range(0, 380, 20)
    ]
    for table in ("split_sentences", "score_outcomes", "extract_keyphrases", "entailment_graph"):
        query = f"SELECT count(*) FROM {table}(?)"
        report(f"{table}, 5,000 words", milliseconds(database, query, short), "ms")
    for name, connection, options in (
        ("lexrank", database, '{"method":"lexrank"}'),
        ("hybrid", database, '{"method":"hybrid"}'),
        ("hybrid with simset", database, '{"method":"hybrid","model":"simset"}'),
        ("hybrid with MeSH", with_mesh, '{"method":"hybrid"}'),
    ):
        query = f"SELECT summarize(?, '{options}')"
        once = milliseconds(connection, query, short)
        report(f"{name}, 5,000 words", once, "ms")
        report(
            "  ten times the text", milliseconds(connection, query, long) / once, "times as long"
        )


if __name__ == "__main__":
    main()
