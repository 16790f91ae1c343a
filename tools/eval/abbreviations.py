"""Abbreviation definitions against the Ab3P corpus: both forms must match, but for their case."""

import json

from tools.common import connect, data, report


def main() -> None:
    connection = connect()
    gold, found = set(), set()
    for line in (data() / "gold" / "abbreviations" / "ab3p-test.jsonl").open(encoding="utf-8"):
        record = json.loads(line)
        gold |= {(record["pmid"], p["short"].lower(), p["long"].lower()) for p in record["pairs"]}
        # As one paragraph, so that the title is read as text too.
        rows = connection.execute(
            "SELECT short, long FROM find_abbreviations(?)",
            [f"{record['title']} {record['abstract']}"],
        )
        found |= {(record["pmid"], short.lower(), long.lower()) for short, long in rows}
    hits = len(gold & found)
    report("Abbreviations, Ab3P, precision", 100 * hits / len(found), floor=96)
    report("Abbreviations, Ab3P, recall", 100 * hits / len(gold), floor=82.5)


if __name__ == "__main__":
    main()
