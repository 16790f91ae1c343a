"""Adds medsum to every connection of sqlite-utils."""

import sqlite3

from sqlite_utils import hookimpl

from medsum._plugins import load_or_warn


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    load_or_warn(conn, read_only=False)
