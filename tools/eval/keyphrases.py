"""Each extractor's top ten against the authors' keywords that occur in the title or body.

Phrases match if their Porter stems do. An argument names another part than `test`.
"""

import html
import json
import re
import sqlite3
import sys
from statistics import mean

from tools.common import articles, connect, report


class Stemmer:
    """SQLite's own Porter tokenizer, which shares no code with the extractors."""

    def __init__(self) -> None:
        self.database = sqlite3.connect(":memory:")
        self.database.execute("CREATE VIRTUAL TABLE texts USING fts5(text, tokenize = porter)")
        self.database.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(texts, instance)")

    def __call__(self, texts: list[str]) -> list[str]:
        self.database.execute("DELETE FROM texts")
        self.database.executemany("INSERT INTO texts(rowid, text) VALUES (?, ?)", enumerate(texts))
        stems: list[list[str]] = [[] for _ in texts]
        for row, stem in self.database.execute("SELECT doc, term FROM stems ORDER BY doc, offset"):
            stems[row].append(stem)
        return [" ".join(words) for words in stems]


def contents(tag: str, xml: str) -> list[str]:
    found = re.findall(rf"<{tag}(?: [^>]*)?>(.*?)</{tag}>", xml, re.DOTALL)
    return [html.unescape(re.sub(r"<[^>]*>", "", text)) for text in found]


def main() -> None:
    database, stem = connect(), Stemmer()
    scores: dict[str, list[float]] = {"kea": [], "noun_phrases": [], "tf_idf": []}
    for path in articles(sys.argv[1] if len(sys.argv) > 1 else "test"):
        jats = path.read_bytes()
        xml = jats.decode(errors="replace")
        (body,) = database.execute("SELECT article_text(?)", [jats]).fetchone()
        text, *keywords = stem(
            [f"{contents('article-title', xml)[0]} {body}", *contents("kwd", xml)]
        )
        present = {keyword for keyword in keywords if keyword and f" {keyword} " in f" {text} "}
        for extractor, values in scores.items() if present else ():
            options = json.dumps({"extractor": extractor, "max_keyphrases": 10})
            rows = database.execute("SELECT phrase FROM extract_keyphrases(?, ?)", [jats, options])
            phrases = stem([phrase for (phrase,) in rows])
            values.append(200 * len(present.intersection(phrases)) / (len(phrases) + len(present)))
    report("Articles with such keywords", len(scores["kea"]))
    for extractor, values in scores.items():
        report(f"F@10, {extractor}", mean(values))
    report("KEA above TF×IDF", mean(scores["kea"]) - mean(scores["tf_idf"]), "points", floor=3)


if __name__ == "__main__":
    main()
