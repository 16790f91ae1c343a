"""The command line. The extension checks the options' values."""

import argparse
import json
from typing import Any

STANDARD_INPUT = "-"

# Flags that stand for the SQL option of the same name.
_OPTION_FLAGS = ("words", "sentences", "ratio", "method", "query", "article", "strict")


def _json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"not JSON: {error}") from None
    if not isinstance(value, dict):
        raise argparse.ArgumentTypeError('expected an object, such as {"wsd": "ppr"}')
    return value


def _add_options_flag(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--options", type=_json_object, default={}, metavar="JSON", help="any other SQL options"
    )


def _add_summary_flags(command: argparse.ArgumentParser) -> None:
    length = command.add_mutually_exclusive_group()
    length.add_argument("-w", "--words", type=int, metavar="N", help="at most N words")
    length.add_argument("-s", "--sentences", type=int, metavar="N", help="at most N sentences")
    length.add_argument("--ratio", type=float, metavar="R", help="at most this share of the words")
    command.add_argument("-m", "--method", help="such as learned (the default), graph or hybrid")
    command.add_argument("-q", "--query", help="a question or topic to favour")
    command.add_argument("-d", "--database", metavar="DB", help="take the vocabulary from DB")
    _add_options_flag(command)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="medsum",
        description="Summarize biomedical articles.",
        epilog="Exit codes: 0 done, 1 something failed, 2 wrong arguments, 130 interrupted.",
    )
    root.add_argument("--version", action="store_true", help="print the version")
    commands = root.add_subparsers(dest="command", metavar="COMMAND")

    def add_command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    summarize = add_command("summarize", "print a summary of each file")
    summarize.add_argument(
        "inputs",
        nargs="*",
        default=[STANDARD_INPUT],
        metavar="FILE",
        help="JATS XML or text; none or - is standard input",
    )
    _add_summary_flags(summarize)
    summarize.add_argument(
        "--json", action="store_true", help="print a line of JSON for each: file, summary, error"
    )

    load = add_command("import", "store articles, a vocabulary or MetaMap output, all or nothing")
    load.add_argument("database", metavar="DB", help="created if it does not exist")
    load.add_argument(
        "inputs",
        nargs="+",
        metavar="PATH",
        help="a file, folder or archive; - is one article on standard input",
    )
    load.add_argument(
        "--article", metavar="KEY", help="the key, PMCID, PMID or DOI that MetaMap output is for"
    )
    load.add_argument(
        "--strict", action="store_true", default=None, help="fail on an unreadable article"
    )
    _add_options_flag(load)
    load.add_argument("--json", action="store_true", help="print each path's counts as JSON")

    report = add_command("report", "write a web page that shows why each sentence was chosen")
    report.add_argument(
        "inputs", nargs=1, metavar="FILE", help="JATS XML or text; - is standard input"
    )
    report.add_argument("-o", "--output", metavar="PAGE", help="default: standard output")
    _add_summary_flags(report)
    return root


def sql_options(arguments: argparse.Namespace) -> str:
    """The `options` argument of the SQL functions."""
    flags = {name: getattr(arguments, name, None) for name in _OPTION_FLAGS}
    given = {name: value for name, value in flags.items() if value is not None}
    return json.dumps(arguments.options | given)
