"""How every function scales, survives extreme documents and answers an interrupt.

Each call runs in a process of its own, under a cap on memory and CPU time. A call that is killed,
or that runs out of memory, ends the run with an error. Name parts to run only those.
"""

import argparse
import contextlib
import ctypes
import multiprocessing
import resource
import sqlite3
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

from tools.bench.silence import longest_silence
from tools.common import LIBRARY, articles, connect, connect_with_mesh, report, scratch

MEMORY_CAP = 3 << 30
CPU_SECONDS_CAP = 60
DOCUMENT_LIMIT = 64 << 20

TABLES = ["split_sentences", "find_abbreviations", "map_concepts", "ppr_disambiguate", "salience"]
TABLES += ["concept_graph", "sentence_votes", "extract_keyphrases", "score_outcomes"]
TABLES += ["entailment_graph"]
METHODS = ["learned", "graph", "hybrid", "outcome", "keyphrase", "lexrank", "lead"]
QUERIES = {
    **{m: f"SELECT summarize(?1, json_object('method', '{m}'))" for m in METHODS},
    **{name: f"SELECT count(*) FROM {name}(?1)" for name in TABLES},
    **{name: f"SELECT {name}(?1)" for name in ["article_text", "metamap_input", "summary_html"]},
    "learned, 30%": "SELECT summarize(?1, 0.3)",
    "summarize_all": "SELECT summarize_all(?1, 'a')",
    "entails": "SELECT sum(entails(text, 'Aspirin reduced stroke.')) FROM split_sentences(?1)",
    "rouge": "SELECT count(*) FROM rouge(?1, substr(?1, 1, 2000))",
}

FINDING = "Aspirin significantly reduced the risk of stroke in older adults (p < 0.01). "
EXTREME = {
    "a megabyte with no full stop": "aspirin lowers blood pressure in cold and " * 25_000,
    "10,000 identical sentences": FINDING * 10_000,
    "a megabyte of one word": "a" * 1_000_000,
    "200,000 open brackets": "Aspirin helped " + "(a [b " * 100_000,
    "50,000 abbreviations": "".join(f"The a{i} test (A{i}T) ran. " for i in range(50_000)),
    "100,000 headings": "".join(f"# Part {i}\n\nMice lived.\n\n" for i in range(100_000)),
    "100,000 nested elements": "<article><body>" + "<sec>" * 100_000,
    "entities that expand to a gigabyte": '<!DOCTYPE article [<!ENTITY e0 "aaaaaaaaaa">'
    + "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(8))
    + "]><article><body><p>&e8;</p></body></article>",
}

Result = TypeVar("Result")


def apply_caps() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))


def capped(work: Callable[..., Result], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork"), apply_caps) as child:
        return child.submit(work, *arguments).result()


def memory_megabytes(field: str) -> float:
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def warm_connection(query: str) -> sqlite3.Connection:
    database = connect(scratch("mesh.db"))
    database.execute(query, [FINDING + "A cold followed."]).fetchall()
    return database


def measure(query: str, text: str, *warm_with: str) -> tuple[float, float]:
    """Seconds and added peak megabytes, whether the call gives a result or a refusal."""
    database = warm_connection(query)
    for other in warm_with:
        database.execute(query, [other]).fetchall()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    memory, start = memory_megabytes("VmRSS"), time.perf_counter()
    with contextlib.suppress(sqlite3.OperationalError):
        database.execute(query, [text]).fetchall()
    return time.perf_counter() - start, memory_megabytes("VmHWM") - memory


def interrupt_delay(query: str, text: str) -> float:
    try:
        return longest_silence(warm_connection(query), query, text)
    except sqlite3.OperationalError:
        return 0  # A refusal.


def real_text(words: int) -> str:
    """The test articles one after another, cut to length."""
    database, parts = connect(), []
    for path in articles("test")[: words // 2000 + 1]:
        parts += database.execute("SELECT article_text(?)", [path.read_bytes()]).fetchone()
    return " ".join("\n\n".join(parts).split(" ")[:words])


def scaling() -> None:
    small, large = real_text(10_000), real_text(100_000)
    print(f"{'From 10,000 to 100,000 words':<32}{'ms':>8}{'times':>8}{'MB':>8}{'times':>8}")
    for name, query in QUERIES.items():
        # A first run with one more space reads the index's pages but leaves the document uncached.
        before, after = (
            min(capped(measure, query, text, text + " ") for _ in range(3))
            for text in (small, large)
        )
        print(
            f"{name:<32}{after[0] * 1e3:>8.1f}{after[0] / before[0]:>8.1f}"
            f"{after[1]:>8.1f}{after[1] / max(before[1], 1):>8.1f}",
            flush=True,
        )


def extremes() -> None:
    for document, text in EXTREME.items():
        costs = {}
        for name, query in QUERIES.items():
            try:
                costs[name] = capped(measure, query, text)
            except Exception as error:
                sys.exit(f"{name} on {document}: {error!r}")
        for index, unit in enumerate(["s", "MB"]):
            most, name = max((cost[index], name) for name, cost in costs.items())
            report(f"{document}: most by {name}", most, unit)


def interrupts() -> None:
    text = real_text(750_000)
    delay, name = max(
        (capped(interrupt_delay, query, text), name) for name, query in QUERIES.items()
    )
    report(f"Slowest answer to an interrupt, 750,000 words: {name}", delay * 1e3, "ms")


def largest() -> None:
    """Real text, repeated up to the limit on a document's size."""
    text = real_text(750_000).encode()
    document = (text * (DOCUMENT_LIMIT // len(text) + 1))[:DOCUMENT_LIMIT].decode(errors="ignore")
    print(f"{'A document of 64 MB':<32}{'s':>8}{'MB':>8}{'interrupt ms':>14}")
    for name, query in QUERIES.items():
        seconds, megabytes = capped(measure, query, document)
        delay = capped(interrupt_delay, query, document)
        print(f"{name:<32}{seconds:>8.1f}{megabytes:>8.0f}{delay * 1e3:>14.0f}", flush=True)


def load_milliseconds() -> float:
    database = sqlite3.connect(":memory:")
    database.enable_load_extension(True)
    start = time.perf_counter()
    database.load_extension(str(LIBRARY))
    return (time.perf_counter() - start) * 1e3


def reopening() -> None:
    for count in range(1, 10_001):
        warm_connection(QUERIES["graph"]).close()
        if count in (1000, 10_000):
            report(
                f"Memory after {count} opens, summaries and closes", memory_megabytes("VmRSS"), "MB"
            )


def main() -> None:
    parts = {part.__name__: part for part in (scaling, extremes, interrupts, largest, reopening)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    chosen = parser.parse_args().parts
    report("Loading the extension", min(capped(load_milliseconds) for _ in range(5)), "ms")
    with contextlib.closing(connect(scratch("mesh.db"))) as copy:
        connect_with_mesh().backup(copy)
    for name in chosen:
        parts[name]()


if __name__ == "__main__":
    main()
