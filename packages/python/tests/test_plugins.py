"""The plugins inside the real sqlite-utils, and a real Datasette on the loopback interface."""

import http.client
import json
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import pytest
from conftest import Run

SECRET = "Zebrafish kept the password."
DATABASES = ["library", "frozen", "_memory"]

# The rows, or the error's message.
Query = Callable[..., Any]


def test_sqlite_utils(run: Run, article: Path, summary: str, tmp_path: Path) -> None:
    database = tmp_path / "library.db"
    sqlite_utils = partial(run, "python", "-m", "sqlite_utils")
    sqlite_utils("create-database", database)
    sqlite_utils("query", database, "SELECT medsum_import(:path)", "-p", "path", article)
    assert (
        sqlite_utils("query", database, "SELECT summarize(article(1))", "--raw").stdout == summary
    )


@pytest.fixture(scope="module")
def query(
    run: Run, fixtures: Path, article: Path, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Query]:
    folder = tmp_path_factory.mktemp("served")
    for name in "library.db", "frozen.db":
        run("medsum", "import", folder / name, fixtures / "vocabulary", article).check_returncode()
    command = [sys.executable, "-m", "datasette", "library.db", "-i", "frozen.db"]
    command += ["--memory", "--host", "127.0.0.1", "--port", "0"]
    command += ["--setting", "sql_time_limit_ms", "60000"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stderr
            addresses = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in server.stderr)
            port = int(next(filter(None, addresses))[1])
            threading.Thread(target=server.stderr.read, daemon=True).start()

            def query(database: str, sql: str, **parameters: object) -> Any:
                client = http.client.HTTPConnection("127.0.0.1", port, timeout=90)
                client.request("GET", f"/{database}.json?{urlencode({'sql': sql} | parameters)}")
                answer = json.load(client.getresponse())
                client.close()
                return answer["rows"] if answer["ok"] else answer["error"]

            yield query
        finally:
            server.terminate()


@pytest.mark.parametrize("database", DATABASES[:2])
def test_datasette_summarizes(query: Query, database: str) -> None:
    assert query(database, "SELECT count(*) FROM summarize(article(1), 2)") == [[2]]
    assert query(database, "SELECT count(*) > 0 FROM salience(article(1))") == [[1]]


@pytest.mark.parametrize("database", DATABASES)
def test_datasette_has_nothing_that_reads_files(query: Query, database: str) -> None:
    for call in "medsum_import('x')", "medsum_add('x')", "medsum_compile()", "readfile('x')":
        assert "no such function" in query(database, f"SELECT {call}")
    assert "no such table" in query(database, "SELECT * FROM summarize_each('SELECT 1, 2')")
    assert "not authorized" in query(database, "SELECT load_extension('x')")


def calls_of_every_function(query: Query) -> Iterator[str]:
    functions = query("library", "SELECT kind, usage FROM medsum_help WHERE kind != 'option'")
    assert len(functions) > 20
    for kind, usage in functions:
        name, *required = re.findall(r"\w+", usage.partition(")")[0])
        call = f"{name}({', '.join(':x' for _ in required)})"
        yield f"SELECT * FROM {call}" if kind == "table" else f"SELECT {call}"


@pytest.mark.parametrize("database", ["library", "_memory"])
def test_no_datasette_query_reads_a_file(query: Query, database: str, tmp_path: Path) -> None:
    """No answer holds the file's text, or even depends on whether the file exists."""
    secret = tmp_path / "secret.txt"
    body = "<article><body><p>The trial ended well. &x;</p></body></article>"
    pointers = [
        str(secret),
        secret.as_uri(),
        f'<!DOCTYPE article [<!ENTITY x SYSTEM "{secret.as_uri()}">]>{body}',
        f'<!DOCTYPE article SYSTEM "{secret}">{body}',
    ]
    calls = list(calls_of_every_function(query))
    calls.append("SELECT summarize('It worked.', json_object('schema', :x, 'method', 'graph'))")

    def answers() -> list[Any]:
        return [query(database, call, x=pointer) for call in calls for pointer in pointers]

    without_file = answers()
    secret.write_text(f'<!ENTITY x "{SECRET}">')
    with_file = answers()
    assert "Zebrafish" not in str(with_file)
    assert with_file == without_file
