"""The medsum command. It reads files, issues SQL and prints the result."""

from __future__ import annotations

import functools
import io
import json
import os
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import apsw

import medsum
from medsum.arguments import STANDARD_INPUT, parser, sql_options

FAILED = 1
INTERRUPTED = 130
BROKEN_PIPE = 141
NO_PROSE = "no prose to summarize"
LOCK_WAIT_MILLISECONDS = 5000


@functools.cache
def _standard_input() -> bytes:
    return sys.stdin.buffer.read()


def _read(file: str) -> bytes:
    return _standard_input() if file == STANDARD_INPUT else Path(file).read_bytes()


def _complain(message: str) -> int:
    print(f"medsum: {message}", file=sys.stderr)
    return FAILED


def _value(connection: apsw.Connection, query: str, *parameters: apsw.SQLiteValue) -> Any:
    return connection.execute(query, parameters).fetchall()[0][0]


def _summaries(
    connection: apsw.Connection, files: list[str], options: str
) -> Iterator[dict[str, str | None]]:
    unreadable: dict[int, str | None] = {}

    def read_input(*arguments: Any) -> bytes | None:
        (index,) = arguments
        try:
            return _read(files[index])
        except OSError as error:
            unreadable[index] = error.strerror
            return None

    connection.create_scalar_function("read_input", read_input, 1)
    inputs = f"SELECT value, read_input(value) FROM json_each('{list(range(len(files)))}')"
    rows = connection.execute("SELECT * FROM summarize_each(?, ?)", [inputs, options])
    for index, summary, error in rows:
        cause = None if summary else unreadable.get(index) or error or NO_PROSE
        yield {"file": files[index], "summary": summary, "error": cause}


def _with_progress(results: Iterator[Any], total: int) -> Iterator[Any]:
    """On a terminal, the results themselves show the progress."""
    if total < 2 or not sys.stderr.isatty() or sys.stdout.isatty():
        return results
    from tqdm import tqdm  # It takes longer to import than one file takes to summarize.

    return iter(tqdm(results, total=total, unit=" files", leave=False))


def summarize(connection: apsw.Connection, arguments: Namespace) -> int:
    files = arguments.inputs
    results = _summaries(connection, files, sql_options(arguments))
    failures = []
    for result in _with_progress(results, len(files)):
        if result["error"]:
            failures.append(f"{result['file']}: {result['error']}")
        if arguments.json:
            print(json.dumps(result))
        elif result["summary"] and len(files) > 1:
            print(f"==> {result['file']} <==\n{result['summary']}\n")
        elif result["summary"]:
            print(result["summary"])
    sys.stdout.flush()
    return max(map(_complain, failures), default=0)


def _describe(counts: Any, indent: str = "  ") -> Iterator[str]:
    for name, value in counts.items():
        if isinstance(value, dict):
            yield f"{indent}{name}:"
            yield from _describe(value, indent + "  ")
        else:
            yield f"{indent}{name}: {json.dumps(value, ensure_ascii=False)}"


def import_paths(connection: apsw.Connection, arguments: Namespace) -> int:
    options = sql_options(arguments)

    def import_path(path: str) -> Any:
        if path == STANDARD_INPUT:
            return {"id": _value(connection, "SELECT medsum_add(?, ?)", _read(path), options)}
        return json.loads(_value(connection, "SELECT medsum_import(?, ?)", path, options))

    # After an error, closing the connection rolls all of it back.
    connection.execute("BEGIN IMMEDIATE")
    results = [(path, import_path(path)) for path in arguments.inputs]
    connection.execute("COMMIT")
    for path, counts in results:
        lines = (
            [json.dumps({"path": path} | counts)] if arguments.json else [path, *_describe(counts)]
        )
        print(*lines, sep="\n")
    return 0


def report(connection: apsw.Connection, arguments: Namespace) -> int:
    (file,) = arguments.inputs
    document = _read(file)
    page = _value(connection, "SELECT summary_html(?, ?)", document, sql_options(arguments))
    if page is None:
        return _complain(f"{file}: {NO_PROSE}")
    if arguments.output is None:
        print(page)
    elif Path(arguments.output).resolve() == Path(file).resolve():
        return _complain(f"{arguments.output}: the page would overwrite its own input")
    else:
        Path(arguments.output).write_text(page, encoding="utf-8")
    return 0


def print_version(connection: apsw.Connection, _: Namespace) -> int:
    print("medsum", _value(connection, "SELECT medsum_version()"))
    return 0


def _connect(arguments: Namespace) -> apsw.Connection:
    path = getattr(arguments, "database", None) or ":memory:"
    writable = apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE
    try:
        connection = apsw.Connection(
            path, writable if arguments.command == "import" else apsw.SQLITE_OPEN_READONLY
        )
        connection.set_busy_timeout(LOCK_WAIT_MILLISECONDS)
        _value(connection, "PRAGMA schema_version")
    except apsw.Error as error:
        raise apsw.Error(f"{path}: {error}") from None
    medsum.load(connection)
    return connection


def _interruptibly(connection: apsw.Connection, work: Callable[[], int]) -> int:
    """Python sees Ctrl-C only between its own instructions, so SQLite runs on another thread."""
    outcome: list[int | BaseException] = []
    finished = threading.Event()

    def run() -> None:
        try:
            outcome.append(work())
        except BaseException as error:
            outcome.append(error)
        finished.set()

    threading.Thread(target=run, daemon=True).start()
    try:
        while not finished.wait(0.2):  # On Windows, a wait without a limit ignores Ctrl-C.
            pass
    except KeyboardInterrupt:
        connection.interrupt()
        if not finished.wait(5):  # It is waiting for input. SQLite's journal undoes any write.
            os._exit(INTERRUPTED)
        return INTERRUPTED
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]


def main() -> int:
    root = parser()
    arguments = root.parse_args()
    commands = {"summarize": summarize, "import": import_paths, "report": report}
    if not arguments.version and arguments.command is None:
        root.error(f"give a command: {', '.join(commands)}")
    command = print_version if arguments.version else commands[arguments.command]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        if STANDARD_INPUT in getattr(arguments, "inputs", []):
            _standard_input()  # On this thread, where Ctrl-C ends the wait.
        connection = _connect(arguments)
        try:
            status = _interruptibly(connection, lambda: command(connection, arguments))
        finally:
            connection.close(True)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # For the flush at exit.
        return BROKEN_PIPE
    except OSError as error:
        return _complain(f"{error.filename or 'output'}: {error.strerror}")
    except (apsw.Error, UnicodeError) as error:
        return _complain(str(error))
