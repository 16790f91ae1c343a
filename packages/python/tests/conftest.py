"""These tests run against the installed package: see packages/test.sh."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

Run = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(scope="session")
def fixtures() -> Path:
    return Path(__file__).resolve().parents[3] / "fixtures"


@pytest.fixture(scope="session")
def article() -> Path:
    return Path(os.environ["MEDSUM_ARTICLE"])


@pytest.fixture(scope="session")
def summary() -> str:
    """What the sqlite3 shell gives for that article."""
    return os.environ["MEDSUM_SUMMARY"]


@pytest.fixture(scope="session")
def run() -> Run:
    """Runs a program of this environment."""

    def run(program: str, *arguments: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
        command = [str(Path(sys.executable).with_name(program)), *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")

    return run
