"""Reads the paragraphs whose ambiguous abbreviation has a known sense."""

import json
import zlib
from typing import NamedTuple

from tools.common import data


class Case(NamedTuple):
    article: str
    term: str
    cui: str
    candidates: list[str]
    text: str


def cases(part: str) -> list[Case]:
    lines = (data() / "gold" / "wsd" / f"abbreviations-{part}.jsonl").read_text().split("\n")
    return [Case(**json.loads(line)) for line in lines if line]


def is_left_out(term: str) -> bool:
    """A third of the terms take no part in fitting or tuning."""
    return zlib.crc32(term.encode()) % 3 == 0
