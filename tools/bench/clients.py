"""Times every SQL function through the shell, Python and Node, and the command's start-up.

./dev bench clients [-- DATABASE]   also with the vocabulary in DATABASE, which is only read
"""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.common import LIBRARY, ROOT, articles, best_seconds, connect, data, report, scratch

BOOK_WORDS = 100_000
NODE_FOLDER = Path(sys.prefix).parent / "bench-node"

# What each argument is given. medsum_import and medsum_compile have benchmarks of their own.
ARGUMENTS = {
    "doc": ":doc",
    "premise": "article_text(:doc)",
    "candidate": "article_text(:doc)",
    "hypothesis": "'The treatment reduced mortality.'",
    "reference": "'The treatment reduced mortality.'",
    "term": "'treatment'",
    "cui": "'C0030705'",
    "label": "'a'",
    "select_sql": "'SELECT 1, ' || quote(:doc)",
}


@dataclass(frozen=True)
class Job:
    name: str
    size: str
    query: str
    files: list[str]  # Each is summarized once, so that nothing comes from a cache.


def write_documents() -> dict[str, list[str]]:
    db = connect()
    texts: list[str] = []
    while sum(len(text.split()) for text in texts) < BOOK_WORDS:
        article = articles("test")[len(texts)].read_bytes()
        texts.append(db.execute("SELECT article_text(?)", [article]).fetchone()[0])
    sentences = [row[0] for row in db.execute("SELECT text FROM split_sentences(?)", [texts[0]])]
    documents = {
        "sentence": [sentence.encode() for sentence in sentences[:50]],
        "abstract": [" ".join(sentences[i : i + 10]).encode() for i in range(20)],
        "article": [path.read_bytes() for path in articles("test")[:10]],
        "book": ["\n\n".join(texts).encode()],
    }
    paths: dict[str, list[str]] = {}
    for size, contents in documents.items():
        for i, content in enumerate(contents):
            scratch(f"clients-{size}-{i}").write_bytes(content)
            paths.setdefault(size, []).append(str(scratch(f"clients-{size}-{i}")))
    return paths


def calls(db: sqlite3.Connection) -> Iterator[tuple[str, str]]:
    """The name and query of each function that takes a document or text."""
    functions = db.execute("SELECT kind, name, usage FROM medsum_help WHERE kind != 'option'")
    for kind, name, usage in functions.fetchall():
        required = re.findall(r"\w+", usage.partition(")")[0])[1:]
        if required and all(word in ARGUMENTS for word in required):
            call = f"{name}({', '.join(ARGUMENTS[word] for word in required)})"
            yield (
                f"{name} ({kind})",
                f"SELECT * FROM {call}" if kind == "table" else f"SELECT {call}",
            )


def jobs_for(database: str, documents: dict[str, list[str]], is_own: bool) -> list[Job]:
    db = connect(database)
    jobs = []
    for name, query in calls(db):
        if name.startswith("medsum_add") and not is_own:
            continue
        db.execute("BEGIN")
        try:
            db.execute(query, {"doc": Path(documents["abstract"][0]).read_bytes()}).fetchall()
        except sqlite3.Error as error:
            if "vocabulary" not in str(error):
                raise
            continue
        finally:
            db.execute("ROLLBACK")
        jobs += [Job(name, size, query, files) for size, files in documents.items()]
    return jobs


def through_python(database: str, jobs: list[Job]) -> list[float]:
    db = connect(database)
    seconds = []
    for job in jobs:
        documents = [Path(file).read_bytes() for file in job.files]
        db.execute("BEGIN")
        start = time.perf_counter()
        for doc in documents:
            db.execute(job.query, {"doc": doc}).fetchall()
        seconds.append(time.perf_counter() - start)
        db.execute("ROLLBACK")
    return seconds


