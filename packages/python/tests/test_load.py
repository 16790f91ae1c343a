import sqlite3
from collections.abc import Iterator
from contextlib import closing
from importlib import metadata
from pathlib import Path
from typing import Any

import apsw
import medsum
import pytest

CAN_LOAD = hasattr(sqlite3.Connection, "enable_load_extension")


@pytest.fixture(params=[apsw.Connection, sqlite3.connect] if CAN_LOAD else [apsw.Connection])
def connection(request: pytest.FixtureRequest) -> Iterator[Any]:
    with closing(request.param(":memory:")) as connection:
        yield connection


def value(connection: Any, query: str, *parameters: object) -> Any:
    return connection.execute(query, parameters).fetchall()[0][0]


@pytest.mark.parametrize("read_only", [False, True])
def test_summarizes(connection: Any, read_only: bool, article: Path, summary: str) -> None:
    medsum.load(connection, read_only=read_only)
    assert value(connection, "SELECT summarize(?)", article.read_bytes()) == summary
    assert value(connection, "SELECT medsum_version()") == metadata.version("medsum")


def test_read_only_cannot_import(connection: Any, article: Path) -> None:
    medsum.load(connection, read_only=True)
    with pytest.raises((apsw.Error, sqlite3.Error), match="no such function"):
        value(connection, "SELECT medsum_import(?)", str(article))


def test_loading_stays_forbidden(connection: Any) -> None:
    medsum.load(connection)
    with pytest.raises((apsw.Error, sqlite3.Error), match="not authorized"):
        value(connection, "SELECT load_extension(?)", medsum.loadable_path())


def test_loading_stays_allowed(connection: Any) -> None:
    connection.enable_load_extension(True)
    medsum.load(connection)
    connection.load_extension(medsum.loadable_path())
    assert value(connection, "SELECT summarize('It worked.')") == "It worked."


@pytest.mark.skipif(not CAN_LOAD, reason="needs both copies of SQLite")
def test_two_copies_of_sqlite_work_side_by_side() -> None:
    connections: list[Any] = [sqlite3.connect(":memory:"), apsw.Connection(":memory:")]
    for connection in connections:
        medsum.load(connection)
    for connection in connections:
        assert value(connection, "SELECT medsum_add('It worked.')") == 1
        assert value(connection, "SELECT summarize(article(1))") == "It worked."
        connection.close()


def test_a_python_that_cannot_load_gets_the_remedy() -> None:
    class ConnectionWithoutExtensions:
        total_changes = 0

    connection = ConnectionWithoutExtensions() if CAN_LOAD else sqlite3.connect(":memory:")
    with pytest.raises(medsum.ExtensionsUnavailableError, match="apsw.Connection.*pyenv install"):
        medsum.load(connection)


def test_a_path_is_not_a_connection() -> None:
    with pytest.raises(TypeError, match="not str"):
        medsum.load("papers.db")
