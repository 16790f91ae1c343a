"""Concept linking on BC5CDR: ./dev eval linking [-- train|dev|test]

A mention is right if its span and its MeSH descriptor both are. The corpus marks only chemicals
and diseases, so concepts outside MeSH's branches C, D and F03 are left out, as are the corpus's
links to supplementary concepts. Every candidate sense counts as an answer.
"""

import sqlite3
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tools.common import connect, connect_with_mesh, data, report


class Link(NamedTuple):
    document: int
    start: int  # From 0, in characters.
    end: int
    descriptor: str


@dataclass
class Corpus:
    texts: list[str]  # A title, a space and an abstract.
    links: set[Link]


def read_corpus(part: str) -> Corpus:
    corpus = Corpus([], set())
    records = (data() / "gold" / "linking" / f"bc5cdr-{part}.txt").read_text(encoding="utf-8")
    for number, record in enumerate(records.strip().split("\n\n")):
        title, abstract, *annotations = record.split("\n")
        corpus.texts.append(title.split("|", 2)[2] + " " + abstract.split("|", 2)[2])
        for fields in (line.split("\t") for line in annotations):
            if fields[1] != "CID":
                corpus.links.update(
                    Link(number, int(fields[1]), int(fields[2]), code)
                    for code in fields[5].split("|")
                    if code.startswith("D")
                )
    return corpus


def connect_with_plain_mesh() -> sqlite3.Connection:
    """Without the LOCAL rows, which add wrong senses to common words for the tests of WSD."""
    connection = connect()
    connection.execute(
        """SELECT medsum_import(?, '{"sources":["MSH"]}')""", [str(data() / "mesh-rrf")]
    )
    return connection


def descriptors_in_scope(connection: sqlite3.Connection) -> dict[str, str]:
    """From CUI to descriptor, for the chemicals and diseases."""
    return dict(
        connection.execute("""
            SELECT CUI, CODE FROM umls_mrconso WHERE TTY = 'MH' AND CUI IN (
              SELECT CUI FROM umls_mrhier WHERE HCD GLOB '[CD][0-9]*' OR HCD GLOB 'F03*')""")
    )


def link(connection: sqlite3.Connection, texts: Iterable[str], wsd: str = "all") -> set[Link]:
    descriptors = descriptors_in_scope(connection)
    query = (
        f"""SELECT start - 1, length, cui FROM map_concepts(?, '{{"wsd":"{wsd}"}}') WHERE chosen"""
    )
    return {
        Link(number, start, start + length, descriptors[cui])
        for number, text in enumerate(texts)
        for start, length, cui in connection.execute(query, [text])
        if cui in descriptors
    }


def scores(found: Collection[object], gold: Collection[object]) -> tuple[float, float, float]:
    """Precision, recall and F1, in percent."""
    right = 100 * len(set(found) & set(gold))
    return right / len(found), right / len(gold), 2 * right / (len(found) + len(gold))


def by_document(links: set[Link]) -> set[tuple[int, str]]:
    return {(each.document, each.descriptor) for each in links}


def main() -> None:
    part = sys.argv[1] if len(sys.argv) > 1 else "test"
    corpus = read_corpus(part)
    found = link(connect_with_plain_mesh(), corpus.texts)
    precision, recall, f1 = scores(found, corpus.links)
    report(f"BC5CDR {part}, by mention: precision", precision, "%")
    report(f"BC5CDR {part}, by mention: recall", recall, "%")
    report(f"BC5CDR {part}, by mention: F1", f1, "%", floor=77.5 if part == "test" else None)
    _, _, f1 = scores(by_document(found), by_document(corpus.links))
    report(f"BC5CDR {part}, by document: F1", f1, "%")
    with_local_rows = connect_with_mesh()
    for wsd in ("all", "first"):
        _, _, f1 = scores(link(with_local_rows, corpus.texts, wsd), corpus.links)
        report(f"BC5CDR {part}, with the LOCAL senses, wsd {wsd}, by mention: F1", f1, "%")


if __name__ == "__main__":
    main()
