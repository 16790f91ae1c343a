"""Loads medsum, the SQLite extension that summarizes biomedical articles.

connection = sqlite3.connect("papers.db")
medsum.load(connection)
connection.execute("SELECT summarize(body) FROM papers")
"""

import functools
import sys
from pathlib import Path
from typing import Any

__all__ = ["ExtensionsUnavailableError", "load", "loadable_path"]

_SUFFIX = {"darwin": ".dylib", "win32": ".dll"}.get(sys.platform, ".so")


class ExtensionsUnavailableError(RuntimeError):
    """This Python's sqlite3 module was built without the means to load extensions."""

    def __init__(self, message: str | None = None) -> None:
        super().__init__(
            message
            or f"The sqlite3 module of {sys.executable} cannot load extensions. Open the database "
            "with apsw.Connection(path), which is installed with medsum; or use the Python of "
            "Debian, Homebrew, conda or uv; or rebuild this one: "
            "PYTHON_CONFIGURE_OPTS=--enable-loadable-sqlite-extensions pyenv install --force "
            f"{sys.version.split()[0]}"
        )


def loadable_path() -> str:
    """The extension's file, for any client's load_extension()."""
    return str(Path(__file__).with_name("medsum" + _SUFFIX))


def load(connection: Any, *, read_only: bool = False) -> None:
    """Adds medsum's functions to a connection of sqlite3, APSW or a module like them.

    `read_only` leaves out the functions that write, read files or run SQL. If the connection did
    not allow extensions before, it does not afterwards.
    """
    if not hasattr(connection, "enable_load_extension"):
        if hasattr(connection, "total_changes"):
            raise ExtensionsUnavailableError
        raise TypeError(f"expected a SQLite connection, not {type(connection).__name__}")
    try:
        _load(connection, read_only)
    except Exception as error:  # Each module has its own exceptions.
        if "not authorized" not in str(error):
            raise
        connection.enable_load_extension(True)
        try:
            _load(connection, read_only)
        finally:
            connection.enable_load_extension(False)


def _load(connection: Any, read_only: bool) -> None:
    try:
        _load_file(connection, loadable_path(), read_only)
    except Exception as error:
        if "another copy of SQLite" not in str(error):
            raise
        _load_file(connection, _copy_for(type(connection).__module__), read_only)


@functools.cache
def _copy_for(_module: str) -> str:
    """A loaded library serves one copy of SQLite, and APSW has its own beside sqlite3's."""
    import atexit
    import shutil
    import tempfile

    folder = tempfile.mkdtemp(prefix="medsum-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return str(shutil.copy(loadable_path(), folder))


def _load_file(connection: Any, path: str, read_only: bool) -> None:
    if read_only:
        # Before Python 3.12, only SQL can name an entry point.
        query = "SELECT load_extension(?, 'sqlite3_medsum_readonly_init')"
        connection.execute(query, [path]).fetchall()
    else:
        connection.load_extension(path)
