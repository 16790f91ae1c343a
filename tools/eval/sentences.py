"""Sentence boundaries against the CRAFT treebank. Arguments: [PART], by default test."""

import json
import sqlite3
import sys

from tools.common import connect, data, report


def found_ends(connection: sqlite3.Connection, text: str) -> set[int]:
    """Byte offsets. Each line is split alone, because CRAFT also counts headings and captions."""
    ends = set()
    offset = 0
    for line in text.split("\n"):
        rows = connection.execute(
            """SELECT start + length - 1 FROM split_sentences(?, '{"on_error":"null"}')""", [line]
        )
        ends |= {offset + len(line[:end].encode()) for (end,) in rows}
        offset += len(line.encode()) + 1
    return ends


def report_scores(name: str, gold: set[tuple[str, int]], found: set[tuple[str, int]]) -> None:
    hits = len(gold & found)
    report(f"{name}, precision", 100 * hits / len(found))
    report(f"{name}, recall", 100 * hits / len(gold))
    report(f"{name}, F1", 200 * hits / (len(gold) + len(found)), floor=99)


def main(part: str = "test") -> None:
    connection = connect()
    gold, found, line_ends = set(), set(), set()
    for line in (data() / "gold" / "sentences" / f"craft-{part}.jsonl").open(encoding="utf-8"):
        record = json.loads(line)
        key, content = record["pmid"], record["text"].encode() + b"\n"
        gold |= {(key, end) for _, end in record["sentences"]}
        for end in found_ends(connection, record["text"]):
            found.add((key, end))
        line_ends |= {(key, end) for end, byte in enumerate(content) if byte == ord("\n")}
    report_scores(f"Sentence ends, CRAFT {part}", gold, found)
    report_scores("The same, within paragraphs only", gold - line_ends, found - line_ends)


if __name__ == "__main__":
    main(*sys.argv[1:])