def through_shell(database: str, jobs: list[Job]) -> list[float]:
    """The shell's clock counts milliseconds, and its time includes readfile() and printing."""
    clock = ".output\nSELECT (julianday('now') - 2440587.5) * 86400;\n.output /dev/null"
    script = [f".load '{LIBRARY}'"]
    for job in jobs:
        queries = [job.query.replace(":doc", f"readfile('{file}')") + ";" for file in job.files]
        script += ["BEGIN;", clock, *queries, clock, "ROLLBACK;"]
    output = subprocess.check_output(
        ["sqlite3", "-bail", database], input="\n".join(script), text=True
    )
    times = list(map(float, output.split()))
    return [end - start for start, end in zip(times[::2], times[1::2], strict=True)]


def through_node(database: str, jobs: list[Job]) -> list[float]:
    if not (NODE_FOLDER / "node_modules" / "better-sqlite3").exists():
        node = Path(shutil.which("node") or sys.exit("This benchmark needs Node.js.")).resolve()
        subprocess.run(
            ["npm", "install", "--silent", "--prefix", NODE_FOLDER, "better-sqlite3@12"],
            env=os.environ
            | {"npm_config_nodedir": str(node.parents[1]), "npm_config_build_from_source": "true"},
            check=True,
        )
    request = {
        "modules": str(NODE_FOLDER),
        "library": str(LIBRARY),
        "database": database,
        "jobs": [{"query": job.query, "files": job.files} for job in jobs],
    }
    output = subprocess.check_output(
        ["node", Path(__file__).with_suffix(".mjs")], input=json.dumps(request), text=True
    )
    return list(map(float, json.loads(output)))


def time_functions(title: str, database: str, documents: dict[str, list[str]], own: bool) -> None:
    jobs = jobs_for(database, documents, own)
    results = [client(database, jobs) for client in (through_shell, through_python, through_node)]
    print(f"\n{title}: ms per call, through the shell / Python / Node")
    print(" " * 28 + "".join(f"{size:>26}" for size in documents))
    rows: dict[str, str] = {}
    for job, *seconds in zip(jobs, *results, strict=True):
        cell = " / ".join(f"{1000 * total / len(job.files):.3g}" for total in seconds)
        rows[job.name] = rows.get(job.name, "") + f"{cell:>26}"
    for name, cells in rows.items():
        print(f"{name:<28}{cells}", flush=True)


def time_command(documents: dict[str, list[str]], mesh: Path) -> None:
    """The package is laid out as pip installs it, around the library that is already built."""
    package = scratch("clients-python") / "medsum"
    shutil.copytree(ROOT / "packages" / "python" / "medsum", package, dirs_exist_ok=True)
    shutil.copy(LIBRARY.with_suffix(".so"), package)

    def milliseconds(*arguments: str | Path) -> float:
        command = [sys.executable, *arguments]
        return 1000 * best_seconds(
            lambda: subprocess.check_output(command, cwd=package.parent), repeats=5
        )

    summarize = ["-m", "medsum", "summarize"]
    report("Python alone", milliseconds("-c", ""), "ms")
    for size, files in documents.items():
        report(f"medsum summarize, one {size}", milliseconds(*summarize, files[0]), "ms")
    with_mesh = milliseconds(*summarize, "-m", "graph", "-d", mesh, documents["article"][0])
    report("medsum summarize --method graph, one article, MeSH", with_mesh, "ms")


def main() -> None:
    documents = write_documents()
    mesh = scratch("clients-mesh.db")
    mesh.unlink(missing_ok=True)
    connect(mesh).execute("SELECT medsum_import(?)", [str(data() / "mesh-rrf")])
    time_command(documents, mesh)
    time_functions("No vocabulary", ":memory:", documents, own=True)
    time_functions("MeSH", str(mesh), documents, own=True)
    for database in sys.argv[1:]:
        time_functions(database, str(Path(database).resolve(strict=True)), documents, own=False)


if __name__ == "__main__":
    main()
