"""Reads the labelled sets for outcomes and entailment."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from tools.common import data


class Pair(NamedTuple):
    entails: bool
    premise: str
    hypothesis: str
    kind: str = ""


def table(path: Path) -> list[list[str]]:
    """The rows of a TSV file, without its header and comments."""
    lines = [line for line in path.read_text().split("\n") if line and not line.startswith("#")]
    return [line.split("\t") for line in lines[1:]]


def entailment_pairs(name: str) -> list[Pair]:
    rows = table(data() / "gold" / "entailment" / f"{name}.tsv")
    return [Pair(label == "entailment", first, second, label) for label, first, second in rows]


def piboso(part: str) -> list[list[tuple[str, bool]]]:
    """Abstracts, as their sentences and whether each is an outcome."""
    abstracts = defaultdict(list)
    for pmid, _, label, sentence in table(data() / "gold" / "outcomes" / f"piboso-{part}.tsv"):
        abstracts[pmid].append((sentence, label == "outcome"))
    return list(abstracts.values())


def evidence(part: str) -> dict[Path, list[str]]:
    """Articles, and the spans that doctors marked as evidence of an outcome."""
    paths = {path.stem: path for path in (data() / "articles").glob("*/*xml")}
    lines = (data() / "gold" / "outcomes" / f"evidence-{part}.jsonl").read_text().split("\n")
    records = [json.loads(line) for line in lines if line]
    return {paths[record["article"]]: record["spans"] for record in records}


def squeezed(text: str) -> str:
    """Letters and digits only, so that texts compare equal however they were flattened."""
    return re.sub(r"[^a-z0-9]", "", text.lower())


def overlaps(sentence: str, span: str) -> bool:
    """Whether one of two squeezed texts holds the other, or its opening."""
    shortest, opening = 20, 60
    if min(len(sentence), len(span)) < shortest:
        return sentence == span
    return span[:opening] in sentence or sentence[:opening] in span
