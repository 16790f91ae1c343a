"""Summaries of 200 words beside sumy's: quality, and time on one core.

medsum is timed from JATS bytes to text. sumy is handed medsum's sentences, and timed from there.
--bart adds facebook/bart-large-cnn on 20 articles, which takes many minutes; first install
tools/bench/requirements-bart.txt.
"""

import argparse
import json
import re
import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

from tools.common import articles, best_seconds, connect, connect_with_mesh, report
from tools.eval.summaries import load, mean_rouge, summarize

WORDS = 200
TYPICAL_WORDS = 5000
BART_ARTICLES = 20
SUMY = {"LexRank": LexRankSummarizer, "TextRank": TextRankSummarizer, "LSA": LsaSummarizer}


@dataclass
class Article:
    jats: bytes
    abstract: str
    sentences: list[str]

    def words(self) -> int:
        return sum(len(sentence.split()) for sentence in self.sentences)


def read_articles(database: sqlite3.Connection, count: int) -> list[Article]:
    read = []
    for path in articles("test")[:count]:
        jats = path.read_bytes()
        (stored,) = database.execute("SELECT medsum_add(?)", [jats]).fetchone()
        query = "SELECT abstract FROM medsum_article WHERE id = ?"
        (abstract,) = database.execute(query, [stored]).fetchone()
        rows = database.execute("SELECT text FROM split_sentences(?)", [jats])
        read.append(Article(jats, abstract, [text for (text,) in rows]))
    return read


class WordTokenizer:
    """Stands in for NLTK's, which needs a download and is slower."""

    language = "english"

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_][\w'-]*", sentence)


def best_that_fit(ranked: Sequence[Any]) -> list[Any]:
    chosen, left = [], WORDS
    for item in ranked:
        if (words := len(str(item.sentence).split())) <= left:
            chosen.append(item)
            left -= words
    return chosen


def by_sumy(name: str) -> Callable[[Article], str]:
    summarizer = SUMY[name](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")

    def run(article: Article) -> str:
        sentences = [Sentence(text, WordTokenizer()) for text in article.sentences]
        document = ObjectDocumentModel([Paragraph(sentences)])
        return " ".join(map(str, summarizer(document, best_that_fit)))

    return run


def by_medsum(database: sqlite3.Connection, method: str, article: Article) -> str:
    return summarize(database, article.jats, method=method, words=WORDS)


def measure(
    name: str, system: Callable[[Article], str], sample: Sequence[Article], repeats: int
) -> float:
    """Reports quality and time; returns the seconds for an article of typical length."""
    summaries: list[str] = []

    def run() -> None:
        summaries[:] = map(system, sample)

    start = time.process_time()
    seconds = best_seconds(run, repeats)
    processor_seconds = (time.process_time() - start) / repeats
    pairs = zip(summaries, (article.abstract for article in sample), strict=True)
    for n, score in enumerate(mean_rouge(connect(), pairs)):
        report(f"{name}: ROUGE-{n + 1} F1", score)
    scale = TYPICAL_WORDS / sum(article.words() for article in sample)
    report(f"  time per {TYPICAL_WORDS} words", 1000 * seconds * scale, "ms")
    report("  processor time per article", 1000 * processor_seconds / len(sample), "ms")
    return seconds * scale


def compare_with_sumy(count: int) -> None:
    database = connect_with_mesh()
    sample = read_articles(database, count)
    seconds = {
        method: measure(f"medsum {method}", partial(by_medsum, database, method), sample, 3)
        for method in ["learned", "graph", "hybrid", "lexrank", "lead"]
    }
    peers = {name: measure(f"sumy {name}", by_sumy(name), sample, 1) for name in SUMY}
    for method, own in seconds.items():
        report(f"medsum {method} against sumy LexRank", peers["LexRank"] / own, "times as fast")


def compare_with_bart() -> None:
    from tools.bench.bart import Bart

    database = connect()
    sample = read_articles(database, BART_ARTICLES)
    bart = Bart()
    measure("bart-large-cnn", lambda article: bart(" ".join(article.sentences)), sample, 1)
    measure("medsum learned", partial(by_medsum, database, "learned"), sample, 3)
    measure("sumy LexRank", by_sumy("LexRank"), sample, 1)


def time_long_inputs() -> None:
    database = load("test")
    bodies = [body for (body,) in database.execute("SELECT body FROM medsum_article LIMIT 200")]
    for count in (20, 200):
        book = "\n\n".join(bodies[:count])
        for length in ({"words": 250}, {"ratio": 0.3}):
            seconds = best_seconds(partial(summarize, connect(), book, **length), 1)
            report(f"A book of {len(book.split())} words, {json.dumps(length)}", seconds, "s")


def time_group() -> None:
    database = connect()
    database.execute("CREATE TABLE files(name, jats)")
    files = ((path.stem, path.read_bytes()) for path in articles("train")[:1000])
    database.executemany("INSERT INTO files VALUES (?, ?)", files)
    query = "SELECT summarize_all(jats, name) FROM files"
    seconds = best_seconds(lambda: database.execute(query).fetchone(), 1)
    report("summarize_all, 1000 JATS files", seconds, "s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=40)
    parser.add_argument("--bart", action="store_true")
    arguments = parser.parse_args()
    if arguments.bart:
        compare_with_bart()
        return
    compare_with_sumy(arguments.articles)
    time_long_inputs()
    time_group()


if __name__ == "__main__":
    main()
