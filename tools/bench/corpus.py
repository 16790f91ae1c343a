"""Whole corpora: importing articles, and summarize_each on one core and on all.

--documents sets how many documents summarize_each is given; --papers also runs the script that
fills in missing abstracts, on a table of that many rows.
"""

import argparse
import gzip
import hashlib
import os
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from tools.common import ROOT, articles, best_seconds, connect, data, report, scratch

BASELINE_RECORDS = 30_000


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def new_database(name: str) -> sqlite3.Connection:
    scratch(name).unlink(missing_ok=True)
    return connect(scratch(name))


def time_import() -> None:
    def load() -> None:
        database = new_database("corpus.db")
        database.execute("SELECT medsum_import(?)", [str(data() / "articles" / "train")])
        database.close()

    report("Article import, to disk", len(articles("train")) / best_seconds(load), "articles/s")


def time_baseline_import() -> None:
    """A file like those of the PubMed baseline: a sample's records, again under other PMIDs."""
    sample = (data() / "formats" / "pubmed" / "pubmedsample19n0001.xml").read_text()
    records = re.findall("<PubmedArticle>.*?</PubmedArticle>", sample, re.DOTALL)
    records = [re.sub("<(ELocationID|ArticleId) .*?</\\1>", "", record) for record in records]
    with gzip.open(scratch("baseline.xml.gz"), "wt", compresslevel=3) as file:
        file.write("<PubmedArticleSet>")
        for pmid in range(1, BASELINE_RECORDS + 1):
            record = records[pmid % len(records)]
            file.write(re.sub(r"(<PMID[^>]*>)\d+", rf"\g<1>{pmid}", record, count=1))
        file.write("</PubmedArticleSet>")

    def load() -> None:
        with closing(new_database("baseline.db")) as database:
            database.execute("SELECT medsum_import(?)", [str(scratch("baseline.xml.gz"))])

    report("PubMed XML import, to disk", BASELINE_RECORDS / best_seconds(load), "records/s")


def summarize_each(database: sqlite3.Connection, count: int, threads: int) -> tuple[float, bytes]:
    """The seconds taken, and a digest of the output."""
    query = f"""
        WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT {count})
        SELECT i, (SELECT jats FROM files WHERE id = i % (SELECT max(id) FROM files) + 1) FROM n"""
    digest = hashlib.sha256()
    memory = []
    start = time.perf_counter()
    for row in database.execute(
        "SELECT * FROM summarize_each(?, json_object('threads', ?))", [query, threads]
    ):
        digest.update(repr(row).encode())
        if row[0] in (count // 5, count - 1):
            memory.append(resident_megabytes())
    seconds = time.perf_counter() - start
    report(f"summarize_each, {threads} thread(s), {count} JATS files", count / seconds, "a second")
    report("  memory after a fifth of them", memory[0], "MB")
    report("  memory at the end", memory[-1], "MB")
    return seconds, digest.digest()


def time_summarize_each(count: int) -> None:
    database = new_database("files.db")
    database.execute("CREATE TABLE files(id INTEGER PRIMARY KEY, jats)")
    database.execute("BEGIN")
    files = ([path.read_bytes()] for path in articles("test"))
    database.executemany("INSERT INTO files(jats) VALUES (?)", files)
    database.execute("COMMIT")
    one_seconds, one_output = summarize_each(database, count, 1)
    all_seconds, all_output = summarize_each(database, count, len(os.sched_getaffinity(0)))
    report("All cores against one", one_seconds / all_seconds, "times")
    report("Identical output", one_output == all_output, floor=1)


def time_missing_abstracts(rows: int) -> None:
    """One row in ten lacks an abstract, and one in a hundred of those cannot be read."""
    database = new_database("papers.db")
    database.execute("ATTACH ? AS corpus", [str(scratch("corpus.db"))])
    database.execute("CREATE TABLE papers(id INTEGER PRIMARY KEY, abstract, body)")
    database.execute(
        """WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT ?)
           INSERT INTO papers
           SELECT i, iif(i % 10, abstract, NULL), iif(i % 1000, iif(i % 10, NULL, body), x'41ff')
           FROM n JOIN medsum_article ON id = i % (SELECT max(id) FROM medsum_article) + 1""",
        [rows],
    )
    script = (ROOT / "sql" / "fill_missing_abstracts.sql").read_text()
    start, changes = time.perf_counter(), -1
    while changes != database.total_changes:
        changes = database.total_changes
        database.executescript(script)
    filled, failed = database.execute(
        "SELECT count(summary), count(error) FROM generated_abstract"
    ).fetchone()
    name = f"{rows} papers: {filled} abstracts filled in, past {failed} bad rows"
    report(name, time.perf_counter() - start, "s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=4000)
    parser.add_argument("--papers", type=int)
    arguments = parser.parse_args()
    time_import()
    time_baseline_import()
    time_summarize_each(arguments.documents)
    if arguments.papers:
        time_missing_abstracts(arguments.papers)


if __name__ == "__main__":
    main()
