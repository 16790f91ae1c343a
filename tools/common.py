"""What the training, evaluation and benchmark scripts share."""

import functools
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
LIBRARY = BUILD / "medsum"


@functools.cache
def data() -> Path:
    """The unpacked data sets: $MEDSUM_DATA, or those that ../shared/unpack provides."""
    if folder := os.environ.get("MEDSUM_DATA"):
        return Path(folder)
    unpack = ROOT.parent / "shared" / "unpack"
    if not unpack.exists():
        sys.exit("The data sets were not found: set MEDSUM_DATA (see docs/evaluation.md).")
    return Path(subprocess.check_output([unpack], text=True).strip())


def articles(part: str) -> list[Path]:
    return sorted((data() / "articles" / part).glob("*xml"))


def scratch(name: str) -> Path:
    """A path for intermediate files, under the build folder."""
    (BUILD / "scratch").mkdir(parents=True, exist_ok=True)
    return BUILD / "scratch" / name


def program(name: str) -> Path:
    """Builds a C++ tool: train_x is tools/train/x.cpp."""
    subprocess.run(["cmake", "--build", BUILD, "--target", name], check=True, stdout=sys.stderr)
    return BUILD / "tools" / name


def connect(path: Path | str = ":memory:") -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None)
    connection.enable_load_extension(True)
    connection.load_extension(str(LIBRARY))
    return connection


def connect_with_mesh() -> sqlite3.Connection:
    connection = connect()
    connection.execute("SELECT medsum_import(?)", [str(data() / "mesh-rrf")])
    return connection


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest wall time of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def report(name: str, value: float, unit: str = "", *, floor: float | None = None) -> None:
    """Prints a figure. One below its floor is a regression, and ends the run with an error."""
    print(f"{name:<72}{value:>12.{3 if abs(value) < 10 else 1}f} {unit}".rstrip(), flush=True)
    if floor is not None and not value >= floor:
        sys.exit(f"{name} fell below {floor}")
