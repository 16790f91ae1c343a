"""How many of a JATS article's sentences are found again in its text, as people have it."""

import re
import sqlite3
import sys
import textwrap
from collections import Counter
from collections.abc import Callable

from tools.common import articles, connect, report

ARTICLES = 100
WIDTH = 70


def from_a_pdf(text: str) -> str:
    """Hard-wrapped, with no blank lines, and with long words hyphenated at the margin."""
    lines = []
    for paragraph in text.split("\n\n"):
        line = ""
        for word in paragraph.split(" "):
            room = WIDTH - len(line) - 2
            if line and len(word) > room + 1:
                if 3 <= room <= len(word) - 3 and word.isalpha() and word.islower():
                    line, word = f"{line} {word[:room]}-", word[room:]
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines.append(line)
    return "\n".join(lines)


def wrapped(text: str) -> str:
    return "\n\n".join(textwrap.fill(paragraph, WIDTH) for paragraph in text.split("\n\n"))


def tokenised(sentences: list[str]) -> str:
    """One lower-cased paragraph with a space before each stop, as summarization corpora have."""
    return " ".join(re.sub(r"(?<=\S)([.,;:])(?=\s|$)", r" \1", text.lower()) for text in sentences)


def sentences_of(connection: sqlite3.Connection, doc: str | bytes) -> list[str]:
    return [text for (text,) in connection.execute("SELECT text FROM split_sentences(?)", [doc])]


def letters(sentences: list[str]) -> Counter[str]:
    return Counter(re.sub(r"[\s-]", "", sentence.lower()) for sentence in sentences)


FORMS: dict[str, tuple[Callable[[str, list[str]], str], float]] = {
    "Paragraphs and bare headings": (lambda text, _: text, 99.5),
    "Hard-wrapped": (lambda text, _: wrapped(text), 99),
    "Hard-wrapped and hyphenated, no blank lines": (lambda text, _: from_a_pdf(text), 97.5),
    "One lower-cased, tokenised paragraph": (lambda _, sentences: tokenised(sentences), 97),
}


def main(part: str = "test") -> None:
    connection = connect()
    originals = [
        (
            connection.execute("SELECT article_text(?)", [content]).fetchone()[0],
            sentences_of(connection, content),
        )
        for content in (path.read_bytes() for path in articles(part)[:ARTICLES])
    ]
    for name, (rewrite, floor) in FORMS.items():
        same = total = 0
        for text, sentences in originals:
            found = sentences_of(connection, rewrite(text, sentences))
            same += (letters(sentences) & letters(found)).total()
            total += len(sentences) + len(found)
        report(f"{name}: same sentences, F1", 200 * same / total, floor=floor)


if __name__ == "__main__":
    main(*sys.argv[1:])
