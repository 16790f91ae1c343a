"""The speed of the concept matcher and of its index: ./dev bench linking [-- --quickumls]

The peer needs the packages medspacy-quickumls and en_core_web_sm, and NLTK's stop words.
"""

import contextlib
import importlib
import sqlite3
import sys
import tempfile
from pathlib import Path
from typing import Any

from tools.common import articles, best_seconds, report
from tools.eval.linking import (
    Corpus,
    Link,
    connect_with_plain_mesh,
    descriptors_in_scope,
    link,
    read_corpus,
    scores,
)

# QuickUMLS's default threshold, and exact matching, which is its fastest setting.
PEER_THRESHOLDS = (0.7, 1.0)


def megabytes(texts: list[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def matching_speed(connection: sqlite3.Connection, texts: list[str]) -> float:
    """In MB/s, from plain text to rows: sentences, abbreviations and negation included."""
    connection.execute("CREATE TEMP TABLE texts(body)")
    connection.executemany("INSERT INTO texts VALUES (?)", [(text,) for text in texts])
    query = """SELECT count(cui) FROM texts, map_concepts(body, '{"wsd":"all"}')"""
    seconds = best_seconds(lambda: connection.execute(query).fetchall(), repeats=5)
    connection.execute("DROP TABLE texts")
    return megabytes(texts) / seconds


def install_peer(connection: sqlite3.Connection, folder: Path) -> None:
    """Gives QuickUMLS the same strings, in lower case."""
    strings = connection.execute("SELECT DISTINCT lower(STR), CUI FROM umls_mrconso")
    with contextlib.redirect_stdout(sys.stderr):
        importlib.import_module("quickumls.install").parse_and_encode_ngrams(
            ((text, cui, ["T047"], 1) for text, cui in strings),
            str(folder / "umls-simstring.db"),
            str(folder / "cui-semtypes.db"),
            database_backend="unqlite",
        )
    (folder / "lowercase.flag").touch()
    (folder / "database_backend.flag").write_text("unqlite")


def peer_links(peer: Any, corpus: Corpus, descriptors: dict[str, str]) -> set[Link]:
    """Each mention's candidates of the highest similarity."""
    return {
        Link(number, candidate["start"], candidate["end"], descriptors[candidate["cui"]])
        for number, text in enumerate(corpus.texts)
        for candidates in peer.match(text)
        for candidate in candidates
        if candidate["similarity"] == candidates[0]["similarity"]
        and candidate["cui"] in descriptors
    }


def measure_peer(
    peer: Any, corpus: Corpus, descriptors: dict[str, str], bodies: list[str]
) -> tuple[float, float, float]:
    """F1, and MB/s on abstracts and on articles."""
    found: set[Link] = set()
    on_abstracts = best_seconds(lambda: found.update(peer_links(peer, corpus, descriptors)), 1)
    on_articles = best_seconds(lambda: [peer.match(body) for body in bodies], 1)
    f1 = scores(found, corpus.links)[2]
    return f1, megabytes(corpus.texts) / on_abstracts, megabytes(bodies) / on_articles


def main() -> None:
    connection = connect_with_plain_mesh()
    corpus = read_corpus("test")
    bodies = [
        connection.execute("SELECT article_text(?)", [path.read_bytes()]).fetchone()[0]
        for path in articles("test")
    ]
    report(
        "Compiling MeSH's index",
        best_seconds(lambda: connection.execute("SELECT medsum_compile()").fetchall()),
        "s",
    )
    on_articles = matching_speed(connection, bodies)
    on_abstracts = matching_speed(connection, corpus.texts)
    report("map_concepts, articles", on_articles, "MB/s")
    report("map_concepts, abstracts", on_abstracts, "MB/s")
    report("map_concepts, BC5CDR F1", scores(link(connection, corpus.texts), corpus.links)[2], "%")
    if "--quickumls" not in sys.argv:
        return
    with tempfile.TemporaryDirectory() as folder:
        install_peer(connection, Path(folder))
        for threshold in PEER_THRESHOLDS:
            peer = importlib.import_module("quickumls").QuickUMLS(folder, threshold=threshold)
            f1, abstracts, whole = measure_peer(
                peer, corpus, descriptors_in_scope(connection), bodies[:10]
            )
            name = f"QuickUMLS at threshold {threshold}"
            report(f"{name}, articles", whole, "MB/s")
            report(f"{name}, abstracts", abstracts, "MB/s")
            report(f"{name}, BC5CDR F1", f1, "%")
            report("  map_concepts is faster on articles by", on_articles / whole, "times")
            report("  and on abstracts by", on_abstracts / abstracts, "times")


if __name__ == "__main__":
    main()
