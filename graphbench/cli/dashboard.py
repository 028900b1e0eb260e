"""`dashboard`: a local page of results."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from graphbench.dashboard.server import serve
from graphbench.results.scan import check_folder


def add_dashboard(parser: ArgumentParser) -> None:
    parser.description = "Serve a page of results and learning curves, to this machine only."
    parser.add_argument("folders", nargs="*", type=Path, metavar="DIR", help="runs, or folders of them (outputs)")
    parser.add_argument("--port", type=int, default=8501, help="the default is 8501; 0 takes any free one")
    parser.add_argument("--no-browser", action="store_true", help="print the address, and do not open it")
    parser.set_defaults(action=_dashboard)


def _dashboard(arguments: Namespace) -> None:
    folders = [check_folder(folder) for folder in arguments.folders] or [Path("outputs")]
    serve(folders, arguments.port, not arguments.no_browser)
