"""From bytes to a tokenised document: what every function pays before its own work."""

import sqlite3
from functools import partial

from tools.common import articles, best_seconds, connect, report
from tools.eval.plain_text import from_a_pdf


def read_all(connection: sqlite3.Connection, docs: list[bytes]) -> None:
    for doc in docs:
        connection.execute("SELECT typeof(article_text(?))", [doc]).fetchone()


def main() -> None:
    connection = connect()
    jats = [path.read_bytes() for path in articles("test")]
    texts = [connection.execute("SELECT article_text(?)", [doc]).fetchone()[0] for doc in jats]
    words = sum(len(text.split()) for text in texts)
    for name, docs in {
        "JATS": jats,
        "plain text": [text.encode() for text in texts],
        "wrapped and hyphenated text": [from_a_pdf(text).encode() for text in texts],
    }.items():
        seconds = best_seconds(partial(read_all, connection, docs))
        report(f"Reading {name}, per 5,000 words", 1000 * seconds * 5000 / words, "ms")
        report(f"Reading {name}", sum(map(len, docs)) / seconds / 1e6, "MB/s")


if __name__ == "__main__":
    main()
