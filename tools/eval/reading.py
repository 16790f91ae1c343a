"""Reads real JATS articles, and checks the result against Python's own XML parser.

Arguments: the parts to read. By default every part but train; "all" is all 5,501 articles.
"""

import re
import sqlite3
import sys
import xml.etree.ElementTree as ET
from collections import Counter
from collections.abc import Iterator

from tools.common import articles, connect, report

PARTS = ["dev", "test", "test-bmc", "no-abstract"]
NOT_PROSE = {
    *("table-wrap", "table-wrap-group", "table", "array", "fig", "fig-group", "graphic", "media"),
    *("supplementary-material", "fn", "fn-group", "ack", "ref-list", "glossary", "attrib"),
    *("chem-struct-wrap", "preformat"),
}
BACK_MATTER = re.compile(
    r"acknowledg|competing|conflict|disclosure|declaration|abbreviation|acronym|glossary|contribut"
    r"|author.{0,3} (information|details)|pre-publication|supplement|supporting|additional|funding"
    r"|financial|grant|consent|ethic|availability|data sharing|reporting summary|publisher"
    r"|registration|accession|open access|copyright|key ?words|references|bibliography|legends"
    r"|figures and tables|display-objects|coi-statement|literature cited|(foot|end)note",
    re.IGNORECASE,
)
BLANKS = re.compile(r"[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff]")
MARKUP = re.compile(
    r"</\w[\w:-]*>|<(italic|bold|sup|sub|xref|p|mml:\w+)[ >]"
    r"|&(#\w+|amp|lt|gt);|\\(usepackage|begin)"
)


def body_paragraphs(element: ET.Element) -> Iterator[ET.Element]:
    heading = "".join(text for title in element.findall("title") for text in title.itertext())
    if element.tag in NOT_PROSE or BACK_MATTER.search(heading + element.get("sec-type", "")):
        return
    if element.tag == "p":
        yield element
    for child in element:
        if child.tag == "p" and "".join(child.itertext()).strip() in ("Reference", "References"):
            return
        yield from body_paragraphs(child)


def letters(text: str) -> str:
    return BLANKS.sub("", text)


def longest_run(paragraph: ET.Element) -> str:
    """Its longest text between two tags, less the brackets and bullets at either end."""
    runs = [paragraph.text or "", *(child.tail or "" for child in paragraph)]
    return letters(max(runs, key=len))[3:-3]


def check(connection: sqlite3.Connection, content: bytes, counts: Counter[str]) -> list[str]:
    rows = connection.execute("SELECT text FROM split_sentences(?)", [content])
    sentences = [text for (text,) in rows]
    prose = letters("".join(sentences))
    body = ET.fromstring(content).find(".//body")
    runs = [longest_run(p) for p in body_paragraphs(body)] if body is not None else []
    runs = [run for run in runs if len(run) >= 20]
    lost = [run for run in runs if run not in prose]
    marked_up = [sentence for sentence in sentences if MARKUP.search(sentence)]
    counts.update(paragraphs=len(runs), lost=len(lost), marked_up=len(marked_up))
    counts.update(sentences=len(sentences), read=bool(sentences))
    return lost + marked_up


def main(*parts: str) -> None:
    connection = connect()
    chosen = ["train", *PARTS] if parts == ("all",) else parts or PARTS
    paths = [path for part in chosen for path in articles(part)]
    counts: Counter[str] = Counter()
    for path in paths:
        for fault in check(connection, path.read_bytes(), counts):
            print(f"{path.name}: {fault[:160]}", file=sys.stderr)
    report(f"Articles read, of {len(paths)}", 100 * counts["read"] / len(paths), "%", floor=100)
    report(f"Body paragraphs lost, of {counts['paragraphs']}", counts["lost"])
    report(f"Sentences with markup, of {counts['sentences']}", counts["marked_up"])
    if counts["lost"] or counts["marked_up"]:
        sys.exit("Text was lost, or markup kept")


if __name__ == "__main__":
    main(*sys.argv[1:])
