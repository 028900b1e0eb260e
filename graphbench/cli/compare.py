"""`compare`: models by data sets."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from graphbench.results import report
from graphbench.results.compare import comparison
from graphbench.results.escaping import printable
from graphbench.results.tables import FORMATS, render


def add_compare(parser: ArgumentParser) -> None:
    parser.description = "Compare the models of finished runs, and test whether each leader's lead is real."
    parser.add_argument("folders", nargs="*", type=Path, metavar="DIR", help="runs, or folders of them (outputs)")
    parser.add_argument("--format", default="table", type=str.lower, choices=list(FORMATS))
    parser.add_argument("--metric", type=str.lower, help="such as macro_f1; the default is each task's usual one")
    parser.set_defaults(action=_compare)


def _compare(arguments: Namespace) -> None:
    result = comparison(arguments.folders or [path for path in [Path("outputs")] if path.is_dir()], arguments.metric)
    print(render(result, arguments.format))
    if arguments.format == "csv" or (arguments.format == "json" and not result.columns):
        print(*map(printable, report.footnotes(result)), sep="\n", file=sys.stderr)
