"""Importing a vocabulary, and summarizing with it: MeSH, and a generated UMLS-shaped release.

`--scale 1` is the size of the whole UMLS, and needs about 60 GB of disk. Name parts to run only
those. With `--database` and only the parts `start` and `methods`, nothing is generated or imported.
"""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tools.bench.silence import longest_silence
from tools.common import (
    LIBRARY,
    ROOT,
    articles,
    best_seconds,
    connect,
    data,
    program,
    report,
    scratch,
)

PARTS = ["import", "shell", "replace", "interrupt", "start", "methods"]
BYTES_A_SECOND = 100e6  # Of a first import, roughly.
TABLES = ["mrconso", "mrrel", "mrhier", "mrsty", "mrdef", "mrrank", "mrcui"]


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def quoted(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"


def shell(database: Path, *commands: str) -> Cost:
    """Runs commands in a new sqlite3 process. Its peak memory is at least that of this one."""
    start = time.perf_counter()
    process = subprocess.Popen(["sqlite3", "-bail", database, *commands], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"sqlite3 failed on {commands}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def select(database: Path, expression: str) -> Cost:
    return shell(database, f".load {quoted(LIBRARY)}", f"SELECT {expression}")


def import_into(database: Path, release: Path) -> Cost:
    return select(database, f"medsum_import({quoted(release)})")


def report_cost(name: str, cost: Cost) -> None:
    report(name, cost.seconds, "s")
    report("  CPU time", cost.cpu_seconds, "s")
    report("  peak memory", cost.megabytes, "MB")


def compare_with_shell(release: Path, work: Path) -> None:
    """Loads the same rows into the same tables and indexes, one table at a time to save disk."""
    schema = (ROOT / "sql/schema/vocabulary.sql").read_text()
    database = work / "tables.db"
    ours: list[Cost] = []
    theirs: list[Cost] = []
    for table in TABLES:
        for path in release.rglob(f"{table.upper()}.RRF"):
            with closing(sqlite3.connect(database)) as connection:
                connection.executescript(schema)
            # The empty field after the last '|' falls into import_id.
            separators = [".mode ascii", r'.separator "|" "\n"']
            theirs.append(shell(database, *separators, f".import {quoted(path)} umls_{table}"))
            database.unlink()
            ours.append(import_into(database, path))
            if table == "mrconso":  # Only names make the import compile an index.
                index = select(database, "medsum_compile()")
                ours.append(Cost(-index.seconds, -index.cpu_seconds, 0))
            database.unlink()
    for name, costs in [("medsum_import", ours), ("the shell's .import, same indexes", theirs)]:
        report(f"Tables alone, {name}", sum(cost.seconds for cost in costs), "s")
        report("  CPU time", sum(cost.cpu_seconds for cost in costs), "s")
    report("  times as fast", sum(c.seconds for c in theirs) / sum(c.seconds for c in ours))


def outdate(database: Path) -> None:
    """A table is replaced from its first difference, so the next import replaces every row."""
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        for table in TABLES:
            first = f"SELECT min(rowid) FROM umls_{table}"
            connection.execute(f"DELETE FROM umls_{table} WHERE rowid = ({first})")


def replace_release(release: Path, database: Path, first: Cost | None) -> None:
    report("Importing the same release again", import_into(database, release).seconds, "s")
    outdate(database)
    cost = import_into(database, release)
    report_cost("Replacing the release, with the index", cost)
    if first:
        report("  times a first import", cost.seconds / first.seconds)


def import_silence(database: Path, release: Path) -> float:
    """Without the commit, which no interrupt stops."""
    with closing(connect(database)) as connection:
        connection.execute("BEGIN")
        seconds = longest_silence(connection, "SELECT medsum_import(?)", str(release), 16)
        connection.execute("COMMIT")
    return seconds


def rollback_seconds(database: Path, release: Path, after: float) -> float:
    with closing(connect(database)) as connection:
        timer = threading.Timer(after, connection.interrupt)
        start = time.perf_counter()
        timer.start()
        try:
            connection.execute("SELECT medsum_import(?)", [str(release)]).fetchall()
        except sqlite3.OperationalError:
            return time.perf_counter() - start - after
    sys.exit("The import ended before its interrupt.")


def interrupt_imports(release: Path, database: Path, half_way: float) -> None:
    for name in ["a first import", "a replacement"]:
        seconds = rollback_seconds(database, release, half_way)
        report(f"Interrupting {name} after {half_way:.0f} s, with the rollback", seconds, "s")
        report("  longest wait to be noticed", 1000 * import_silence(database, release), "ms")
        outdate(database)
    database.unlink()


def first_summary(name: str, database: Path) -> None:
    for method in ["learned", "graph"]:
        costs = []
        for path in articles("dev")[:9]:
            call = f"summarize(readfile({quoted(path)}), json_object('method', '{method}'))"
            costs.append(min((select(database, call) for _ in range(2)), key=lambda c: c.seconds))
        median = sorted(cost.seconds for cost in costs)[len(costs) // 2]
        report(f"New process to first summary, {name}, {method}", 1000 * median, "ms")
        report("  peak memory", max(cost.megabytes for cost in costs), "MB")


def compare_methods(mesh: Path, database: Path) -> None:
    documents = [path.read_bytes() for path in articles("dev")[:40]]

    def summarize_all(connection: sqlite3.Connection, method: str) -> None:
        for document in documents:
            query = "SELECT summarize(?, json_object('method', ?))"
            connection.execute(query, [document, method]).fetchall()

    with closing(connect(mesh)) as small, closing(connect(database)) as large:
        for method in ["learned", "graph", "hybrid"]:
            on_mesh, on_release = (
                best_seconds(partial(summarize_all, connection, method)) / len(documents)
                for connection in (small, large)
            )
            report(f"{method}, one article, MeSH", 1000 * on_mesh, "ms")
            report(f"{method}, one article, the release", 1000 * on_release, "ms")
            report("  times its time on MeSH", on_release / on_mesh)


def measure(arguments: argparse.Namespace, work: Path) -> None:
    parts = set(arguments.parts or PARTS)
    mesh = work / "mesh.db"
    report_cost("Import of MeSH in RRF, with the index", import_into(mesh, data() / "mesh-rrf"))

    database = arguments.database or work / "release.db"
    release = arguments.release or work / "release"
    must_import = "import" in parts or (not database.exists() and parts - {"shell", "interrupt"})
    if not arguments.release and (must_import or parts & {"shell", "replace", "interrupt"}):
        command = [program("bench_release"), data() / "mesh-rrf", release, str(arguments.scale)]
        subprocess.run([str(word) for word in command], check=True, stdout=sys.stderr)

    if "shell" in parts:
        compare_with_shell(release, work)
    if "interrupt" in parts:
        half_way = sum(path.stat().st_size for path in release.rglob("*.RRF")) / BYTES_A_SECOND / 2
        interrupt_imports(release, work / "interrupted.db", half_way)
    first = None
    if must_import:
        if database.exists():
            database = work / "release.db"
        first = import_into(database, release)
        report_cost("Import of the release, with the index", first)
        report("  size of the database", database.stat().st_size / 1e6, "MB")
    if "replace" in parts:
        if not first:  # A database that was given stays as it is.
            database = Path(shutil.copy(database, work / "release.db"))
        replace_release(release, database, first)
    if "start" in parts:
        first_summary("MeSH", mesh)
        first_summary("the release", database)
    if "methods" in parts:
        compare_methods(mesh, database)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--scale", type=float, default=0.03, help="of the generated release")
    parser.add_argument("--release", type=Path, help="a folder of RRF files to use instead")
    parser.add_argument("--database", type=Path, help="that release, imported; created if absent")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory(dir=scratch("")) as work:
        measure(arguments, Path(work))


if __name__ == "__main__":
    main()
