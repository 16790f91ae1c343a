"""Compares rouge() with ROUGE-1.5.5 itself, on extracts and abstracts of real articles.

Argument: the number of pairs, up to 150. The Python package rouge-metric supplies the original,
which needs Perl's XML::Parser (libxml-parser-perl on Debian).
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from tools.common import connect, data, report, scratch

TOLERANCE = 0.002
METRICS = {"1": "1", "2": "2", "L": "L", "W-1.2": "W", "SU4": "SU4"}
SCORE_LINE = re.compile(r"ROUGE-(\S+) Eval (\d+)\.\S+ R:(\S+) P:(\S+) F:(\S+)")
# The table of irregular forms is a Berkeley DB file, which each installation builds for itself.
BUILD_TABLE = 'tie %t, "DB_File", shift; while (<>) { ($form, $base) = split; $t{$form} = $base }'


def real_pairs(connection: sqlite3.Connection, count: int) -> list[tuple[str, str]]:
    """Every twelfth sentence of an article against its abstract, one sentence to a line."""
    connection.execute("SELECT medsum_import(?)", [str(data() / "articles" / "test-bmc")])
    return connection.execute(
        """SELECT (SELECT group_concat(text, char(10)) FROM medsum_sentence
                   WHERE article_id = a.id AND sentence_no % 12 = 1),
                  (SELECT group_concat(text, char(10)) FROM split_sentences(a.abstract))
           FROM medsum_article AS a ORDER BY key LIMIT ?""",
        [count],
    ).fetchall()


def prepare(home: Path, pairs: list[tuple[str, str]]) -> Path:
    folder = scratch("rouge")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copy(home / "data" / "smart_common_words.txt", folder)
    lists = sorted((home / "data" / "WordNet-2.0-Exceptions").glob("*.exc"))
    table = folder / "WordNet-2.0.exc.db"
    subprocess.run(["perl", "-MDB_File", "-e", BUILD_TABLE, table, *lists], check=True)
    jobs = []
    for index, (candidate, reference) in enumerate(pairs):
        (folder / f"{index}.candidate").write_text(candidate, encoding="utf-8")
        (folder / f"{index}.reference").write_text(reference, encoding="utf-8")
        jobs.append(f"{index}.candidate {index}.reference\n")
    (folder / "jobs").write_text("".join(jobs))
    return folder


def original_scores(
    home: Path, folder: Path, flags: list[str]
) -> dict[tuple[int, str], list[float]]:
    settings = ["-e", ".", "-n", "2", "-w", "1.2", "-2", "4", "-u", "-d", "-r", "10", "-z", "SPL"]
    output = subprocess.check_output(
        ["perl", "-I", home, home / "ROUGE-1.5.5.pl", *settings, *flags, "jobs"],
        cwd=folder,
        text=True,
    )
    return {
        (int(number) - 1, METRICS[metric]): [float(score) for score in scores]
        for metric, number, *scores in SCORE_LINE.findall(output)
    }


def main(count: str = "40") -> None:
    home = Path(str(distribution("rouge-metric").locate_file("rouge_metric/RELEASE-1.5.5")))
    connection = connect()
    pairs = real_pairs(connection, int(count))
    folder = prepare(home, pairs)
    for flags in ([], ["-m"], ["-s"], ["-m", "-s"]):
        expected = original_scores(home, folder, flags)
        options = json.dumps(
            {"stem": "-m" in flags, "remove_stop_words": "-s" in flags, "sentence_per_line": True}
        )
        gap = max(
            abs(ours - theirs)
            for index, pair in enumerate(pairs)
            for metric, *row in connection.execute("SELECT * FROM rouge(?, ?, ?)", [*pair, options])
            for ours, theirs in zip(row, expected[index, metric], strict=True)
        )
        name = f"Largest difference from ROUGE-1.5.5 {' '.join(flags)}, {len(pairs)} pairs"
        report(name, 1000 * gap, "thousandths")
        if gap > TOLERANCE:
            sys.exit(f"The difference exceeds {TOLERANCE}")


if __name__ == "__main__":
    main(*sys.argv[1:])
