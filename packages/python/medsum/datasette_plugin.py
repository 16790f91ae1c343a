"""Adds medsum to Datasette. Strangers write its queries, so it gets the read-only functions."""

import sqlite3

from datasette import hookimpl

from medsum._plugins import load_or_warn


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    load_or_warn(conn, read_only=True)
