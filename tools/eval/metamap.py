"""Imports real MetaMap output, then measures alignment on real articles with a simulated mapper."""

import json
import re
import sqlite3
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from tools.common import articles, connect, data, report, scratch

NO_CUIS = "-I"
NO_ARTICLE = "has no sentences"
REFUSED = {
    "human_2008_EOT.txt": NO_CUIS,
    "human_2008_default.txt": NO_CUIS,
    "human_2008_numbered.txt": NO_CUIS,
    "human_2008_syntax.txt": NO_CUIS,
    "human_2008_two_utterances.txt": NO_CUIS,
    "mmi_modern_wikipedia.txt": NO_ARTICLE,  # Its input is not known.
}
SAMPLE = 40


def import_output(db: sqlite3.Connection, path: Path, options: str = "{}") -> dict[str, int]:
    (result,) = db.execute("SELECT medsum_import(?, ?)", [str(path), options]).fetchone()
    counts: dict[str, int] = json.loads(result)["metamap"]
    return counts


def terms_by_offsets(output: Path) -> set[tuple[str, str]] | None:
    """Each CUI with its term, read apart from the importer, where the file makes that easy."""
    text = output.read_text()
    if output.match("lite*.json"):
        return {
            (ev["conceptinfo"]["cui"], entity["matchedtext"].lower())
            for entity in json.loads(text)
            for ev in entity["evlist"]
        }
    source = output.with_suffix(".input.txt")
    concept = {
        "mmo": r"'(C\d{7})',.*?\[((?:\d+/\d+,?)+)\]",
        "xml": r"CUI>(C\d{7})<.*?<(?:Spans|ConceptPIs)[^>]*>(.*?)</(?:Spans|ConceptPIs)>",
    }.get(output.name[:3])
    if not concept or not source.exists():
        return None
    terms = set()
    for cui, pieces in re.findall(concept, text[text.index("tterance") :], re.S):
        numbers = list(map(int, re.findall(r"\d+", pieces)))
        end = max(map(sum, zip(numbers[::2], numbers[1::2], strict=True)))
        terms.add((cui, source.read_text()[min(numbers[::2]) : end].lower()))
    return terms


def import_real(output: Path, source: Path | None) -> dict[str, int]:
    """Imports twice, and checks that the rows stay the same and slice back to their terms."""
    db = connect()
    if source:
        db.execute("SELECT medsum_add(?)", [source.read_bytes()])
    options = '{"article": 1}' if source else "{}"
    counts = import_output(db, output, options)
    rows = db.execute("SELECT * FROM medsum_mapping").fetchall()
    import_output(db, output, options)
    (misplaced,) = db.execute(
        """SELECT count(*) FROM medsum_mapping m LEFT JOIN medsum_sentence s
             USING (article_id, sentence_no)
           WHERE term IS NOT substr(article_text(article(article_id)), m.start, m.length)
              OR term IS NOT substr(s.text, m.start - s.start + 1, m.length)"""
    ).fetchone()
    if misplaced or not rows or rows != db.execute("SELECT * FROM medsum_mapping").fetchall():
        sys.exit(f"{output.name}: {len(rows)} rows, {misplaced} misplaced, or not repeatable")
    if (expected := terms_by_offsets(output)) is not None:
        stored = set(db.execute("SELECT cui, lower(term) FROM medsum_mapping"))
        if not stored <= expected:
            sys.exit(f"{output.name} does not have {stored - expected}")
    return counts


def refusal(output: Path) -> str:
    try:
        import_real(output, None)
    except sqlite3.Error as error:
        return str(error)
    return ""


def real_files() -> None:
    folder = data() / "formats" / "metamap"
    outputs = [path for path in sorted(folder.iterdir()) if ".input." not in path.name]
    placed = unplaced = 0
    for output in outputs:
        source = folder / f"{output.name.split('.')[0]}.input.txt"
        has_sentences = not output.name.startswith(("mmi", "lite"))
        cause = REFUSED.get(output.name, "" if has_sentences else NO_ARTICLE)
        message = refusal(output)
        if bool(message) != bool(cause) or cause not in message:
            sys.exit(f"{output.name}: expected {cause!r}, got {message!r}")
        if output.name in REFUSED:
            continue
        counts = import_real(output, None if has_sentences else source)
        print(f"  {output.name:<45}{counts['mappings']:>5} placed {counts['unplaced']:>3} unplaced")
        placed += counts["mappings"]
        unplaced += counts["unplaced"]
    report("real files that import", len(outputs) - len(REFUSED))
    report("real files refused with the true cause", len(REFUSED))
    report("their mappings that are placed", 100 * placed / (placed + unplaced), "%", floor=99)


