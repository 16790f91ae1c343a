"""The default summary against the authors' abstracts, and how well `query` steers it."""

import argparse
import json
import re
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

from tools.common import connect, data, report

# The least ROUGE-1 and ROUGE-2 F1 of 200 words on the test articles, by the form of the input.
FLOORS = {
    "JATS": (53.3, 23.5),
    "plain text with headings": (53.3, 23.4),
    "no headings or title": (52.7, 22.8),
    "one lower-cased paragraph": (52.6, 22.8),
}


def load(part: str) -> sqlite3.Connection:
    database = connect()
    database.execute("SELECT medsum_import(?)", [str(data() / "articles" / part)])
    return database


def mean_rouge(
    database: sqlite3.Connection, pairs: Iterable[tuple[str, str]], measure: str = "f1"
) -> list[float]:
    """ROUGE-1 and ROUGE-2, in percent, of summaries against their abstracts."""
    query = f"SELECT {measure} FROM rouge(?, ?) WHERE metric IN ('1', '2') ORDER BY metric"
    scores = [[value for (value,) in database.execute(query, pair)] for pair in pairs]
    return [100 * mean(column) for column in zip(*scores, strict=True)]


def prose(database: sqlite3.Connection, article: int, body: str) -> str:
    """The body's paragraphs, without its headings."""
    pieces, end = [], 0
    for start, length in database.execute(
        "SELECT start - 1, length FROM split_sentences(article(?))", [article]
    ):
        pieces += ["\n\n" if "\n" in body[end:start] else " ", body[start : start + length]]
        end = start + length
    return "".join(pieces).strip()


def forms(database: sqlite3.Connection) -> dict[str, list[tuple[str | bytes, str]]]:
    """Each article in every form, with its abstract. No form lets a method see the abstract."""
    found: dict[str, list[tuple[str | bytes, str]]] = {form: [] for form in FLOORS}
    for article, stored, title, body, abstract in database.execute(
        "SELECT id, article(id), title, body, abstract FROM medsum_article"
    ).fetchall():
        bare = prose(database, article, body)
        documents = [stored, f"{title}\n\n{body}", bare, " ".join(bare.lower().split())]
        for form, document in zip(FLOORS, documents, strict=True):
            found[form].append((document, abstract))
    return found


def summarize(database: sqlite3.Connection, document: str | bytes, **options: object) -> str:
    (text,) = database.execute("SELECT summarize(?, ?)", [document, json.dumps(options)]).fetchone()
    return str(text)


def report_abstracts(part: str) -> None:
    database = load(part)
    inputs = forms(database)
    for form, floors in FLOORS.items():
        pairs = [(summarize(database, doc, words=200), abstract) for doc, abstract in inputs[form]]
        for n, score in enumerate(mean_rouge(database, pairs)):
            floor = floors[n] if part == "test" else None
            report(f"200 words, {form}: ROUGE-{n + 1} F1", score, floor=floor)
    lengths: dict[str, dict[str, int]] = {"Default length": {}, "3 sentences": {"sentences": 3}}
    for name, length in lengths.items():
        pairs = [(summarize(database, doc, **length), abstract) for doc, abstract in inputs["JATS"]]
        for n, score in enumerate(mean_rouge(database, pairs)):
            report(f"{name}, JATS: ROUGE-{n + 1} F1", score)


def report_extracts() -> None:
    """Plaza's protocol: 30% of the words, scored by recall."""
    database = load("test-bmc")
    pairs = database.execute("SELECT summarize(article(id), 0.3), abstract FROM medsum_article")
    scores = mean_rouge(database, pairs.fetchall(), "recall")
    for n, floor in enumerate([0.843, 0.467]):
        report(f"30% of test-bmc: ROUGE-{n + 1} recall", scores[n] / 100, floor=floor)


def includes(sentences: list[str], span: str) -> bool:
    """Whether a sentence and the span share most of the shorter one's runs of three words."""

    def runs(text: str) -> set[tuple[str, ...]]:
        words = re.findall(r"\w+", text.lower())
        return set(zip(words, words[1:], words[2:], strict=False))

    marked = runs(span)
    return any(len(marked & own) > 0.7 * min(len(marked), len(own)) for own in map(runs, sentences))


def report_queries() -> None:
    database = connect()
    lines = (data() / "gold" / "outcomes" / "evidence-test.jsonl").read_text().splitlines()
    spans = {record["article"]: record["spans"] for record in map(json.loads, lines)}
    names = Path(__file__).with_name("outcome_names.tsv").read_text().splitlines()
    plain: list[bool] = []
    steered: list[bool] = []
    for article, index, name in (line.split("\t") for line in names if line[0] != "#"):
        jats = next((data() / "articles").glob(f"*/{article}.*xml")).read_bytes()
        for results, options in [(plain, {}), (steered, {"query": name})]:
            rows = database.execute("SELECT text FROM summarize(?, ?)", [jats, json.dumps(options)])
            results.append(includes([text for (text,) in rows], spans[article][int(index)]))
    report(f"Marked span included, of {len(plain)}: without a query", 100 * mean(plain), "%")
    report("  with the outcome's name as query", 100 * mean(steered), "%", floor=80)
    report("  with against without", mean(steered) / mean(plain), "times", floor=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=["test", "dev"], default="test")
    part = parser.parse_args().part
    report_abstracts(part)
    if part == "test":
        report_extracts()
        report_queries()


if __name__ == "__main__":
    main()
