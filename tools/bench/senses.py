"""The concept graph and the disambiguators, beside igraph's personalized PageRank.

--database names a database that holds another vocabulary, such as a release from bench_release.
It is measured after MeSH. Reading a graph of the UMLS's size for igraph takes minutes.
"""

import argparse
import json
import multiprocessing
import sqlite3
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

import igraph
import numpy as np

from tools.bench.limits import memory_megabytes
from tools.common import articles, best_seconds, connect, connect_with_mesh, report, scratch
from tools.relations import Relations, chosen_senses

GRAPH = """SELECT summarize(?, '{"method":"graph"}')"""
WALK = "SELECT count(*) FROM ppr_disambiguate(?)"
TYPICAL_WORDS = range(4500, 5500)


def mapping(wsd: str) -> str:
    return f"""SELECT count(*) FROM map_concepts(?, '{json.dumps({"wsd": wsd})}')"""


def typical_articles() -> list[bytes]:
    """More than a connection caches, so that each call reads its article again."""
    with closing(connect()) as database:
        files = (path.read_bytes() for path in articles("test"))
        return [file for file in files if len(text_of(database, file).split()) in TYPICAL_WORDS]


def text_of(database: sqlite3.Connection, file: bytes) -> str:
    return str(database.execute("SELECT article_text(?)", [file]).fetchone()[0])


def milliseconds(database: sqlite3.Connection, query: str, files: Sequence[bytes | str]) -> float:
    seconds = best_seconds(lambda: [database.execute(query, [file]).fetchall() for file in files])
    return 1000 * seconds / len(files)


def first_call(path: Path, query: str, file: bytes) -> tuple[float, float]:
    """The milliseconds from opening the database to the result, and the megabytes that it took."""
    before, start = memory_megabytes("VmRSS"), time.perf_counter()
    connect(path).execute(query, [file]).fetchall()
    seconds = time.perf_counter() - start
    return 1000 * seconds, memory_megabytes("VmHWM") - before


def report_first_calls(path: Path, file: bytes) -> None:
    for name, query in {"graph": GRAPH, "ppr_w2w": WALK, "context": mapping("context")}.items():
        runs = []
        for _ in range(3):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
                runs.append(child.submit(first_call, path, query, file).result())
        report(f"{name}, first call of a new process", min(runs)[0], "ms")
        report("  its memory", min(runs)[1], "MB")


def report_igraph(database: sqlite3.Connection, files: list[bytes], own_walk: float) -> None:
    relations = Relations(database)
    graph = igraph.Graph(relations.upper.shape[0], np.column_stack(relations.upper.nonzero()))
    times = []
    for file in files:
        restart = relations.restart(list(chosen_senses(database, file, "{}"))).tolist()
        start = time.perf_counter()
        graph.personalized_pagerank(directed=False, damping=0.85, reset=restart)
        times.append(1000 * (time.perf_counter() - start))
    report("igraph, one walk", statistics.median(times), "ms")
    report("  against medsum's", statistics.median(times) / own_walk, "times")


def measure(path: Path, files: list[bytes], walked: list[bytes]) -> float:
    """Returns the milliseconds of a graph summary. Walks are timed on `walked` alone."""
    report_first_calls(path, files[0])
    database = connect(path)
    summary = milliseconds(database, GRAPH, files)
    report("JATS to graph summary, 5,000 words", summary, "ms")
    texts = [text_of(database, file) for file in files]
    for name, inputs in {"JATS": files, "plain text": [text.encode() for text in texts]}.items():
        size = statistics.mean(map(len, inputs))
        speed = size / milliseconds(database, mapping("all"), inputs) / 1000
        report(f"map_concepts with all, {name}", speed, "MB/s")

    terms = [list(chosen_senses(database, file, "{}")) for file in walked]
    report("Terms in an article", statistics.mean(map(len, terms)))
    report("  ambiguous", statistics.mean(sum(len(t) > 1 for t in found) for found in terms))
    report(
        "ppr_disambiguate, with reading and matching", milliseconds(database, WALK, walked), "ms"
    )
    undecided = milliseconds(database, mapping("first"), walked)
    costs = {
        wsd: milliseconds(database, mapping(wsd), walked) - undecided
        for wsd in ("ppr", "ppr_w2w", "jdi", "context")
    }
    report("map_concepts with first", undecided, "ms")
    for wsd, cost in costs.items():
        report(f"  more with {wsd}", cost, "ms")
    report_igraph(database, walked[:3], costs["ppr"])
    return summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", type=Path)
    other = parser.parse_args().database
    files = typical_articles()
    with closing(connect(scratch("senses.db"))) as copy:
        connect_with_mesh().backup(copy)
    print("MeSH")
    on_mesh = measure(scratch("senses.db"), files, files)
    if other:
        print(other.name)
        report("Graph summary against MeSH", measure(other, files, files[:10]) / on_mesh, "times")


if __name__ == "__main__":
    main()