# The simulated mapper maps plain words of five or more letters, which no folding changes.
MAPPED_WORD = re.compile(r"(?<=[a-z] )[a-z]{5,}(?=[ .,])")


def as_mmi(text: str, words: list[re.Match[str]]) -> Iterator[str]:
    for n, word in enumerate(words):
        position = f"{word.start()}/{len(word[0])}"
        yield f'k|MMI|1|x|C{n}|[fndg]|["x"-tx-1-"{word[0]}"-noun-0]|TX|{position}|'


def as_prolog(text: str, words: list[re.Match[str]]) -> Iterator[str]:
    numbers = {word.start(): n for n, word in enumerate(words)}
    for number, sentence in enumerate(re.finditer(r".+?(?:\. +(?=[A-Z])|$)", text, re.M), 1):
        quoted = sentence[0].replace("\\", "\\\\").replace('"', '""').replace("\r", " ")
        evs = ",".join(
            f"ev(-900,'C{numbers[at]}',x,x,[],[],[],no,no,[],[{at}/{len(words[numbers[at]][0])}])"
            for at in range(*sentence.span())
            if at in numbers
        )
        yield f"utterance('k.tx.{number}',\"{quoted}\")."
        yield f'phrase("{quoted}",[],{sentence.start()}/{len(sentence[0])}).'
        yield f"mappings([map(-900,[{evs}])]).\n'EOU'."


def own_input(db: sqlite3.Connection) -> tuple[str, list[int]]:
    """Title, abstract and body, with CRLF and without the characters outside ASCII. Also the
    article's position of each character, or 0."""
    front, body = db.execute(
        "SELECT coalesce(title, '') || x'0a0a' || abstract || x'0a0a', body FROM medsum_article"
    ).fetchone()
    kept = [
        (part, max(index - len(front) + 1, 0))
        for index, character in enumerate(front + body)
        if character.isascii()
        for part in character.replace("\n", "\r\n")
    ]
    return "".join(part for part, _ in kept), [position for _, position in kept]


def truth_and_input(
    db: sqlite3.Connection, own: bool
) -> tuple[str, list[re.Match[str]], list[int]]:
    """The input, its mapped words, and the start that each should get (0 for none)."""
    sentences = db.execute("SELECT start, text FROM medsum_sentence ORDER BY start").fetchall()
    if own:
        text, positions = own_input(db)
        prose = {start + i for start, sentence in sentences for i in range(len(sentence))}
        words = list(MAPPED_WORD.finditer(text))
        starts = [positions[word.start()] for word in words]
        return text, words, [start if start in prose else 0 for start in starts]

    (text,) = db.execute("SELECT metamap_input(article(1))").fetchone()
    words, starts, cursor = [], [], text.index("TX  - ")
    for start, sentence in sentences:
        for run in re.finditer("[ -~]+", sentence):
            found = text.index(run[0], cursor)
            cursor = found + len(run[0])
            for word in MAPPED_WORD.finditer(text, found, cursor):
                words.append(word)
                starts.append(start + run.start() + word.start() - found)
    return text, words, starts


def simulated(
    name: str, write: Callable[[str, list[re.Match[str]]], Iterator[str]], own: bool, floor: float
) -> None:
    right = wrong = expected = 0
    output = scratch("metamap.out")
    for article in articles("test")[:SAMPLE]:
        db = connect()
        db.execute("""SELECT medsum_add(?, '{"key": "k"}')""", [article.read_bytes()])
        text, words, starts = truth_and_input(db, own)
        output.write_text("\n".join(write(text, words)))
        import_output(db, output)
        expected += sum(map(bool, starts))
        for cui, start in db.execute("SELECT cui, start FROM medsum_mapping"):
            truth = starts[int(cui[1:])]
            right += start == truth
            wrong += truth not in (0, start)
    report(f"{name}: placed exactly", 100 * right / expected, "%", floor=floor)
    report(f"{name}: placed elsewhere", 100 * wrong / expected, "%")


def main() -> None:
    real_files()
    simulated("metamap_input, output with sentences", as_prolog, own=False, floor=99)
    simulated("metamap_input, MMI", as_mmi, own=False, floor=99)
    simulated("user's own input, output with sentences", as_prolog, own=True, floor=99)
    simulated("user's own input, MMI", as_mmi, own=True, floor=98)


if __name__ == "__main__":
    main()
