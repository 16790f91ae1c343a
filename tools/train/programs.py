"""Runs the C++ programs that turn texts into features."""

import subprocess
from collections.abc import Iterable
from pathlib import Path

from tools.common import ROOT, program, scratch

MODELS = ROOT / "extension" / "models" / "data"


def extract(name: str, texts: Iterable[bytes], *arguments: str) -> Path:
    """Feeds texts to train_NAME. Returns its folder, with what it printed in `output`."""
    folder = scratch(name)
    folder.mkdir(exist_ok=True)
    command = [str(program(f"train_{name}")), *arguments, str(folder)]
    with (
        (folder / "output").open("wb") as output,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output) as process,
    ):
        assert process.stdin is not None
        process.stdin.writelines(text + b"\0" for text in texts)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return folder
