"""The longest time for which a query would not have noticed an interrupt."""

import sqlite3
import time


def longest_silence(
    database: sqlite3.Connection, query: str, argument: str, instructions: int = 1
) -> float:
    """In seconds. SQLite calls a progress handler wherever it looks for an interrupt.

    Calling it only after several `instructions` is cheaper, and can only overstate the result.
    """
    last, longest = 0.0, 0.0

    def notice() -> None:
        nonlocal last, longest
        now = time.perf_counter()
        last, longest = now, max(longest, now - (last or now))

    database.set_progress_handler(notice, instructions)
    try:
        database.execute(query, [argument]).fetchall()
        notice()
    finally:
        database.set_progress_handler(None, 0)
    return longest
