import json
import os
import pty
import signal
import sqlite3
import subprocess
import sys
import termios
import time
from contextlib import closing
from pathlib import Path

import pytest
from conftest import Run

MEDSUM = Path(sys.executable).with_name("medsum")


def count_articles(database: Path) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return len(connection.execute("SELECT id FROM medsum_article").fetchall())


def test_summarizes_a_file_or_standard_input(run: Run, article: Path, summary: str) -> None:
    text = article.read_text(encoding="utf-8")
    for result in run("medsum", "summarize", article), run("medsum", "summarize", stdin=text):
        assert (result.returncode, result.stdout, result.stderr) == (0, summary + "\n", "")


def test_flags_become_options(run: Run) -> None:
    text = "The first one is here. The second one is here. The third one is here."
    result = run("medsum", "summarize", "-m", "lead", "--options", '{"sentences": 2}', stdin=text)
    assert result.stdout == "The first one is here. The second one is here.\n"
    result = run("medsum", "summarize", "--method", "best", stdin=text)
    assert result.returncode == 1
    assert "learned" in result.stderr and "Traceback" not in result.stderr


def test_bad_files_do_not_stop_the_rest(
    run: Run, article: Path, summary: str, tmp_path: Path
) -> None:
    odd = tmp_path / 'l\'étude "1".xml'
    odd.write_bytes(article.read_bytes())
    (tmp_path / "empty").touch()
    (tmp_path / "scan").write_bytes(b"%PDF-1.7\n")
    files = [tmp_path / "absent", tmp_path / "empty", tmp_path / "scan", odd]
    result = run("medsum", "summarize", "--json", *files)
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 1
    assert rows[3] == {"file": str(odd), "summary": summary, "error": None}
    for row, cause in zip(rows, ["No such file", "no prose", "PDF"], strict=False):
        assert cause in row["error"] and f"{row['file']}: {row['error']}" in result.stderr


def test_import_then_summarize_with_the_vocabulary(
    run: Run, fixtures: Path, article: Path, tmp_path: Path
) -> None:
    database = tmp_path / "library.db"
    result = run("medsum", "import", "--json", database, fixtures / "vocabulary", article)
    assert [json.loads(line)["path"] for line in result.stdout.splitlines()][1] == str(article)
    assert run("medsum", "import", database, "-", stdin="It worked.").stdout == "-\n  id: 2\n"
    assert run("medsum", "summarize", "-m", "graph", article).returncode == 1
    assert run("medsum", "summarize", "-m", "graph", "-d", database, article).returncode == 0


def test_import_is_all_or_nothing(run: Run, article: Path, tmp_path: Path) -> None:
    database = tmp_path / "library.db"
    run("medsum", "import", database, "-", stdin="It worked.")
    result = run("medsum", "import", database, article, tmp_path / "absent")
    assert result.returncode == 1 and "absent" in result.stderr
    assert count_articles(database) == 1


def test_a_wrong_database_is_named_and_left_alone(run: Run, article: Path, tmp_path: Path) -> None:
    result = run("medsum", "summarize", "-d", tmp_path / "absent.db", article)
    assert result.returncode == 1 and "absent.db" in result.stderr
    assert not list(tmp_path.iterdir())
    notes = tmp_path / "notes.txt"
    notes.write_text("My only copy.")
    assert "notes.txt: " in run("medsum", "import", notes, article).stderr
    assert notes.read_text() == "My only copy."


def test_report(run: Run, article: Path, tmp_path: Path) -> None:
    page = tmp_path / "page.html"
    assert run("medsum", "report", article, "-o", page).returncode == 0
    assert page.read_text(encoding="utf-8").lower().startswith("<!doctype html>")
    notes = tmp_path / "notes.txt"
    notes.write_text("My only copy.")
    assert run("medsum", "report", notes, "-o", notes).returncode == 1
    assert notes.read_text() == "My only copy."


@pytest.mark.parametrize("line", ["", "digest", "summarize -w 5 -s 1", "summarize --options ["])
def test_wrong_arguments(run: Run, line: str) -> None:
    result = run("medsum", *line.split())
    assert result.returncode == 2 and result.stderr.startswith("usage: ")


def test_help_and_version(run: Run) -> None:
    assert "--json" in run("medsum", "summarize", "--help").stdout
    assert run("python", "-m", "medsum", "--version").stdout.startswith("medsum 0.")


def test_progress_goes_to_a_terminal(article: Path) -> None:
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command: list[Path | str] = [MEDSUM, "summarize", article, article]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    os.close(terminal)
    assert b"0/2" in os.read(screen, 4096)


def test_a_closed_pipe_is_quiet(article: Path) -> None:
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([MEDSUM, "summarize", article], stdout=writer, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (141, b"")


def test_ctrl_c_undoes_an_import(run: Run, tmp_path: Path) -> None:
    database = tmp_path / "library.db"
    run("medsum", "import", database, "-", stdin="It worked.")
    record = "PMID- {}\nTI  - A trial\nAB  - " + "Aspirin lowered the fever. " * 50 + "\n\n"
    records = tmp_path / "many.nbib"
    records.write_text("".join(map(record.format, range(1, 20_000))))
    with subprocess.Popen([MEDSUM, "import", database, records], stderr=subprocess.PIPE) as process:
        while process.poll() is None and not Path(f"{database}-journal").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)
    assert count_articles(database) == 1
